#include "tui/terminal/keyboard.h"

#include <array>
#include <string>
#include <utility>

#include "tui/terminal/curses_library.h"

namespace qiguan::tui {
namespace {

using Code = Key::Code;

constexpr int escape_delay_ms = 25;
constexpr wint_t escape_byte = 0x1b;
constexpr int narrow_report = KEY_MAX + 1000;
constexpr int keypad_zero = narrow_report + 1;

constexpr std::array<std::pair<int, Code>, 18> special_keys{{
    {KEY_UP, Code::up},
    {KEY_DOWN, Code::down},
    {KEY_LEFT, Code::left},
    {KEY_RIGHT, Code::right},
    {KEY_HOME, Code::home},
    {KEY_END, Code::end},
    {KEY_PPAGE, Code::page_up},
    {KEY_NPAGE, Code::page_down},
    {KEY_A1, Code::home},
    {KEY_A3, Code::page_up},
    {KEY_C1, Code::end},
    {KEY_C3, Code::page_down},
    {KEY_B2, Code::enter},
    {KEY_BEG, Code::enter},
    {KEY_ENTER, Code::enter},
    {KEY_BTAB, Code::back_tab},
    {KEY_BACKSPACE, Code::backspace},
    {KEY_DC, Code::erase},
}};

// Understood whatever TERM says, since it is so often wrong.
constexpr std::array<std::pair<const char*, int>, 16> common_sequences{{
    {"\033[A", KEY_UP},
    {"\033[B", KEY_DOWN},
    {"\033[C", KEY_RIGHT},
    {"\033[D", KEY_LEFT},
    {"\033OA", KEY_UP},
    {"\033OB", KEY_DOWN},
    {"\033OC", KEY_RIGHT},
    {"\033OD", KEY_LEFT},
    {"\033[H", KEY_HOME},
    {"\033[F", KEY_END},
    {"\033[5~", KEY_PPAGE},
    {"\033[6~", KEY_NPAGE},
    {"\033[3~", KEY_DC},
    {"\033OM", KEY_ENTER},
    {"\033[E", KEY_BEG},
    {"\033OE", KEY_BEG},
}};

void redefine_key(const std::string& sequence, int code) {
    define_key(sequence.c_str(), 0);
    define_key(sequence.c_str(), code);
}

std::optional<Key> mouse_key(const MEVENT& event) {
    const Spot spot{event.x, event.y};
    if (event.bstate & BUTTON1_PRESSED) return Key{Code::click, 0, spot};
    if (event.bstate & BUTTON4_PRESSED) return Key{Code::wheel_up, 0, spot};
    if (event.bstate & BUTTON5_PRESSED) return Key{Code::wheel_down, 0, spot};
    return std::nullopt;
}

// Swallows a sequence that curses does not know, whose letters would otherwise act as commands.
std::optional<Key> after_escape() {
    wint_t next = 0;
    const int kind = wget_wch(stdscr, &next);
    if (kind == OK && (next == '[' || next == 'O')) {
        while (wget_wch(stdscr, &next) == OK && (next < '@' || next > '~')) {
        }
        return std::nullopt;
    }
    if (kind == OK) unget_wch(static_cast<wchar_t>(next));
    if (kind == KEY_CODE_YES) ungetch(static_cast<int>(next));
    return Key{Code::escape};
}

std::optional<Key> character_key(wint_t character) {
    switch (character) {
        case escape_byte: return after_escape();
        case '\r':
        case '\n': return Key{Code::enter};
        case '\t': return Key{Code::tab};
        case '\b':
        case 0x7f: return Key{Code::backspace};
        default: return Key::typed(character);
    }
}

}  // namespace

Keyboard::Keyboard() {
    cbreak();
    noecho();
    nonl();
    keypad(stdscr, true);
    nodelay(stdscr, true);
    typeahead(-1);
    set_escdelay(escape_delay_ms);
    mouseinterval(0);
    for (const auto& [sequence, code] : common_sequences) redefine_key(sequence, code);
    for (int digit = 0; digit <= 9; ++digit)
        redefine_key(std::string("\033O") + static_cast<char>('p' + digit), keypad_zero + digit);
    redefine_key("\033[" + std::to_string(probe_row + 1) + ";2R", narrow_report);
}

std::optional<Key> Keyboard::read() {
    for (;;) {
        if (!mouse_keys_.empty()) {
            const Key oldest = mouse_keys_.back();
            mouse_keys_.pop_back();
            return oldest;
        }
        wint_t value = 0;
        const int kind = wget_wch(stdscr, &value);
        if (kind == ERR) return std::nullopt;
        if (auto key = kind == KEY_CODE_YES ? special_key(static_cast<int>(value)) : character_key(value))
            return key;
    }
}

std::optional<Key> Keyboard::special_key(int code) {
    if (code == narrow_report) stones_are_narrow_ = true;
    // Events that came together, as the press and release of a tap do, are announced once and given newest
    // first.
    for (MEVENT event{}; code == KEY_MOUSE && getmouse(&event) == OK;)
        if (const auto key = mouse_key(event)) mouse_keys_.push_back(*key);
    if (code >= keypad_zero && code <= keypad_zero + 9) return Key::typed(U'0' + (code - keypad_zero));
    for (const auto& [curses_code, our_code] : special_keys)
        if (code == curses_code) return Key{our_code};
    return std::nullopt;
}

}  // namespace qiguan::tui
