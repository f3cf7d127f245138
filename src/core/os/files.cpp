#include "core/os/files.h"

#include <fcntl.h>
#include <poll.h>
#include <pwd.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <system_error>

#include "core/base/encoding.h"
#include "core/base/text.h"

namespace qiguan {
namespace {

namespace fs = std::filesystem;

std::string home_folder() {
    if (const char* home = std::getenv("HOME"); home && *home) return home;
    const passwd* user = getpwuid(getuid());
    return user ? user->pw_dir : "/";
}

std::string xdg_folder(const char* variable, const char* fallback) {
    const char* chosen = std::getenv(variable);
    // The XDG specification says to ignore a relative path.
    return (chosen && *chosen == '/' ? std::string(chosen) : home_folder() + fallback) + "/qiguan";
}

}  // namespace

std::string data_folder() {
    return xdg_folder("XDG_DATA_HOME", "/.local/share");
}

std::string config_folder() {
    return xdg_folder("XDG_CONFIG_HOME", "/.config");
}

std::string expand_home(std::string_view path) {
    return path == "~" || path.starts_with("~/") ? home_folder().append(path.substr(1)) : std::string(path);
}

Message system_error(int number) {
    switch (number) {
        case ENOENT: return msg("there is no such file or folder");
        case EACCES:
        case EPERM: return msg("permission is denied");
        case ENOSPC: return msg("the disk is full");
        case EDQUOT: return msg("the disk quota is used up");
        case EROFS: return msg("the disk is read-only");
        case EISDIR: return msg("it is a folder");
        case ENOTDIR: return msg("a part of its path is not a folder");
        case ENOLCK: return msg("this file system cannot lock files");
        case ENAMETOOLONG: return msg("its name is too long");
        case EEXIST: return msg("it exists already");
        default: return Message::verbatim(std::strerror(number));
    }
}

Failure cannot_read(const std::string& path, int number) {
    return fail("Cannot read {0}: {1}.", printable(path), system_error(number));
}

Failure cannot_write(const std::string& path, int number) {
    return fail("Cannot write {0}: {1}.", printable(path), system_error(number));
}

bool has_hung_up(int descriptor) {
    pollfd polled{descriptor, POLLIN, 0};
    return poll(&polled, 1, 0) > 0 && (polled.revents & (POLLHUP | POLLERR | POLLNVAL)) != 0;
}

Result<std::string> read_start(const std::string& path, std::size_t count) {
    const Descriptor file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file) return cannot_read(path);
    std::string bytes;
    std::array<char, 1 << 16> buffer;
    while (bytes.size() < count) {
        const ssize_t got = read(file.get(), buffer.data(), std::min(buffer.size(), count - bytes.size()));
        if (got == 0) break;
        if (got < 0 && errno != EINTR) return cannot_read(path);
        if (got > 0) bytes.append(buffer.data(), got);
    }
    return bytes;
}

Result<std::string> read_file(const std::string& path, std::size_t limit) {
    const Failure too_large = fail("{0} is larger than the limit of {1} MiB.", printable(path), limit >> 20);
    struct stat status {};
    if (stat(path.c_str(), &status) == 0 && static_cast<std::size_t>(status.st_size) > limit)
        return too_large;
    auto bytes = read_start(path, limit + 1);
    if (bytes && bytes->size() > limit) return too_large;
    return bytes;
}

Result<std::string> read_own_text(const std::string& path) {
    if (access(path.c_str(), F_OK) != 0) return std::string();
    const auto bytes = read_file(path);
    if (!bytes) return bytes.failure();
    return decode_text(*bytes);
}

Result<void> make_folder(const std::string& path) {
    fs::path so_far;
    for (const fs::path& part : fs::path(path)) {
        so_far /= part;
        if (mkdir(so_far.c_str(), S_IRWXU) != 0 && errno != EEXIST) return cannot_write(so_far);
    }
    return {};
}

}  // namespace qiguan
