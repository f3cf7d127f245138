#include "tui/terminal/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cwchar>
#include <string_view>

#include "core/base/text.h"
#include "core/os/files.h"
#include "core/os/tty.h"
#include "tui/terminal/curses_library.h"
#include "tui/terminal/multiplexer.h"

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
// The older reports of the mouse stop at column 223, and the description of tmux asks for no others.
constexpr std::string_view sgr_mouse_on = "\033[?1006h";
constexpr std::string_view sgr_mouse_off = "\033[?1006l";
// Between these the terminal shows nothing new, so that a picture and its text change together.
constexpr std::string_view hold_screen = "\033[?2026h";
constexpr std::string_view free_screen = "\033[?2026l";
constexpr std::string_view clear_screen_code = "\033[H\033[2J";
constexpr std::string_view status_query = "\033[5n";

// A terminal that never answers costs this at the start, and again at the end.
constexpr std::chrono::milliseconds wait_for_silent_terminal{45};
constexpr std::chrono::milliseconds wait_for_slow_terminal{500};
constexpr int fewest_sixel_colours = 16;
constexpr Size smallest_cell{4, 8};
constexpr Size largest_cell{64, 128};
// Under a picture. curses would take a space for a blank that it may erase at will.
constexpr wchar_t no_break_space = 0xa0;

void send_code(std::string_view code) {
    [[maybe_unused]] const ssize_t written = write(STDOUT_FILENO, code.data(), code.size());
}

// endwin is not async-signal-safe, but a crash that leaves the terminal raw is worse.
void restore_and_die(int number) {
    for (const std::string_view code : {bracketed_paste_off, sgr_mouse_off, free_screen}) send_code(code);
    endwin();
    std::raise(number);
}

// Unlike a short code, a picture may take many writes.
void send_all(std::string_view codes) {
    if (!codes.empty()) (void)write_file("-", codes);
}

// Arrows, box characters, blocks and shapes.
bool is_board_symbol(char32_t character, bool has_lines) {
    return has_lines ? character >= U'←' && character <= U'◿' : character == U'●' || character == U'○';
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
        await_last_answers();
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

void Terminal::put(Spot spot, const Canvas::Glyph& glyph, const Theme& theme, bool ascii) {
    std::array<wchar_t, CCHARW_MAX + 1> text{static_cast<wchar_t>(glyph.base)};
    if (!ascii) std::ranges::copy(glyph.marks, text.begin() + 1);
    if ((ascii && glyph.base > 0x7f) || wcwidth(text[0]) != width_of(glyph.base)) text = {L'?'};
    if (glyph.in_picture) text = {no_break_space};
    const Appearance appearance = theme.appearance(glyph.style);
    cchar_t cell{};
    setcchar(&cell, text.data(), attributes_of(appearance), static_cast<short>(colour_pair(appearance)),
             nullptr);
    mvwadd_wch(stdscr, spot.y, spot.x, &cell);
}

void Terminal::show(const Canvas& canvas, std::optional<Spot> caret, const Theme& theme, bool ascii) {
    if (!std::exchange(marks_pastes_, true)) send_code(bracketed_paste_on);
    const bool has_picture = canvas.picture().has_value();
    if (has_picture) send_code(hold_screen);
    if (std::exchange(repaints_, false) || pictures_.is_outdated(canvas)) {
        send_all(pictures_.remove());
        werase(stdscr);
        clearok(curscr, true);
    }
    // A cursor that cannot be hidden waits in a corner. So does one that has to be put back after a picture.
    if ((curs_set(caret ? 1 : 0) == ERR || has_picture) && !caret) caret = Spot{0, size().height - 1};
    leaveok(stdscr, !caret);

    // To save bytes curses shifts text sideways and scrolls it, which would take a picture along. It finds
    // nothing to scroll if it is given one row at a time.
    idcok(stdscr, !has_picture);
    for (int y = 0; y < canvas.size().height; ++y) {
        for (int x = 0; x < canvas.size().width; ++x)
            if (const Canvas::Glyph& glyph = canvas.at({x, y}); glyph.base != 0)
                put({x, y}, glyph, theme, ascii && !is_board_symbol(glyph.base, canvas.has_lines()));
        if (!has_picture) continue;
        wmove(stdscr, caret->y, caret->x);
        wrefresh(stdscr);
    }
    if (caret) wmove(stdscr, caret->y, caret->x);
    wrefresh(stdscr);

    if (has_picture) send_all(pictures_.update(canvas, features(), *caret) += free_screen);
    if (mouse_ && has_mouse() && !std::exchange(asks_for_sgr_mouse_, true)) send_code(sgr_mouse_on);
}

void Terminal::repaint_all() {
    repaints_ = true;
}

void Terminal::ring() {
    beep();
}

void Terminal::use_mouse(bool wanted) {
    if (std::exchange(mouse_, wanted) == wanted) return;
    if (std::exchange(asks_for_sgr_mouse_, false)) send_code(sgr_mouse_off);
    mousemask(wanted ? BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON4_PRESSED | BUTTON5_PRESSED : 0, nullptr);
}

void Terminal::probe() {
    if (keyboard_.probe().was_asked() || !has_capability("u7")) return;
    // A multiplexer does not know of a picture that is passed through it, and would leave it on other
    // windows. The Linux console prints the questions that it does not understand.
    const bool may_have_graphics = !is_in_multiplexer() && std::string_view(termname()) != "linux";
    wrefresh(stdscr);
    send_all(keyboard_.probe().ask_all(may_have_graphics) += clear_screen_code);
    keyboard_.await_answers(wait_for_silent_terminal);
    repaint_all();
}

void Terminal::await_last_answers() {
    const Probe& probe = keyboard_.probe();
    if (probe.expects_answer())
        keyboard_.await_answers(probe.has_answered() ? wait_for_slow_terminal : wait_for_silent_terminal);
}

TerminalFeatures Terminal::features() {
    TerminalFeatures features = keyboard_.probe().features();
    if (features.graphics == Graphics::none) return features;
    if (winsize window{}; features.cell == Size{} && ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 &&
                          window.ws_col > 0 && window.ws_row > 0)
        features.cell = {window.ws_xpixel / window.ws_col, window.ws_ypixel / window.ws_row};
    const bool has_colours =
        features.graphics == Graphics::kitty || features.sixel_colours >= fewest_sixel_colours;
    if (!has_colours || !features.cell.holds(smallest_cell) || !largest_cell.holds(features.cell))
        features.graphics = Graphics::none;
    return features;
}

void Terminal::follow_resize() {
    winsize window{};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_row > 0 && window.ws_col > 0)
        resize_term(window.ws_row, window.ws_col);
    // The font may have another size.
    if (keyboard_.probe().features().cell != Size{} && !isendwin() && !is_in_background())
        send_code(keyboard_.probe().ask_cell_size());
    repaint_all();
}

void Terminal::query_status() {
    send_code(status_query);
}

void Terminal::release() {
    if (isendwin()) return;
    if (!pictures_.is_empty()) send_all(pictures_.remove() += clear_screen_code);
    if (std::exchange(asks_for_sgr_mouse_, false)) send_code(sgr_mouse_off);
    send_code(bracketed_paste_off);
    marks_pastes_ = false;
    endwin();
}

}  // namespace qiguan::tui
