#include "net/club/line_socket.h"

#include <sys/socket.h>

#include <array>
#include <cerrno>

#include "core/base/limits.h"

namespace qiguan::club {
namespace {

bool may_try_again() {
    return errno == EAGAIN || errno == EINTR;
}

}  // namespace

bool LineSocket::receive() {
    std::array<char, limits::wire_line_bytes> buffer;
    const ssize_t count = recv(descriptor(), buffer.data(), buffer.size(), 0);
    if (count > 0) input_.append(buffer.data(), count);
    return count > 0 || (count < 0 && may_try_again());
}

std::optional<std::string> LineSocket::next_line() {
    const std::size_t end = input_.find('\n');
    if (end == std::string::npos) return std::nullopt;
    std::string line = input_.substr(0, end);
    input_.erase(0, end + 1);
    return line;
}

bool LineSocket::flush() {
    if (output_.empty()) return true;
    const ssize_t count = send(descriptor(), output_.data(), output_.size(), MSG_NOSIGNAL);
    if (count <= 0) return may_try_again();
    in_mid_line_ = output_[count - 1] != '\n';
    output_.erase(0, count);
    // A thousand members would otherwise each keep the room that their longest list took.
    if (output_.empty() && output_.capacity() > limits::wire_line_bytes) output_.shrink_to_fit();
    return true;
}

void LineSocket::drop_unsent() {
    output_.erase(in_mid_line_ ? output_.find('\n') + 1 : 0);
    output_.shrink_to_fit();
}

}  // namespace qiguan::club
