#include "tui/terminal/picture_screen.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "tui/terminal/kitty.h"
#include "tui/terminal/sixel.h"

namespace qiguan::tui {
namespace {

// kitty can only replace a whole image, so each layer is many small ones, of so many cells.
constexpr Size kitty_tile{6, 3};
constexpr std::uint32_t first_tile_id = 71'000'000;
// xterm drops what lies beyond this many pixels.
constexpr int longest_sixel_side = 1000;

using Layer = std::shared_ptr<const Image> Layers::*;

std::string move_cursor_to(Spot spot) {
    return fmt::format("\033[{};{}H", spot.y + 1, spot.x + 1);
}

// Of a cell of the canvas, within its picture.
Box pixels_of(const Canvas::Picture& picture, Spot spot) {
    const Size cell = picture.cell();
    return {(spot.x - picture.box.x) * cell.width, (spot.y - picture.box.y) * cell.height, cell.width,
            cell.height};
}

// Whether a cell needs other pixels of that layer than it has.
bool cell_differs(const Canvas& before, const Canvas& now, Layer layer, Spot spot) {
    if (before.shows_picture(spot) != now.shows_picture(spot)) return true;
    if (!now.shows_picture(spot)) return false;
    const Image& old_image = *(before.picture()->layers.*layer);
    const Image& new_image = *(now.picture()->layers.*layer);
    const Box box = pixels_of(*now.picture(), spot);
    for (int y = box.y; y < box.bottom() && &old_image != &new_image; ++y)
        if (!std::equal(old_image.row(y) + box.x, old_image.row(y) + box.right(), new_image.row(y) + box.x))
            return true;
    return false;
}

bool any_cell(Box box, const auto& holds) {
    for (int y = box.y; y < box.bottom(); ++y)
        for (int x = box.x; x < box.right(); ++x)
            if (holds(Spot{x, y})) return true;
    return false;
}

// The part of a layer under some cells. It is transparent wherever text covers the picture.
Image cut_out(const Canvas& canvas, Layer layer, Box cells) {
    const Canvas::Picture& picture = *canvas.picture();
    const Size cell = picture.cell();
    const Box first = pixels_of(picture, cells.corner());
    Image part({cells.width * cell.width, cells.height * cell.height});
    for (int y = 0; y < part.size.height; ++y)
        for (int column = 0; column < cells.width; ++column)
            if (canvas.shows_picture({cells.x + column, cells.y + y / cell.height}))
                std::copy_n((picture.layers.*layer)->row(first.y + y) + first.x + column * cell.width,
                            cell.width, part.row(y) + column * cell.width);
    return part;
}

Image flattened(Image base, const Image& marks) {
    std::ranges::transform(base.pixels, marks.pixels, base.pixels.begin(), [](Pixel under, Pixel over) {
        if (over == 0) return under;
        for (const int shift : {16, 8, 0})
            over += (under >> shift & 0xff) * (0xff - (over >> 24)) / 0xff << shift;
        return over | 0xff000000;
    });
    return base;
}

// The first and the last column of a row whose text changes. curses may write anything between them again,
// and sixels go wherever text is written.
std::pair<int, int> rewritten_columns(const Canvas& before, const Canvas& now, int y) {
    std::pair span{now.size().width, -1};
    for (int x = 0; x < now.size().width && before.size() == now.size(); ++x)
        if (before.at({x, y}) != now.at({x, y})) span = {std::min(span.first, x), x};
    return span;
}

std::string sixel_patches(const Canvas& before, const Canvas& now, int most_colours) {
    const Box box = now.picture()->box;
    // A sixel on the last row would scroll the screen.
    const int bottom = std::min(box.bottom(), now.size().height - 1);
    std::vector<bool> stale(now.size().width * now.size().height);
    const auto is_stale = [&](Spot spot) { return stale[spot.y * now.size().width + spot.x]; };
    for (int y = box.y; y < bottom; ++y) {
        const auto [first, last] = rewritten_columns(before, now, y);
        for (int x = box.x; x < box.right(); ++x)
            if (now.shows_picture({x, y}))
                is_stale({x, y}) = (x >= first && x <= last) ||
                                   cell_differs(before, now, &Layers::base, {x, y}) ||
                                   cell_differs(before, now, &Layers::marks, {x, y});
    }

    const Size cell = now.picture()->cell();
    const auto is_fresh = [&](Spot spot) { return !now.shows_picture(spot) || !is_stale(spot); };
    std::string codes;
    for (int y = box.y; y < bottom; ++y)
        for (int x = box.x; x < box.right(); ++x) {
            if (is_fresh({x, y})) continue;
            Box patch{x, y, 1, 1};
            while ((patch.width + 1) * cell.width <= longest_sixel_side && !is_fresh({patch.right(), y}))
                ++patch.width;
            while ((patch.height + 1) * cell.height <= longest_sixel_side &&
                   !any_cell({x, patch.bottom(), patch.width, 1}, is_fresh))
                ++patch.height;
            for (int row = y; row < patch.bottom(); ++row)
                for (int column = x; column < patch.right(); ++column) is_stale({column, row}) = false;
            codes += move_cursor_to({x, y}) + sixel_show(flattened(cut_out(now, &Layers::base, patch),
                                                                   cut_out(now, &Layers::marks, patch)),
                                                         most_colours);
        }
    return codes;
}

}  // namespace

bool PictureScreen::is_outdated(const Canvas& canvas) const {
    const auto& old = shown_.picture();
    const auto& wanted = canvas.picture();
    return old && (!wanted || wanted->box != old->box || wanted->cell() != old->cell() ||
                   canvas.size() != shown_.size());
}

std::string PictureScreen::remove() {
    std::string codes;
    for (const std::uint32_t id : std::exchange(tiles_, {})) codes += kitty_delete(id);
    shown_ = {};
    return codes;
}

std::string PictureScreen::update_tiles(const Canvas& canvas) {
    const Box box = canvas.picture()->box;
    std::string codes;
    std::uint32_t id = first_tile_id;
    for (const auto& [each, level] : {std::pair<Layer, int>{&Layers::base, 0}, {&Layers::marks, 1}}) {
        const Layer layer = each;
        for (int y = box.y; y < box.bottom(); y += kitty_tile.height)
            for (int x = box.x; x < box.right(); x += kitty_tile.width, ++id) {
                const Box tile{x, y, std::min(kitty_tile.width, box.right() - x),
                               std::min(kitty_tile.height, box.bottom() - y)};
                if (!any_cell(tile, [&](Spot spot) { return cell_differs(shown_, canvas, layer, spot); }))
                    continue;
                // Not every terminal drops the old image when its id is used again.
                if (tiles_.erase(id) > 0) codes += kitty_delete(id);
                const Image image = cut_out(canvas, layer, tile);
                if (std::ranges::all_of(image.pixels, [](Pixel pixel) { return pixel == 0; })) continue;
                codes +=
                    move_cursor_to(tile.corner()) + kitty_show(id, image, {tile.width, tile.height}, level);
                tiles_.insert(id);
            }
    }
    return codes;
}

std::string PictureScreen::update(const Canvas& canvas, const TerminalFeatures& features, Spot cursor) {
    if (!canvas.picture() || features.graphics == Graphics::none) return {};
    const std::string codes = features.graphics == Graphics::kitty
                                  ? update_tiles(canvas)
                                  : sixel_patches(shown_, canvas, features.sixel_colours);
    shown_ = canvas;
    // Saving the cursor would, in some terminals, overwrite the one that the shell is to get back.
    return codes.empty() ? codes : codes + move_cursor_to(cursor);
}

}  // namespace qiguan::tui
