#include "tui/painters/text/discs.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <span>
#include <utility>

namespace qiguan::tui {
namespace {

// A cell as 8 by 8 samples, a byte to a row from the top.
using Samples = std::uint64_t;
constexpr int samples_each_way = 8;
constexpr double least_round_rows = 1.9;

constexpr Samples sample_box(int left, int top, int right, int bottom) {
    Samples samples = 0;
    for (int y = top; y < bottom; ++y)
        for (int x = left; x < right; ++x) samples |= Samples{1} << (y * samples_each_way + x);
    return samples;
}

struct BlockGlyph {
    char32_t character;
    Samples inked;
};

// With the two colours swapped, these also give the blocks that hang from the top or the right. Many fonts
// leave a hairline beside a block, so those that nearly fill the cell are left out.
constexpr std::array<BlockGlyph, 17> block_glyphs{{
    {U' ', 0},
    {U'▁', sample_box(0, 7, 8, 8)},
    {U'▂', sample_box(0, 6, 8, 8)},
    {U'▃', sample_box(0, 5, 8, 8)},
    {U'▄', sample_box(0, 4, 8, 8)},
    {U'▅', sample_box(0, 3, 8, 8)},
    {U'▆', sample_box(0, 2, 8, 8)},
    {U'▎', sample_box(0, 0, 2, 8)},
    {U'▍', sample_box(0, 0, 3, 8)},
    {U'▌', sample_box(0, 0, 4, 8)},
    {U'▋', sample_box(0, 0, 5, 8)},
    {U'▊', sample_box(0, 0, 6, 8)},
    {U'▘', sample_box(0, 0, 4, 4)},
    {U'▝', sample_box(4, 0, 8, 4)},
    {U'▖', sample_box(0, 4, 4, 8)},
    {U'▗', sample_box(4, 4, 8, 8)},
    {U'━', sample_box(0, 3, 8, 5)},
}};

using Coverage = std::vector<std::pair<Background, Samples>>;

// The cells that a disc touches, from the one that has its centre.
std::vector<std::pair<Spot, Samples>> disc_stencil(Place centre, Place size) {
    const Place within = centre - Place{std::floor(centre.x), std::floor(centre.y)};
    const Spot reach{static_cast<int>(size.x / 2) + 1, static_cast<int>(size.y / 2) + 1};
    std::vector<std::pair<Spot, Samples>> stencil;
    for (int y = -reach.y; y <= reach.y; ++y)
        for (int x = -reach.x; x <= reach.x; ++x) {
            Samples samples = 0;
            for (int bit = 0; bit < samples_each_way * samples_each_way; ++bit) {
                const auto [row, column] = std::div(bit, samples_each_way);
                const double across = (x + (column + 0.5) / samples_each_way - within.x) / size.x;
                const double down = (y + (row + 0.5) / samples_each_way - within.y) / size.y;
                if (std::hypot(across, down) <= 0.5) samples |= Samples{1} << bit;
            }
            if (samples != 0) stencil.emplace_back(Spot{x, y}, samples);
        }
    return stencil;
}

// The colour that has most of those samples, and how many it has.
std::pair<Background, int> commonest_colour(const Coverage& coverage, Samples among) {
    const auto share = [among](const auto& each) { return std::popcount(each.second & among); };
    const auto& best = *std::ranges::max_element(coverage, {}, share);
    return {best.first, share(best)};
}

// A cell has two colours and one character, so it takes those that get the most samples right.
void draw_coverage(Canvas& canvas, Spot spot, Coverage coverage, bool with_blocks) {
    const Background ground = canvas.at(spot).style.background;
    Samples bare = ~Samples{0};
    for (const auto& [colour, samples] : coverage) bare &= ~samples;
    coverage.emplace(coverage.begin(), ground, bare);

    Canvas::Glyph best;
    int best_score = -1;
    for (const BlockGlyph& glyph : std::span(block_glyphs).first(with_blocks ? block_glyphs.size() : 1)) {
        const auto [ink, inked_right] = commonest_colour(coverage, glyph.inked);
        const auto [paper, bare_right] = commonest_colour(coverage, ~glyph.inked);
        if (inked_right + bare_right <= best_score) continue;
        best_score = inked_right + bare_right;
        best = {.base = glyph.character,
                .style = {.background = paper, .block = glyph.inked ? ink : Background::none}};
    }
    if (best.base != U' ' || best.style.background != ground)
        canvas.fill({spot.x, spot.y, 1, 1}, best.style, best.base);
}

// Where points are two rows apart, a true disc would share a cell with the one above it, and a cell has only
// two colours. So this one is a row and a half high, and keeps out of the row below.
void draw_small_disc(Canvas& canvas, const TextDisc& disc, bool with_blocks) {
    const Spot spot{static_cast<int>(disc.centre.x), static_cast<int>(disc.centre.y)};
    for (int side = -1; side <= 1; ++side) {
        const Spot own = spot + Spot{side, 0};
        const Spot above = own - Spot{0, 1};
        const Style notched{.background = disc.colour, .block = canvas.at(own).style.background};
        canvas.fill({own.x, own.y, 1, 1}, notched, with_blocks ? U"▖ ▗"[side + 1] : U' ');
        if (with_blocks)
            canvas.fill({above.x, above.y, 1, 1},
                        {.background = canvas.at(above).style.background, .block = disc.colour},
                        U"▗▄▖"[side + 1]);
    }
}

}  // namespace

void draw_discs(Canvas& canvas, const std::vector<TextDisc>& discs, Place size, bool with_blocks) {
    if (size.y < least_round_rows) {
        for (const TextDisc& disc : discs) draw_small_disc(canvas, disc, with_blocks);
        return;
    }
    if (discs.empty()) return;
    const auto stencil = disc_stencil(discs.front().centre, size);
    std::map<std::pair<int, int>, Coverage> cells;
    for (const TextDisc& disc : discs)
        for (const auto& [offset, samples] : stencil) {
            Coverage& coverage = cells[{static_cast<int>(disc.centre.x) + offset.x,
                                        static_cast<int>(disc.centre.y) + offset.y}];
            if (coverage.empty() || coverage.back().first != disc.colour)
                coverage.emplace_back(disc.colour, 0);
            coverage.back().second |= samples;
        }
    for (const auto& [cell, coverage] : cells)
        if (const Spot spot{cell.first, cell.second};
            Box{0, 0, canvas.size().width, canvas.size().height}.contains(spot))
            draw_coverage(canvas, spot, coverage, with_blocks);
}

}  // namespace qiguan::tui
