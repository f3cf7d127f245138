#include "tui/terminal/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cwchar>
#include <string_view>

#include "core/base/text.h"
#include "core/os/tty.h"
#include "tui/terminal/curses_library.h"

namespace qiguan::tui {
namespace {

bool has_capability(const char* name) {
    const char* value = tigetstr(name);
    return value && reinterpret_cast<std::intptr_t>(value) != -1;
}

// With bracketed paste the terminal marks pasted text, which would otherwise run as keys. One that lacks it
// ignores these codes.
constexpr std::string_view bracketed_paste_on = "\033[?2004h";
constexpr std::string_view bracketed_paste_off = "\033[?2004l";
constexpr std::string_view status_query = "\033[5n";

void send_code(std::string_view code) {
    [[maybe_unused]] const ssize_t written = write(STDOUT_FILENO, code.data(), code.size());
}

// endwin is not async-signal-safe, but a crash that leaves the terminal raw is worse.
void restore_and_die(int number) {
    send_code(bracketed_paste_off);
    endwin();
    std::raise(number);
}

attr_t attributes_of(const Appearance& appearance) {
    return (appearance.bold ? A_BOLD : 0) | (appearance.dim ? A_DIM : 0) |
           (appearance.reverse ? A_REVERSE : 0) | (appearance.underline ? A_UNDERLINE : 0);
}

}  // namespace

Result<std::unique_ptr<Terminal>> Terminal::open() {
    const char* name = std::getenv("TERM");
    if (!name || !*name) return fail("TERM is not set, so this is plain mode.");
    use_tioctl(true);
    // The console's mouse daemon reports on a socket that the event loop does not watch.
    setenv("NCURSES_GPM_TERMS", "none", 1);
    // Unless SIGTSTP already has a disposition, curses discards a Ctrl-Z that comes while it draws.
    const auto on_suspend = std::signal(SIGTSTP, SIG_IGN);
    SCREEN* screen = newterm(name, stdout, stdin);
    // A server often lacks the description of a newer terminal, and those all understand xterm's codes.
    if (!screen) screen = newterm(std::getenv("COLORTERM") ? "xterm-256color" : "xterm", stdout, stdin);
    std::signal(SIGTSTP, on_suspend);
    if (screen && has_capability("cup")) return std::make_unique<Terminal>(screen);
    if (screen) {
        endwin();
        delscreen(screen);
    }
    return fail("The terminal \"{0}\" cannot draw a board, so this is plain mode.", excerpt(name));
}

Terminal::Terminal(SCREEN* screen) : screen_(screen) {
    if (has_colors()) {
        start_color();
        use_default_colors();
    }
    struct sigaction on_crash {};
    on_crash.sa_handler = restore_and_die;
    on_crash.sa_flags = SA_RESETHAND | SA_NODEFER;
    for (const int number : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV}) sigaction(number, &on_crash, nullptr);
}

Terminal::~Terminal() {
    for (const int number : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV}) std::signal(number, SIG_DFL);
    if (!isendwin()) {
        if (!is_in_background()) flushinp();
        // After SIGSTOP the screen is still this program's to restore, though the shell has the terminal.
        const auto on_background_output = std::signal(SIGTTOU, SIG_IGN);
        release();
        std::signal(SIGTTOU, on_background_output);
    }
    delscreen(screen_);
}

Size Terminal::size() const {
    return {getmaxx(stdscr), getmaxy(stdscr)};
}

int Terminal::colours() const {
    if (!has_colors() || COLORS < 8) return 0;
    // A direct-colour terminal reads numbers from 8 up as RGB values.
    return COLORS == 256 ? 256 : 8;
}

int Terminal::colour_pair(const Appearance& appearance) {
    const std::pair colours{appearance.foreground, appearance.background};
    if (colours.first == Appearance::default_colour && colours.second == Appearance::default_colour) return 0;
    const int next = static_cast<int>(pairs_.size()) + 1;
    const auto [place, is_new] = pairs_.emplace(colours, next < COLOR_PAIRS ? next : 0);
    if (is_new && place->second != 0) init_extended_pair(next, colours.first, colours.second);
    return place->second;
}

void Terminal::show(const Canvas& canvas, std::optional<Spot> caret, const Theme& theme, bool ascii) {
    if (!std::exchange(marks_pastes_, true)) send_code(bracketed_paste_on);
    werase(stdscr);
    for (int y = 0; y < canvas.size().height; ++y) {
        for (int x = 0; x < canvas.size().width; ++x) {
            const Canvas::Glyph& glyph = canvas.at({x, y});
            if (glyph.base == 0) continue;
            std::array<wchar_t, CCHARW_MAX + 1> text{static_cast<wchar_t>(glyph.base)};
            std::ranges::copy(glyph.marks, text.begin() + 1);
            const bool is_stone = glyph.base == U'●' || glyph.base == U'○';
            if ((ascii && glyph.base > 0x7f && !is_stone) || wcwidth(text[0]) != width_of(glyph.base))
                text = {L'?'};
            if (ascii) text[1] = 0;
            const Appearance appearance = theme.appearance(glyph.style);
            cchar_t cell{};
            setcchar(&cell, text.data(), attributes_of(appearance),
                     static_cast<short>(colour_pair(appearance)), nullptr);
            mvwadd_wch(stdscr, y, x, &cell);
        }
    }
    // A cursor that cannot be hidden waits in a corner.
    if (curs_set(caret ? 1 : 0) == ERR && !caret) caret = Spot{0, size().height - 1};
    leaveok(stdscr, !caret);
    if (caret) wmove(stdscr, caret->y, caret->x);
    wrefresh(stdscr);
}

void Terminal::repaint_all() {
    clearok(curscr, true);
}

void Terminal::ring() {
    beep();
}

void Terminal::use_mouse(bool wanted) {
    if (std::exchange(mouse_, wanted) == wanted) return;
    mousemask(wanted ? BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON4_PRESSED | BUTTON5_PRESSED : 0, nullptr);
}

void Terminal::probe_stones() {
    if (!has_capability("u7")) return;
    mvwaddwstr(stdscr, Keyboard::probe_row, 0, L"●");
    wrefresh(stdscr);
    putp(tigetstr("u7"));
    std::fflush(stdout);
    repaint_all();
}

void Terminal::follow_resize() {
    winsize window{};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_row > 0 && window.ws_col > 0)
        resize_term(window.ws_row, window.ws_col);
    repaint_all();
}

void Terminal::query_status() {
    send_code(status_query);
}

void Terminal::release() {
    if (isendwin()) return;
    send_code(bracketed_paste_off);
    marks_pastes_ = false;
    endwin();
}

}  // namespace qiguan::tui
