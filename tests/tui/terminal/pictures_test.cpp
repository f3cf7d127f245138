// The probe, and what is sent for a picture.
#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

#include "tests/support/testing.h"
#include "tui/terminal/picture_screen.h"

namespace qiguan::tui {
namespace {

TerminalFeatures features_after(std::initializer_list<std::string_view> answers,
                                bool asks_for_graphics = true) {
    Probe probe;
    probe.ask_all(asks_for_graphics);
    for (const std::string_view answer : answers) probe.take(answer);
    return probe.features();
}

// Twelve cells by six, each of 4 by 6 pixels, with one marked pixel.
Canvas canvas_marked_at(Spot pixel) {
    Image base({48, 36});
    std::ranges::fill(base.pixels, 0xff806040);
    Image marks(base.size);
    marks.row(pixel.y)[pixel.x] = 0xff0000ff;
    Canvas canvas({20, 10});
    canvas.set_picture({{2, 1, 12, 6}, {std::make_shared<Image>(base), std::make_shared<Image>(marks)}});
    return canvas;
}

int occurrences(std::string_view text, std::string_view part) {
    int count = 0;
    for (std::size_t at = 0; (at = text.find(part, at)) != std::string_view::npos; ++at) ++count;
    return count;
}

}  // namespace

TEST_CASE("the probe reads what a terminal can draw") {
    CHECK(features_after({"[2;2R", "[3;3R", "[?1;2c"}) == TerminalFeatures{true, false});
    CHECK(features_after({"[?1;0;16S", "[6;20;9t", "[?62;4;22c"}) ==
          TerminalFeatures{.graphics = Graphics::sixel, .sixel_colours = 16, .cell = {9, 20}});
    CHECK(features_after({"_Gi=31;OK", "[?62;4c"}).graphics == Graphics::kitty);
    CHECK(features_after({"[?4;6c"}).graphics == Graphics::none);
    CHECK(features_after({"[>84;0;0c", "[?1;2;4c"}).graphics == Graphics::none);
    CHECK(features_after({"_Gi=31;OK", "[?62;4c"}, false).graphics == Graphics::none);
    CHECK(features_after({"", "[", "[;;;R", "[99999999999;1t", "[?c", "[2;2R"}) == TerminalFeatures{});
}

TEST_CASE("in sixel only the cells that changed are sent") {
    const TerminalFeatures sixel{.graphics = Graphics::sixel};
    PictureScreen screen;
    CHECK_THAT(screen.update(canvas_marked_at({0, 0}), sixel), Catch::Contains("\"1;1;48;36"));
    CHECK(screen.update(canvas_marked_at({0, 0}), sixel).empty());
    const std::string step = screen.update(canvas_marked_at({47, 35}), sixel);
    CHECK(occurrences(step, "\033P") == 2);
    CHECK(occurrences(step, "\"1;1;4;6") == 2);
    CHECK_THAT(step, Catch::Contains("\033[2;3H") && Catch::Contains("\033[7;14H"));

    Canvas covered = canvas_marked_at({47, 35});
    covered.write({4, 3}, "menu");
    CHECK(screen.update(covered, sixel).empty());
    CHECK_THAT(screen.update(canvas_marked_at({47, 35}), sixel), Catch::Contains("\"1;1;16;6"));
}

TEST_CASE("in kitty only the tiles that changed are sent, and all are deleted in the end") {
    const TerminalFeatures kitty{.graphics = Graphics::kitty};
    PictureScreen screen;
    CHECK(occurrences(screen.update(canvas_marked_at({0, 0}), kitty), "a=T") == 5);
    const std::string step = screen.update(canvas_marked_at({47, 35}), kitty);
    CHECK(occurrences(step, "a=T") == 1);
    CHECK(occurrences(step, "a=d") == 1);
    CHECK_FALSE(screen.is_outdated(canvas_marked_at({1, 1})));
    CHECK(screen.is_outdated(Canvas({20, 10})));
    CHECK(occurrences(screen.remove(), "a=d") == 5);
}

}  // namespace qiguan::tui
