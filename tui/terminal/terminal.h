// The terminal, through curses: shows a canvas, reads keys, and always puts things back as they were.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <utility>

#include "core/base/result.h"
#include "tui/terminal/canvas.h"
#include "tui/terminal/keyboard.h"
#include "tui/terminal/picture_screen.h"
#include "tui/terminal/theme.h"

struct screen;

namespace qiguan::tui {

class Terminal {
public:
    // Refuses a terminal that cannot move its cursor.
    static Result<std::unique_ptr<Terminal>> open();
    explicit Terminal(::screen* screen);
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal();

    Size size() const;
    int colours() const;
    Keyboard& keyboard() { return keyboard_; }

    // Writes only what changed. With `ascii`, every other character but a board's own becomes a question
    // mark.
    void show(const Canvas& canvas, std::optional<Spot> caret, const Theme& theme, bool ascii);
    void repaint_all();
    void ring();
    void use_mouse(bool wanted);
    // Asks, the first time, what the terminal can draw. It waits a moment, so that the first screen is the
    // right one; later answers come with the keys.
    void probe();
    TerminalFeatures features();

    // Waits a moment for answers that are on their way, which would otherwise appear at the shell's prompt.
    void await_last_answers();

    // Asks the terminal for a sign of life. Its answer arrives as input, and gives no key.
    static void query_status();
    void follow_resize();
    // Gives the terminal back to the shell until the next `show`.
    void release();

private:
    int colour_pair(const Appearance& appearance);
    void put(Spot spot, const Canvas::Glyph& glyph, const Theme& theme, bool ascii);

    ::screen* screen_;
    Keyboard keyboard_;
    PictureScreen pictures_;
    std::map<std::pair<short, short>, int> pairs_;
    bool mouse_ = false;
    bool marks_pastes_ = false;
    bool asks_for_sgr_mouse_ = false;
    bool repaints_ = false;
};

}  // namespace qiguan::tui
