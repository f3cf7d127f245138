#include "tests/e2e/terminal.h"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <utmp.h>
#include <vterm.h>

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>
#include <utility>

#include "core/base/text.h"

namespace qiguan::testing {
namespace {

static_assert(static_cast<int>(Keystroke::enter) == VTERM_KEY_ENTER);
static_assert(static_cast<int>(Keystroke::right) == VTERM_KEY_RIGHT);

winsize as_winsize(Window window) {
    constexpr int cell_width = 10;
    constexpr int cell_height = 22;
    const auto field = [](int number) { return static_cast<unsigned short>(number); };
    return {field(window.rows), field(window.columns), field(window.columns * cell_width),
            field(window.rows * cell_height)};
}

// libvterm garbles a character that arrives in two parts, so the first part has to wait. So has an ESC,
// which may begin a picture.
std::string_view whole_characters(std::string_view bytes) {
    if (bytes.ends_with('\033')) return bytes.substr(0, bytes.size() - 1);
    for (std::size_t back = 1; back <= std::min<std::size_t>(3, bytes.size()); ++back) {
        const auto length = std::countl_one(static_cast<unsigned char>(bytes[bytes.size() - back]));
        if (length != 1) return bytes.substr(0, bytes.size() - (std::cmp_greater(length, back) ? back : 0));
    }
    return bytes;
}

}  // namespace

Terminal::Pty::Pty(Window window) {
    const winsize size = as_winsize(window);
    std::array<int, 2> ends{};
    if (openpty(ends.data(), &ends[1], nullptr, nullptr, &size) != 0)
        throw std::runtime_error("cannot open a pseudo-terminal");
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    master = Descriptor(ends[0]);
    slave = Descriptor(ends[1]);
    tcgetattr(slave.get(), &initial_modes);
}

Terminal::Terminal(const Command& command, Window window)
    : window_(window),
      pty_(window),
      emulator_(vterm_new(1, 1), vterm_free),
      process_(command, [this] { login_tty(pty_.slave.get()); }) {
    vterm_set_utf8(emulator_.get(), 1);
    resize(window);
    watch_modes();
}

void Terminal::watch_modes() {
    static const VTermScreenCallbacks callbacks{
        .settermprop =
            [](VTermProp property, VTermValue* value, void* user) {
                auto& modes = *static_cast<Modes*>(user);
                if (property == VTERM_PROP_ALTSCREEN) modes.alternate_screen = value->boolean != 0;
                if (property == VTERM_PROP_CURSORVISIBLE) modes.cursor_visible = value->boolean != 0;
                if (property == VTERM_PROP_MOUSE) modes.mouse = value->number != VTERM_PROP_MOUSE_NONE;
                return 1;
            },
        .bell = [](void* user) { return ++static_cast<Modes*>(user)->bells; },
    };
    VTermScreen* screen = vterm_obtain_screen(emulator_.get());
    vterm_screen_set_callbacks(screen, &callbacks, &modes_);
    vterm_screen_enable_altscreen(screen, 1);
    vterm_screen_reset(screen, 1);
}

void Terminal::type(std::string_view bytes) const {
    if (write(pty_.master.get(), bytes.data(), bytes.size()) != std::ssize(bytes))
        throw std::runtime_error("cannot type");
}

void Terminal::send_replies() {
    std::array<char, 256> reply{};
    while (const std::size_t size = vterm_output_read(emulator_.get(), reply.data(), reply.size())) {
        std::string text(reply.data(), size);
        if (const auto at = text.find("\033[?1;2c");
            at != std::string::npos && window_.drawing == Drawing::sixel)
            text.replace(at, 7, "\033[?62;4c");
        if (window_.drawing != Drawing::silent) type(text);
    }
}

void Terminal::take_kitty_command(std::string_view command) {
    const std::size_t at = command.find(",i=");
    const std::string id(at == std::string_view::npos ? ""
                                                      : command.substr(at, command.find(',', at + 1) - at));
    if (command.starts_with("i=31,")) type("\033_Gi=31;OK\033\\");
    if (command.starts_with("a=T")) images_.insert(id);
    if (command.starts_with("a=d")) images_.erase(id);
}

// libvterm would print some of them as text.
std::string Terminal::without_pictures(std::string_view bytes) {
    std::string text;
    for (const char byte : bytes) {
        (picture_.empty() ? text : picture_) += byte;
        if (text.ends_with("\033_") || text.ends_with("\033P")) {
            picture_ = text.substr(text.size() - 2);
            text.resize(text.size() - 2);
        }
        if (!picture_.ends_with("\033\\")) continue;
        if (window_.drawing == Drawing::kitty) take_kitty_command(std::string_view(picture_).substr(3));
        picture_.clear();
    }
    return text;
}

void Terminal::press(Keystroke key, int times) {
    for (int count = 0; count < times; ++count)
        vterm_keyboard_key(emulator_.get(), static_cast<VTermKey>(key), VTERM_MOD_NONE);
    send_replies();
}

void Terminal::click(Spot spot) {
    vterm_mouse_move(emulator_.get(), spot.row, spot.column, VTERM_MOD_NONE);
    for (const bool pressed : {true, false}) vterm_mouse_button(emulator_.get(), 1, pressed, VTERM_MOD_NONE);
    send_replies();
}

void Terminal::paste(std::string_view text) {
    vterm_keyboard_start_paste(emulator_.get());
    send_replies();
    type(text);
    vterm_keyboard_end_paste(emulator_.get());
    send_replies();
}

void Terminal::resize(Window window) {
    window_ = window;
    // libvterm writes out of bounds when a wide character meets a tiny screen.
    vterm_set_size(emulator_.get(), std::max(window.rows, 2), std::max(window.columns, 4));
    const winsize size = as_winsize(window);
    ioctl(pty_.master.get(), TIOCSWINSZ, &size);
}

void Terminal::hang_up() {
    pty_.master = Descriptor();
}

bool Terminal::take_output(std::chrono::milliseconds timeout) {
    pollfd waiting{pty_.master.get(), POLLIN, 0};
    if (poll(&waiting, 1, static_cast<int>(timeout.count())) <= 0) return false;
    std::array<char, 1 << 16> buffer;
    const ssize_t size = read(pty_.master.get(), buffer.data(), buffer.size());
    if (size <= 0) return false;
    received_.append(buffer.data(), size);
    const std::string_view whole = whole_characters(std::string_view(received_).substr(emulated_));
    emulated_ += whole.size();
    std::string fresh = without_pictures(whole);
    // To libvterm a stone is always narrow, so a Hanzi of as many bytes stands in for a wide one.
    for (std::size_t at = 0; window_.wide_stones && (at = fresh.find("●", at)) != std::string::npos;)
        fresh.replace(at, 3, "口");
    vterm_input_write(emulator_.get(), fresh.data(), fresh.size());
    send_replies();
    return true;
}

void Terminal::wait_until(const std::string& what, const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + test_timeout;
    while (!condition()) {
        const bool exited = process_.exit_status().has_value();
        const bool heard_more = take_output(std::chrono::milliseconds(10));
        if (exited && !heard_more && !condition())
            throw std::runtime_error("exit status " + std::to_string(*process_.exit_status()) +
                                     " while waiting for " + what + ", with this screen:\n" + screen());
        if (std::chrono::steady_clock::now() > deadline)
            throw std::runtime_error("gave up waiting for " + what + ", with this screen:\n" + screen());
    }
}

void Terminal::wait_for(const std::string& text) {
    wait_until('"' + text + '"', [&] { return shows(text); });
}

void Terminal::wait_for_no(const std::string& text) {
    wait_until('"' + text + "\" to go", [&] { return !shows(text); });
}

int Terminal::wait_for_exit() {
    wait_until("the exit", [this] { return process_.exit_status().has_value(); });
    wait_for_quiet(std::chrono::milliseconds(0));
    return *process_.exit_status();
}

void Terminal::wait_for_quiet(std::chrono::milliseconds gap) {
    while (take_output(gap)) continue;
}

std::string Terminal::cell_text(Spot spot) const {
    constexpr std::uint32_t second_half = UINT32_MAX;
    VTermScreenCell cell{};
    vterm_screen_get_cell(vterm_obtain_screen(emulator_.get()), {spot.row, spot.column}, &cell);
    if (cell.chars[0] == second_half) return "";
    return cell.chars[0] == 0 ? " " : to_utf8(std::u32string(1, cell.chars[0]));
}

std::string Terminal::row(int number) const {
    std::string text;
    for (int column = 0; column < window_.columns; ++column) text += cell_text({column, number});
    return text.erase(text.find_last_not_of(' ') + 1);
}

std::string Terminal::screen() const {
    std::string text;
    for (int number = 0; number < window_.rows; ++number) text += row(number) + '\n';
    return text;
}

std::optional<Spot> Terminal::find(const std::string& text) const {
    for (int number = 0; number < window_.rows; ++number) {
        const std::size_t at = row(number).find(text);
        if (at == std::string::npos) continue;
        Spot spot{0, number};
        for (std::size_t passed = 0; (passed += cell_text(spot).size()) <= at;) ++spot.column;
        return spot;
    }
    return std::nullopt;
}

std::string Terminal::unrestored_modes() const {
    termios now{};
    tcgetattr(pty_.master.get(), &now);
    const termios& before = pty_.initial_modes;
    Words faults;
    if (now.c_lflag != before.c_lflag) faults.emplace_back("echo or line editing is off");
    if (now.c_iflag != before.c_iflag || now.c_oflag != before.c_oflag)
        faults.emplace_back("line ends are not translated");
    if (modes_.alternate_screen) faults.emplace_back("the alternate screen is on");
    if (!modes_.cursor_visible) faults.emplace_back("the cursor is hidden");
    if (const auto mode = received_.rfind("\033[?2004");
        mode != std::string::npos && received_[mode + 7] == 'h')
        faults.emplace_back("pastes are marked");
    if (!images_.empty()) faults.emplace_back("images are left");
    if (modes_.mouse) faults.emplace_back("the mouse is reported");
    return join(faults, ", ");
}

}  // namespace qiguan::testing
