// What holds for every game in every look.
#include <algorithm>
#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "core/base/text.h"
#include "tests/games/junqi/two/game_copies.h"
#include "tests/support/testing.h"
#include "tests/tui/driver.h"
#include "tests/tui/painters/painting.h"
#include "tui/screens/board_settings.h"

namespace qiguan::tui {
namespace {

// Two boards look alike if these are equal.
struct Sight {
    std::vector<Canvas::Glyph> glyphs;
    std::vector<Pixel> pixels;

    explicit Sight(const Canvas& canvas) {
        for (int y = 0; y < canvas.size().height; ++y)
            for (int x = 0; x < canvas.size().width; ++x) glyphs.push_back(canvas.at({x, y}));
        if (!canvas.picture()) return;
        for (const auto& layer : {canvas.picture()->layers.base, canvas.picture()->layers.marks})
            pixels.insert(pixels.end(), layer->pixels.begin(), layer->pixels.end());
    }
    bool operator==(const Sight&) const = default;
};

constexpr DisplayOptions colourless_lines{.colours = 0, .look = Look::lines, .has_lines = true};

// A cross, as the board of four-player Junqi is.
Scene cross_scene() {
    Scene scene{.width = 9, .height = 9, .cells = std::vector<Cell>(81)};
    for (int index = 0; index < 81; ++index)
        if (const auto [x, y] = scene.point(index); x / 3 == 1 || y / 3 == 1)
            scene.cells[index].name = static_cast<char>('a' + x) + std::to_string(9 - y);
    const std::vector<Point> homes{{4, 8}, {8, 4}, {4, 0}, {0, 4}};
    for (std::size_t army = 0; army < homes.size(); ++army)
        scene.at(homes[army]).piece = Piece{.army = static_cast<Seat>(army), .letters = "Flag"};
    return scene;
}

BoardGeometry cross_geometry(const Scene& scene, const DisplayOptions& /*display*/) {
    static const std::vector<TextScale> scales{{{8, 2}, {6, 1}, {6.5, 1.5}}};
    BoardGeometry geometry = BoardGeometry::of(scene, Site::post);
    geometry.shape = PieceShape::tile;
    geometry.text_scales = scales;
    geometry.picture_scale = {.aspect = 2, .reach = {0.5, 0.5}};
    geometry.add_line({3, 6}, {2, 5}, Stroke::railway);
    return geometry;
}

std::vector<Overlay> overlays_from(int left) {
    const Point one{left + 2, 4};
    const Point two{left + 2, 2};
    return {{},
            {.cursor = one},
            {.picked = one},
            {.targets = {one}},
            {.labels = {{one, "A"}}},
            {.arrows = {{one, two, Tone::good}}},
            {.arrows = {{two, one, Tone::good}}},
            {.arrows = {{one, two, Tone::bad}}},
            {.arrows = {{one, two, Tone::note}}},
            {.arrows = {{one, one, Tone::good}}},
            {.areas = {{{one, {left + 1, 4}, {left + 2, 5}, {left + 1, 5}}, Tone::good}}},
            {.areas = {{{one, {left + 1, 4}, {left + 2, 5}, {left + 1, 5}}, Tone::bad}}}};
}

}  // namespace

TEST_CASE("every mark shows in every look, and no two look alike") {
    Driver driver;
    for (const GameKind* kind : driver.context().catalog) {
        Scene scene = testing::must(new_game(*kind, {}))->scene({});
        for (Cell& cell : scene.cells) cell.piece.reset();
        // In an arm of the cross.
        const std::vector<Overlay> overlays = overlays_from(kind->has_allies() ? 6 : 0);
        for (const DisplayOptions& display :
             {bare_ascii, DisplayOptions{}, colourless_lines, in_box_lines, in_pictures}) {
            std::vector<Sight> seen;
            for (const Overlay& overlay : overlays) {
                CAPTURE(kind->id, display.look, display.colours, seen.size());
                const Sight sight(driver.context()
                                      .painter(*kind)
                                      .paint(scene, {.display = display, .overlay = overlay})
                                      .canvas);
                CHECK(std::ranges::count(seen, sight) == 0);
                seen.push_back(sight);
            }
        }
    }
}

TEST_CASE("a picture of dark Junqi does not depend on the enemy's layout") {
    const auto sight_against = [](const std::string& layout, Seat seat) {
        const junqi::GameCopies copies("dark", "");
        copies.play("layout " + junqi::red_layout + " layout " + layout);
        return Sight(
            Painter(junqi_geometry).paint(copies.view(seat).scene({}), {.display = in_pictures}).canvas);
    };
    REQUIRE(!sight_against(junqi::red_layout, Seat::first).pixels.empty());
    CHECK((sight_against(junqi::red_layout, Seat::first) == sight_against(junqi::blue_layout, Seat::first)));
    CHECK(
        (sight_against(junqi::red_layout, Seat::second) != sight_against(junqi::blue_layout, Seat::second)));
}

TEST_CASE("a board may have holes and four armies") {
    const Scene scene = cross_scene();
    const PaintedBoard text =
        Painter(cross_geometry).paint(scene, {.room = {90, 21}, .display = in_box_lines});
    std::set<Background> colours;
    for (const Point home : {Point{4, 8}, {8, 4}, {4, 0}, {0, 4}})
        colours.insert(glyph_at(text, scene.index(home)).style.background);
    CHECK(colours.size() == 4);
    const PaintedBoard picture = Painter(cross_geometry).paint(scene, {.display = in_pictures});
    for (const PaintedBoard* board : {&text, &picture})
        CHECK(std::ranges::count_if(board->centres, [](const auto& centre) { return !centre; }) == 36);
}

TEST_CASE("a click on a picture plays at the point under it") {
    Driver driver({{80, 24}, "en", true, terminal_with_pictures});
    driver.play("go", {{{"size", "19"}}});
    REQUIRE(driver.canvas().picture());
    const Box box = driver.canvas().picture()->box;
    driver.press({Key::Code::click, 0, box.corner()});
    CHECK(driver.shows("Black played A19"));
    driver.press({Key::Code::click, 0, {box.x + box.width / 2, box.y + box.height / 2}});
    CHECK(driver.shows("White played K10"));
}

TEST_CASE("Go's stones carry their move numbers in every look") {
    Driver driver(
        {{80, 24}, "en", true, GENERATE(TerminalFeatures{}, terminal_with_lines, terminal_with_pictures)});
    driver.play("go", {{{"size", "9"}}}, {}, "A1 C3 D4 E5 F6 G7 H8");
    const Sight bare(driver.canvas());
    testing::must(driver.shell().change_setting("go.move-numbers", "5"));
    const Sight some(driver.canvas());
    testing::must(driver.shell().change_setting("go.move-numbers", "all"));
    CHECK((bare != some && some != Sight(driver.canvas())));
    if (driver.canvas().picture()) return;
    std::u32string numbers;
    for (const Canvas::Glyph& glyph : some.glyphs)
        if (glyph.base >= U'0' && glyph.base <= U'9' && glyph.style.background != Background::wood &&
            glyph.style.background != Background::none && glyph.style.background != Background::bar)
            numbers += glyph.base;
    CHECK(to_utf8(numbers) == "76543");
}

TEST_CASE("Settings shows a look as soon as it is chosen, and Help lists that look's marks") {
    Driver driver({{80, 24}, "en", true, terminal_with_pictures});
    open_board_settings(driver.shell());
    const auto help_shows = [&](const char* text) {
        driver.play("xiangqi");
        driver.type("? ");
        const bool shows = driver.shows(text);
        driver.press(Key::Code::escape);
        driver.type("q");
        return shows;
    };
    CHECK(driver.canvas().picture());
    driver.press(Key::Code::left);
    CHECK(driver.shows("-+-"));
    driver.press(Key::Code::left);
    CHECK(driver.shows("─┼─"));
    CHECK(help_shows("◆"));
    testing::must(driver.shell().change_setting("boards", "pictures"));
    CHECK(help_shows("Dashed ring"));
}

}  // namespace qiguan::tui
