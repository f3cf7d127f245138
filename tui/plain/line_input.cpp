#include "tui/plain/line_input.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstddef>

#include "core/base/encoding.h"
#include "core/os/tty.h"

namespace qiguan::tui {
namespace {

// Input that never ends a line is cut into lines this long, so that it cannot fill the memory.
constexpr std::size_t longest_input_line = 1 << 16;

}  // namespace

LineInput::LineInput(EventLoop& loop) : loop_(loop), is_terminal_(isatty(STDIN_FILENO) != 0) {}

std::optional<std::string> LineInput::next() {
    const std::size_t end = pending_.find_first_of("\r\n");
    if (end == std::string::npos && pending_.size() < longest_input_line && (!ended_ || pending_.empty())) {
        if (!ended_ && !readable_) readable_ = loop_.when_readable(STDIN_FILENO, [this] { read_more(); });
        return std::nullopt;
    }
    std::string line = decode_text(pending_.substr(0, end));
    pending_.erase(0, end == std::string::npos ? end : end + 1);
    return line;
}

std::optional<std::string> LineInput::wait() {
    std::optional<std::string> line;
    loop_.run_until([&] { return (line = next()) || ended(); });
    return line;
}

void LineInput::read_more() {
    readable_.reset();
    // Stopped here and not inside the read, it hears the signal of a `kill`.
    if (is_in_background()) {
        std::raise(SIGSTOP);
        return;
    }
    std::array<char, 4096> buffer{};
    const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size());
    if (count > 0) {
        pending_.append(buffer.data(), count);
        last_heard_ = std::chrono::steady_clock::now();
    }
    ended_ = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
}

}  // namespace qiguan::tui
