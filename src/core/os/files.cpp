#include "core/os/files.h"

#include <fcntl.h>
#include <poll.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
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
    return (chosen && *chosen ? std::string(chosen) : home_folder() + fallback) + "/qiguan";
}

Failure cannot_read(const std::string& path, int number = errno) {
    return fail("Cannot read {0}: {1}.", printable(path), system_error(number));
}

Failure cannot_write(const std::string& path, int number = errno) {
    return fail("Cannot write {0}: {1}.", printable(path), system_error(number));
}

bool write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes.remove_prefix(written);
    }
    return true;
}

bool rename_file(const fs::path& from, const fs::path& to, Existing existing) {
    if (existing == Existing::refuse) {
        if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return true;
        // Some file systems lack RENAME_NOREPLACE, so check for the file first instead.
        if (errno == EEXIST || access(to.c_str(), F_OK) == 0) {
            errno = EEXIST;
            return false;
        }
    }
    return std::rename(from.c_str(), to.c_str()) == 0;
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
        case EEXIST: return msg("it exists already");
        default: return Message::verbatim(std::strerror(number));
    }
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

Result<Descriptor> write_locked(const std::string& path, std::string_view bytes, Existing existing) {
    std::error_code error;
    const fs::path target = fs::weakly_canonical(fs::absolute(path, error), error);  // through symbolic links
    if (error) return cannot_write(path, error.value());
    struct stat old {};
    const bool exists = stat(target.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) return fail("Cannot write {0}: it is not a file.", printable(path));
    if (exists && access(target.c_str(), W_OK) != 0) return cannot_write(path);

    // The lock's holder always uses the same temporary name, so the next write removes what a kill left
    // behind.
    const std::string writer = existing == Existing::replace_own ? "" : "." + std::to_string(getpid());
    const fs::path temporary = target.parent_path() / ("." + target.filename().string() + writer + ".tmp");
    unlink(temporary.c_str());
    Descriptor file(open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE));
    if (!file) return cannot_write(path);
    if (exists) fchmod(file.get(), old.st_mode & ACCESSPERMS);
    flock(file.get(), LOCK_EX | LOCK_NB);
    if (!write_all(file.get(), bytes) || fsync(file.get()) != 0 ||
        !rename_file(temporary, target, existing)) {
        const int cause = errno;
        unlink(temporary.c_str());
        return cannot_write(path, cause);
    }
    if (const Descriptor folder{open(target.parent_path().c_str(), O_RDONLY | O_CLOEXEC)})
        fsync(folder.get());
    return file;
}

bool is_stream(const std::string& path) {
    struct stat status {};
    return path == "-" || (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode));
}

Result<void> write_file(const std::string& path, std::string_view bytes) {
    if (is_stream(path)) {
        const Descriptor device(path == "-" ? dup(STDOUT_FILENO) : open(path.c_str(), O_WRONLY | O_CLOEXEC));
        if (!device || !write_all(device.get(), bytes)) return cannot_write(path);
        return {};
    }
    const auto written = write_locked(path, bytes, Existing::replace);
    if (!written) return written.failure();
    return {};
}

Result<Descriptor> lock_file(const std::string& path) {
    const Failure in_use = fail("{0} is in use by another running qiguan.", printable(path));
    Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (!file) return cannot_read(path);
    if (flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return in_use;
    // The holder may have renamed a new file into place between the open and the lock.
    struct stat locked {};
    struct stat named {};
    if (fstat(file.get(), &locked) != 0 || stat(path.c_str(), &named) != 0) return cannot_read(path);
    if (locked.st_ino != named.st_ino) return in_use;
    return file;
}

}  // namespace qiguan
