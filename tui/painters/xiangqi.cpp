// The Xiangqi board: a grid with a river and two palaces.
#include <array>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/game/color.h"
#include "tui/painters/board_geometry.h"
#include "tui/painters/marks.h"
#include "tui/translation.h"

namespace qiguan::tui {
namespace {

constexpr std::array<TextScale, 4> xiangqi_scales{{
    {{10, 5}, {8, 5}, {8.5, 3.5}},
    {{8, 4}, {6, 3}, {7.5, 2.5}},
    {{6, 3}, {4, 3}, {6.5, 2.5}},
    {{4, 2}, {2, 1}, {4.5, 1.5}},
}};

constexpr int last_xiangqi_file = 8;
constexpr int last_xiangqi_rank = 9;
constexpr int far_bank = 4;

void add_xiangqi_lines(BoardGeometry& geometry) {
    for (int y = 0; y <= last_xiangqi_rank; ++y)
        geometry.add_line({0, y}, {last_xiangqi_file, y},
                          y == 0 || y == last_xiangqi_rank ? Stroke::border : Stroke::thin);
    for (const int x : {0, last_xiangqi_file})
        geometry.add_line({x, 0}, {x, last_xiangqi_rank}, Stroke::border);
    for (int x = 1; x < last_xiangqi_file; ++x) {
        geometry.add_line({x, 0}, {x, far_bank});
        geometry.add_line({x, far_bank + 1}, {x, last_xiangqi_rank});
    }
    for (const int top : {0, last_xiangqi_rank - 2}) {
        geometry.add_line({3, top}, {5, top + 2});
        geometry.add_line({5, top}, {3, top + 2});
    }
    for (const Point point : {Point{1, 2}, {7, 2}, {0, 3}, {2, 3}, {4, 3}, {6, 3}, {8, 3}})
        geometry.site(point) = geometry.site({point.x, last_xiangqi_rank - point.y}) = Site::start;
}

// Chinese notation counts the files from each player's right, and needs no ranks.
void number_files_in_chinese(BoardGeometry& geometry) {
    for (int x = 0; x <= last_xiangqi_file; ++x) {
        geometry.near_files[x] = to_utf8({&U"九八七六五四三二一"[x], 1});
        geometry.far_files[x] = to_utf8({&U"１２３４５６７８９"[x], 1});
    }
    geometry.ranks.clear();
}

// Both sides' symbols for each kind of piece on the board, two kinds to a line.
std::vector<Message> xiangqi_legend(const Scene& scene, const DisplayOptions& display) {
    constexpr std::string_view order = "RCHPKAE";
    constexpr int column_width = 15;
    std::map<std::size_t, std::pair<PerColor<std::string>, Message>> kinds;
    for (const Cell& cell : scene.cells) {
        if (!cell.piece) continue;
        auto& [symbols, name] = kinds[order.find(to_upper(cell.piece->letters))];
        symbols[color_of(cell.piece->army.value_or(Seat::first))] = piece_glyph(*cell.piece, display);
        name = cell.piece->name;
    }
    std::vector<std::string> entries;
    entries.reserve(kinds.size() + 1);
    for (const auto& [place, kind] : kinds) {
        const auto& [red, black] = kind.first;
        entries.push_back(red + (black == red ? "" : black) + " " + tr(kind.second));
    }
    if (!display.hanzi && display.look != Look::pictures) entries.push_back(tr(msg("Red in capitals")));

    std::vector<Message> lines;
    for (std::size_t index = 0; index < entries.size(); index += 2) {
        std::string line = entries[index];
        if (index + 1 < entries.size())
            line += std::string(column_width - width_of(line), ' ') + entries[index + 1];
        lines.push_back(Message::verbatim(line));
    }
    return lines;
}

}  // namespace

BoardGeometry xiangqi_geometry(const Scene& scene, const DisplayOptions& display) {
    BoardGeometry geometry = BoardGeometry::of(scene, Site::crossing);
    geometry.shape = PieceShape::token;
    geometry.text_scales = xiangqi_scales;
    geometry.picture_scale = {.reach = {0.5, 0.5}};
    add_xiangqi_lines(geometry);
    constexpr double river = far_bank + 0.5;
    geometry.captions = {{{2, river}, display.hanzi ? "楚  河" : "~ ~ ~"},
                         {{6, river}, display.hanzi ? in_script("汉  界") : "~ ~ ~"}};
    if (!display.hanzi) geometry.captions.push_back({{4, river}, "~ ~ ~"});
    if (display.chinese && display.unicode) number_files_in_chinese(geometry);
    if (!(display.hanzi && display.chinese)) geometry.legend = xiangqi_legend(scene, display);
    return geometry;
}

}  // namespace qiguan::tui
