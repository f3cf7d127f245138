// A command on a pseudo-terminal, emulated by libvterm. Tests wait for what the screen shows, never for a
// fixed time. A wait that times out throws, with the screen in its message.
#pragma once

#include <termios.h>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "tests/e2e/process.h"

struct VTerm;

namespace qiguan::testing {

// What the terminal says that it can draw. One that is `silent` answers no question at all.
enum class Drawing : std::uint8_t { text, sixel, kitty, silent };

struct Window {
    int columns = 80;
    int rows = 24;
    bool wide_stones = false;  // as many Chinese terminals draw them
    Drawing drawing = Drawing::text;
};

// Counted from 0 at the top left.
struct Spot {
    int column = 0;
    int row = 0;

    bool operator==(const Spot&) const = default;
};

// In the order of libvterm's keys.
enum class Keystroke : std::uint8_t { enter = 1, tab, backspace, escape, up, down, left, right };

class Terminal {
public:
    explicit Terminal(const Command& command, Window window = {});

    // Bytes as they are: "\r" is Enter and "\x03" is Ctrl-C.
    void type(std::string_view bytes) const;
    // As an xterm would send them in the modes that the program has asked for.
    void press(Keystroke key, int times = 1);
    void click(Spot spot);
    void paste(std::string_view text);
    void resize(Window window);
    // As when the connection drops.
    void hang_up();

    void wait_for(const std::string& text);
    void wait_for_no(const std::string& text);
    void wait_until(const std::string& what, const std::function<bool()>& condition);
    int wait_for_exit();
    // Takes in output until there has been none for so long. For benchmarks.
    void wait_for_quiet(std::chrono::milliseconds gap);

    // The rows, each without its trailing spaces and with a newline. A wide character stands once.
    std::string screen() const;
    std::string row(int number) const;
    bool shows(const std::string& text) const { return find(text).has_value(); }
    std::optional<Spot> find(const std::string& text) const;
    // Every byte that the command has written.
    const std::string& received() const { return received_; }
    // How many images kitty would hold now.
    std::size_t images() const { return images_.size(); }
    int bells() const { return modes_.bells; }
    // The terminal modes that were not restored: "echo or line editing is off", "the cursor is hidden"...
    // Empty if there are none.
    std::string unrestored_modes() const;

    Process& process() { return process_; }

private:
    struct Modes {
        bool alternate_screen = false;
        bool cursor_visible = true;
        bool mouse = false;
        int bells = 0;
    };
    struct Pty {
        explicit Pty(Window window);
        Descriptor master;
        Descriptor slave;
        termios initial_modes{};
    };

    void watch_modes();
    std::string cell_text(Spot spot) const;
    bool take_output(std::chrono::milliseconds timeout);
    std::string without_pictures(std::string_view bytes);
    void take_kitty_command(std::string_view command);
    void send_replies();

    Window window_;
    Pty pty_;
    std::unique_ptr<VTerm, void (*)(VTerm*)> emulator_;
    Modes modes_;
    std::string received_;
    std::size_t emulated_ = 0;  // how much of that the emulator has seen
    std::string picture_;       // the part of a picture's code that has come
    std::set<std::string> images_;
    Process process_;
};

}  // namespace qiguan::testing
