#include <string>
#include <vector>

#include "tests/support/testing.h"
#include "tests/tui/driver.h"
#include "tui/terminal/theme.h"
#include "tui/widgets/line_editor.h"
#include "tui/widgets/menu.h"
#include "tui/widgets/popup.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {

TEST_CASE("a canvas never holds half a wide character, nor a control character") {
    Canvas canvas({6, 1});
    canvas.write({0, 0}, "棋馆棋");
    canvas.write({1, 0}, "ab");
    CHECK(canvas.row(0) == " ab 棋");
    canvas.write({0, 0}, "\x1b[2J\u202e!");
    CHECK(canvas.row(0) == " [2J!");
    CHECK(canvas.overflows().empty());
    canvas.write({5, 0}, "棋");
    CHECK(canvas.overflows().size() == 1);
}

TEST_CASE("text wraps at blanks and between Hanzi, and no line starts with a full stop") {
    using Rows = std::vector<std::string>;
    CHECK(wrap("the horse's leg", 11) == Rows{"the horse's", "leg"});
    CHECK(wrap("马走日。象走田", 6) == Rows{"马走", "日。象", "走田"});
    CHECK(wrap("abcdefg\n\nh", 4) == Rows{"abcd", "efg", "", "h"});
    CHECK(wrap("棋", 1) == Rows{"棋"});
    CHECK(shorten("当头炮对屏风马", 7) == "当头..");
}

TEST_CASE("the line editor moves and deletes by whole characters") {
    LineEditor editor("好棋 cafe\u0301", 9);
    editor.on_key({Key::Code::backspace});
    CHECK(editor.text() == "好棋 caf");
    editor.on_key(Key::typed(0x17));  // Ctrl-W
    editor.on_key({Key::Code::home});
    editor.on_key({Key::Code::right});
    for (const char32_t character : std::u32string(U"一步一步一步一步")) editor.on_key(Key::typed(character));
    CHECK(editor.text() == "好一步一步一步棋 ");

    Canvas canvas({7, 1});
    CHECK(editor.draw(canvas, {0, 0}, 7) == Spot{6, 0});
    CHECK(canvas.row(0) == "步一步");
}

TEST_CASE("a menu skips headings, wraps round and scrolls to its selection") {
    int chosen = -1;
    Rows rows{{msg("heading")}};
    for (int index = 0; index < 9; ++index)
        rows.push_back(
            {Message::verbatim("row " + std::to_string(index)), [&chosen, index] { chosen = index; }});
    Menu menu;
    menu.on_key({Key::Code::up}, rows);
    Canvas canvas({20, 3});
    menu.draw(canvas, {0, 0, 20, 3}, rows);
    CHECK(canvas.row(2) == "> row 8");
    menu.on_key({Key::Code::click, 0, {4, 1}}, rows);
    CHECK(chosen == 7);
}

TEST_CASE("a popup whose place is too narrow for an answer grows to the left") {
    Driver driver;
    driver.play("othello");
    const std::string label = "An answer of thirty characters";
    ask(driver.shell(), {.answers = {{Message::verbatim(label), [] {}}}, .place = [] {
                             return Box{60, 1, 20, 10};
                         }});
    CHECK(driver.shows("| > " + label + "  |"));
}

TEST_CASE("no theme writes a board's marks in the colour of their background") {
    for (const Theme theme : {Theme{256}, Theme{256, true}, Theme{8}, Theme{8, true}}) {
        for (const Background background :
             {Background::wood, Background::felt, Background::field, Background::disc, Background::cursor,
              Background::picked, Background::black_area, Background::white_area}) {
            for (const Foreground foreground :
                 {Foreground::line, Foreground::cursor, Foreground::target, Foreground::last_move,
                  Foreground::red_army, Foreground::black_army, Foreground::black_stone}) {
                const Appearance display = theme.appearance({foreground, background});
                CAPTURE(theme.colours, theme.colour_blind, background, foreground);
                CHECK(display.foreground != display.background);
            }
        }
    }
}

}  // namespace qiguan::tui
