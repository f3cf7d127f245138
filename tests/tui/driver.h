// Runs the real screens without a terminal, in a home folder of their own.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/match/match.h"
#include "tests/support/sandbox.h"
#include "tui/shell.h"

namespace qiguan::tui {

inline constexpr TerminalFeatures terminal_with_lines{.narrow_stones = true, .narrow_lines = true};
inline constexpr TerminalFeatures terminal_with_pictures{
    .narrow_stones = true, .narrow_lines = true, .graphics = Graphics::sixel, .cell = {8, 16}};

struct Display {
    Size size = smallest_window;
    std::string language = "en";
    bool utf8 = true;
    TerminalFeatures terminal;
};

// The displays on which every screen must be right.
std::vector<Display> all_displays();

class Driver {
public:
    explicit Driver(const Display& display = {});
    ~Driver();

    Shell& shell() { return shell_; }
    Context& context() { return context_; }

    // Opens the play screen. The seats that `computer` names are the computer's, at level 1.
    void play(std::string_view game, const Setup& setup = {}, PerSeat<bool> computer = {},
              std::string_view moves = {});

    void press(const Key& key);
    void press(Key::Code code) { press(Key{code}); }
    // A newline is Enter, and a tab is Tab.
    void type(std::string_view text);
    // Clicks the first place that shows this text.
    void click(std::string_view text);
    // Runs what is due on the loop, and waits for nothing.
    void settle();
    // Runs the loop until the screen shows the text, or fails after a long time.
    void wait_for(std::string_view text);
    void wait_until(const std::function<bool()>& done);

    Canvas canvas() { return shell_.draw(size_); }
    void resize(Size size) { size_ = size; }
    // Fails the test if text overflowed its place, or has characters that this display would misplace.
    std::string screen();
    // Characters that the user asked for are the terminal's to show or to replace.
    void allow(std::u32string_view characters) { allowed_ = characters; }
    bool shows(std::string_view text) { return screen().find(text) != std::string::npos; }

private:
    testing::TemporaryFolder home_;
    testing::ScopedVariable data_home_{"XDG_DATA_HOME", home_ / "data"};
    testing::ScopedVariable config_home_{"XDG_CONFIG_HOME", home_ / "config"};
    Size size_;
    std::u32string allowed_;
    EventLoop loop_;
    Settings settings_;
    Context context_;
    Shell shell_;
};

}  // namespace qiguan::tui
