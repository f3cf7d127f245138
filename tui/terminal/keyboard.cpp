#include "tui/terminal/keyboard.h"

#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/encoding.h"
#include "core/base/limits.h"
#include "core/os/files.h"
#include "core/os/tty.h"
#include "tui/terminal/curses_library.h"

namespace qiguan::tui {
namespace {

using Code = Key::Code;

// How long Esc waits for the rest of a key's sequence, which a network may deliver in parts.
constexpr int local_escape_delay_ms = 25;
constexpr int remote_escape_delay_ms = 300;
// The least that it waits while the terminal's answers are due, which are as likely to come in parts.
constexpr int answer_escape_delay_ms = 100;
// A sequence that has been silent for this long was Alt and a key, unless answers are due.
constexpr std::chrono::milliseconds longest_gap_in_sequence{500};
constexpr std::chrono::seconds longest_gap_in_answer{5};
constexpr std::size_t longest_sequence = 256;
// A paste that has been silent for this long has lost its end, and must not swallow the keys that follow.
constexpr std::chrono::seconds longest_gap_in_paste{10};
constexpr std::string_view paste_end_sequence = "\033[201~";
constexpr wint_t escape_byte = 0x1b;
constexpr int status_report = KEY_MAX + 1000;
constexpr int paste_start = status_report + 1;
constexpr int paste_end = status_report + 2;
constexpr int keypad_zero = status_report + 3;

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

// Ctrl-S would freeze the screen without a word.
void turn_off_flow_control() {
    termios modes{};
    if (tcgetattr(STDIN_FILENO, &modes) != 0) return;
    modes.c_iflag &= ~IXON;
    tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    def_prog_mode();
}

// Terminals end a pasted line with CR.
std::string with_line_feeds(std::string_view bytes) {
    const std::string decoded = decode_text(bytes);
    std::string text;
    for (const std::string_view line : Lines(decoded)) text.append(line) += '\n';
    if (!text.empty() && !decoded.ends_with('\r') && !decoded.ends_with('\n')) text.pop_back();
    return text;
}

std::optional<Key> mouse_key(const MEVENT& event) {
    const Spot spot{event.x, event.y};
    if (event.bstate & BUTTON1_PRESSED) return Key{Code::click, 0, spot};
    if (event.bstate & BUTTON4_PRESSED) return Key{Code::wheel_up, 0, spot};
    if (event.bstate & BUTTON5_PRESSED) return Key{Code::wheel_down, 0, spot};
    return std::nullopt;
}

// "[<0;12;5M", an SGR report. curses reads these only where the terminal's description has them.
std::optional<Key> sgr_mouse_key(std::string_view sequence) {
    constexpr int modifier_bits = 4 | 8 | 16;
    const std::vector<int> numbers = sequence_parameters(sequence.substr(2, sequence.size() - 3));
    if (numbers.size() != 3 || !sequence.ends_with('M')) return std::nullopt;
    for (const auto& [button, code] :
         {std::pair{0, Code::click}, {64, Code::wheel_up}, {65, Code::wheel_down}})
        if ((numbers[0] & ~modifier_bits) == button && numbers[1] > 0 && numbers[2] > 0)
            return Key{code, 0, {numbers[1] - 1, numbers[2] - 1}};
    return std::nullopt;
}

}  // namespace

Keyboard::Keyboard()
    : escape_delay_ms_(std::getenv("ESCDELAY") ? get_escdelay()
                       : is_over_ssh()         ? remote_escape_delay_ms
                                               : local_escape_delay_ms) {
    cbreak();
    noecho();
    nonl();
    keypad(stdscr, true);
    nodelay(stdscr, true);
    typeahead(-1);
    mouseinterval(0);
    // Ctrl-Z and Ctrl-C would discard output that is on its way. That cuts a picture's codes short, and Linux
    // may then never wake the write that was waiting for room.
    noqiflush();
    turn_off_flow_control();
    for (const auto& [sequence, code] : common_sequences) redefine_key(sequence, code);
    for (int digit = 0; digit <= 9; ++digit)
        redefine_key(std::string("\033O") + static_cast<char>('p' + digit), keypad_zero + digit);
    redefine_key("\033[0n", status_report);
    redefine_key("\033[200~", paste_start);
    redefine_key(std::string(paste_end_sequence), paste_end);
}

std::optional<Key> Keyboard::read() {
    if (unread_.empty())
        if (auto key = read_input()) return key;
    if (unread_.empty()) return std::nullopt;
    Key oldest = std::move(unread_.front());
    unread_.pop_front();
    return oldest;
}

void Keyboard::await_answers(std::chrono::milliseconds longest) {
    const auto deadline = std::chrono::steady_clock::now() + longest;
    while (probe_.is_waiting() && !is_in_background() && !has_hung_up(STDIN_FILENO)) {
        const auto left =
            std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
        pollfd input{STDIN_FILENO, POLLIN, 0};
        if (left.count() <= 0 || poll(&input, 1, static_cast<int>(left.count())) <= 0) return;
        while (auto key = read_input()) unread_.push_back(*std::move(key));
    }
}

// It stops early at the mouse's events, which it leaves in `unread_`.
std::optional<Key> Keyboard::read_input() {
    for (const std::size_t queued = unread_.size(); unread_.size() == queued;) {
        if (paste_ && std::chrono::steady_clock::now() - last_pasted_ > longest_gap_in_paste) paste_.reset();
        if (paste_) return read_paste();
        const int least_delay = !probe_.expects_answer() ? 0
                                : probe_.has_answered()  ? remote_escape_delay_ms
                                                         : answer_escape_delay_ms;
        set_escdelay(std::max(escape_delay_ms_, least_delay));
        wint_t value = 0;
        const int kind = wget_wch(stdscr, &value);
        if (kind == ERR) {
            if (!stalled_) stalled_ = std::chrono::steady_clock::now();
            break;
        }
        drop_stalled_sequence();
        if (kind == KEY_CODE_YES) sequence_.clear();
        if (auto key = kind == KEY_CODE_YES ? special_key(static_cast<int>(value))
                       : sequence_.empty()  ? character_key(value)
                                            : continue_sequence(value))
            return key;
    }
    return std::nullopt;
}

std::optional<Key> Keyboard::character_key(char32_t character) {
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

// The letters of a sequence that curses does not know must not act as commands.
std::optional<Key> Keyboard::after_escape() {
    wint_t next = 0;
    const int kind = wget_wch(stdscr, &next);
    if (kind == OK && (next == '[' || next == 'O' || (next == '_' && probe_.is_waiting()))) {
        sequence_ = static_cast<char>(next);
        return std::nullopt;
    }
    if (kind == OK) unget_wch(static_cast<wchar_t>(next));
    if (kind == KEY_CODE_YES) ungetch(static_cast<int>(next));
    return Key{Code::escape};
}

void Keyboard::drop_stalled_sequence() {
    const auto stalled = std::exchange(stalled_, std::nullopt);
    const auto longest = probe_.is_waiting() ? longest_gap_in_answer : longest_gap_in_sequence;
    if (stalled && std::chrono::steady_clock::now() - *stalled > longest) sequence_.clear();
}

// kitty's answer is a string that ends with ESC and a backslash. Any other sequence ends with a letter.
std::optional<Key> Keyboard::continue_sequence(char32_t character) {
    const bool is_string = sequence_.front() == '_';
    if (is_string && character == escape_byte) return std::nullopt;
    if (character < ' ' || character > '~' || (sequence_ == "_" && character != 'G')) {
        sequence_.clear();
        return character_key(character);
    }
    const bool ends = is_string ? character == '\\' : character >= '@';
    if (!(is_string && ends) && sequence_.size() < longest_sequence)
        sequence_ += static_cast<char>(character);
    if (!ends) return std::nullopt;

    const std::string whole = std::exchange(sequence_, {});
    if (whole.starts_with("[<")) return sgr_mouse_key(whole);
    if (whole == "[0n") ++status_reports_;
    probe_.take(whole);
    return std::nullopt;
}

// Takes what has come of a paste, which may arrive in many parts. One past the limit is cut just beyond it.
std::optional<Key> Keyboard::read_paste() {
    for (int code = 0; (code = wgetch(stdscr)) != ERR;) {
        last_pasted_ = std::chrono::steady_clock::now();
        if (code > UCHAR_MAX) {
            if (code != paste_end) continue;
            paste_->append(paste_end_sequence);
        } else if (paste_->size() <= limits::file_bytes) {
            *paste_ += static_cast<char>(code);
        }
        if (!paste_->ends_with(paste_end_sequence)) continue;
        paste_->resize(paste_->size() - paste_end_sequence.size());
        return Key::paste(with_line_feeds(*std::exchange(paste_, std::nullopt)));
    }
    return std::nullopt;
}

std::optional<Key> Keyboard::special_key(int code) {
    if (code == status_report) ++status_reports_;
    if (code == paste_start) {
        paste_.emplace();
        last_pasted_ = std::chrono::steady_clock::now();
    }
    // Events that came together, as the press and release of a tap do, are announced once and given newest
    // first.
    const auto older = std::ssize(unread_);
    for (MEVENT event{}; code == KEY_MOUSE && getmouse(&event) == OK;)
        if (const auto key = mouse_key(event)) unread_.insert(unread_.begin() + older, *key);
    if (code >= keypad_zero && code <= keypad_zero + 9) return Key::typed(U'0' + (code - keypad_zero));
    for (const auto& [curses_code, our_code] : special_keys)
        if (code == curses_code) return Key{our_code};
    return std::nullopt;
}

}  // namespace qiguan::tui
