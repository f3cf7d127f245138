#include "tui/painters/painter.h"

#include <algorithm>
#include <utility>

#include "tui/painters/marks.h"
#include "tui/painters/picture/fonts.h"
#include "tui/painters/picture/picture_board.h"
#include "tui/painters/text/text_board.h"

namespace qiguan::tui {
namespace {

constexpr Size diagram_pixels{840, 900};

bool needs_hanzi(const BoardGeometry& geometry) {
    const auto has_hanzi = [](const std::string& text) { return std::ssize(text) != width_of(text); };
    return std::ranges::any_of(geometry.captions, has_hanzi, &Caption::text) ||
           std::ranges::any_of(geometry.near_files, has_hanzi);
}

void use_letters(DisplayOptions& display) {
    display.hanzi = display.unicode = false;
}

// An overlay's hint is one more arrow, and Hanzi need Unicode. Both renderers take that as settled.
void settle(BoardView& view) {
    view.overlay.add_move(std::exchange(view.overlay.hint, {}), Tone::good);
    view.display.hanzi &= view.display.unicode;
}

// The renderers know only half turns, so for a quarter turn the points themselves change places.
Scene turn_sideways(const Scene& scene, BoardView& view) {
    const auto turn = [&scene](Point& point) { point = as_seen(scene, point, Edge::right); };
    Overlay& overlay = view.overlay;
    if (overlay.cursor) turn(*overlay.cursor);
    if (overlay.picked) turn(*overlay.picked);
    std::ranges::for_each(overlay.targets, turn);
    std::ranges::for_each(overlay.labels, turn, &Label::point);
    std::ranges::for_each(overlay.arrows, turn, &Arrow::from);
    std::ranges::for_each(overlay.arrows, turn, &Arrow::to);
    for (Area& area : overlay.areas) std::ranges::for_each(area.points, turn);
    view.sideways = false;

    Scene turned = scene;
    for (int index = 0; index < std::ssize(scene.cells); ++index)
        turned.at(as_seen(scene, scene.point(index), Edge::right)) = scene.cells[index];
    return turned;
}

}  // namespace

struct Painter::LastPicture {
    std::vector<Cell> cells;
    BoardView view;
    Layers layers;
};

Painter::Painter(Geometry geometry) : geometry_(geometry), last_(std::make_shared<LastPicture>()) {}

PaintedBoard Painter::paint(const Scene& scene, BoardView view) const {
    settle(view);
    if (view.sideways) {
        const Scene turned = turn_sideways(scene, view);
        PaintedBoard painted = paint(turned, std::move(view));
        const std::vector<std::optional<Place>> centres = painted.centres;
        for (int index = 0; index < std::ssize(centres); ++index)
            painted.centres[index] = centres[scene.index(as_seen(scene, scene.point(index), Edge::right))];
        return painted;
    }
    DisplayOptions& display = view.display;
    if (display.look == Look::pictures) {
        const bool lacks_hanzi = needs_hanzi(geometry_(scene, display)) && !has_chinese_font();
        // The terminal has fonts of its own, so a server without any still shows the real pieces in text.
        if (has_latin_font() && (!lacks_hanzi || display.insists_on_pictures)) {
            if (lacks_hanzi) use_letters(display);
            return paint_picture(scene, view);
        }
        display.look = display.has_lines ? Look::lines : Look::ascii;
    }
    return paint_text(scene, geometry_(scene, display), view);
}

PaintedBoard Painter::paint_picture(const Scene& scene, const BoardView& view) const {
    const BoardGeometry geometry = geometry_(scene, view.display);
    const Size cell = view.display.cell;
    const PictureBoard board(scene, geometry, view,
                             {view.room.width * cell.width, view.room.height * cell.height}, cell);

    LastPicture& last = *last_;
    const bool same_board = last.layers.base && last.cells == scene.cells && last.view.room == view.room &&
                            last.view.flipped == view.flipped && last.view.display == view.display &&
                            last.view.overlay.areas == view.overlay.areas;
    if (!same_board) last.layers.base = std::make_shared<const Image>(board.base_image());
    if (!same_board || last.view != view)
        last.layers.marks = std::make_shared<const Image>(board.marks_image());
    last.cells = scene.cells;
    last.view = view;

    const Size cells{board.size().width / cell.width, board.size().height / cell.height};
    PaintedBoard painted{.canvas = Canvas(cells), .legend = board.legend()};
    painted.canvas.set_picture({{0, 0, cells.width, cells.height}, last.layers});
    for (int index = 0; index < std::ssize(scene.cells); ++index) {
        const Place pixel = board.centre_of(scene.point(index));
        painted.centres.emplace_back(Place{pixel.x / cell.width, pixel.y / cell.height});
        if (geometry.sites[index] == Site::none) painted.centres.back().reset();
    }
    return painted;
}

Result<Diagram> Painter::diagram(const Scene& scene, BoardView view, DiagramFormat format) const {
    if (!has_latin_font()) return Failure{missing_font()};
    settle(view);
    if (view.sideways) {
        const Scene turned = turn_sideways(scene, view);
        return diagram(turned, std::move(view), format);
    }
    view.display.look = Look::pictures;
    Message remark;
    if (needs_hanzi(geometry_(scene, view.display)) && !has_chinese_font()) {
        use_letters(view.display);
        remark = missing_font();
    }
    const BoardGeometry geometry = geometry_(scene, view.display);
    const PictureBoard board(scene, geometry, view, diagram_pixels, {1, 1});
    return Diagram{format == DiagramFormat::png ? board.png() : board.svg(), remark};
}

Message missing_font() {
    if (!has_latin_font())
        return msg("Pictures need a font, and none is installed. Install fonts-lxgw-wenkai.");
    if (has_chinese_font()) return {};
    return msg("No Chinese font is installed, so pictures have letters. Install fonts-lxgw-wenkai.");
}

}  // namespace qiguan::tui
