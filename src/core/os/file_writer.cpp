#include "core/os/file_writer.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <climits>
#include <cstdio>
#include <filesystem>
#include <system_error>
#include <thread>
#include <utility>

#include "core/base/text.h"
#include "core/os/files.h"

namespace qiguan {
namespace {

namespace fs = std::filesystem;

constexpr mode_t owner_only = S_IRUSR | S_IWUSR;

// Where a path leads.
struct Destination {
    fs::path file;               // need not exist
    bool is_descriptor = false;  // an entry of /proc/PID/fd, whose target must not be replaced
};

// The links are followed one by one, because the last may dangle or be a descriptor.
Result<Destination> follow_links(const std::string& path) {
    constexpr int most_links = 40;
    std::error_code error;
    fs::path file = fs::absolute(path, error);
    for (int links = 0; !error && links <= most_links; ++links) {
        const fs::path folder = fs::canonical(file.parent_path(), error);
        if (error) break;
        file = folder / file.filename();
        if (folder.string().starts_with("/proc/") && folder.filename() == "fd")
            return Destination{file, true};
        if (std::error_code missing; !fs::is_symlink(file, missing)) return Destination{file};
        file = folder / fs::read_symlink(file, error);
    }
    return cannot_write(path, error ? error.value() : ELOOP);
}

bool write_all(const Descriptor& file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(file.get(), bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes.remove_prefix(written);
    }
    return true;
}

// This process's own descriptor is shared, so that the shell's next write goes after this one.
Descriptor open_stream(const std::string& path) {
    if (path == "-") return Descriptor(dup(STDOUT_FILENO));
    if (const auto to = follow_links(path);
        to && to->file.string().starts_with(fmt::format("/proc/{}/", getpid())))
        return Descriptor(dup(parse_int(to->file.filename().string()).value_or(-1)));
    return Descriptor(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
}

// A complete and synced copy of the new bytes beside the file, which is removed unless it takes the file's
// name.
class Draft {
public:
    // The lock's holder always uses the same name, so the next write removes what a kill left behind.
    Draft(fs::path file, bool holds_lock) : file_(std::move(file)) {
        constexpr std::size_t longest_plain_name = 200;
        std::string name = file_.filename();
        if (name.size() > longest_plain_name) name = fmt::format("{:x}", std::hash<std::string>()(name));
        path_ = file_.parent_path() /
                fmt::format(".{}{}.tmp", name, holds_lock ? "" : fmt::format(".{}", getpid()));
        unlink(path_.c_str());
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        if (!path_.empty()) unlink(path_.c_str());
    }

    // Where nothing can be locked, a second copy cannot take the lock either, and so stays away.
    bool write(std::string_view bytes, mode_t mode) {
        descriptor = Descriptor(open(path_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode));
        if (descriptor) flock(descriptor.get(), LOCK_EX | LOCK_NB);
        return descriptor && write_all(descriptor, bytes) && fsync(descriptor.get()) == 0;
    }

    bool take_name(bool replace) {
        if (replace ? std::rename(path_.c_str(), file_.c_str()) != 0 : !take_free_name()) return false;
        path_.clear();
        if (const Descriptor folder{open(file_.parent_path().c_str(), O_RDONLY | O_CLOEXEC)})
            fsync(folder.get());
        return true;
    }

    Descriptor descriptor;

private:
    // NFS lacks RENAME_NOREPLACE, and some other file systems lack hard links too.
    bool take_free_name() const {
        if (renameat2(AT_FDCWD, path_.c_str(), AT_FDCWD, file_.c_str(), RENAME_NOREPLACE) == 0) return true;
        if (errno != EEXIST && link(path_.c_str(), file_.c_str()) == 0) return unlink(path_.c_str()) == 0;
        if (access(file_.c_str(), F_OK) != 0) return std::rename(path_.c_str(), file_.c_str()) == 0;
        errno = EEXIST;
        return false;
    }

    fs::path file_;
    fs::path path_;
};

// Room is reserved first, so that a full disk leaves the old bytes alone.
bool overwrite(const fs::path& path, std::string_view bytes, mode_t mode) {
    const Descriptor file(open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!file) return false;
    fchmod(file.get(), mode);
    if (!bytes.empty() && fallocate(file.get(), FALLOC_FL_KEEP_SIZE, 0, std::ssize(bytes)) != 0 &&
        errno != EOPNOTSUPP)
        return false;
    return write_all(file, bytes) && ftruncate(file.get(), std::ssize(bytes)) == 0 && fsync(file.get()) == 0;
}

enum class Existing : std::uint8_t { replace, replace_own, refuse };

// Returns the lock of the new file, or no descriptor if the old file was written in place.
Result<Descriptor> write_regular(const std::string& path, std::string_view bytes, Access access,
                                 Existing existing) {
    if (is_stream(path)) return fail("Cannot write {0}: it is not a file.", printable(path));
    const auto to = follow_links(path);
    if (!to) return to.failure();
    struct stat old {};
    const bool exists = stat(to->file.c_str(), &old) == 0;
    if (exists && existing == Existing::refuse) return cannot_write(path, EEXIST);
    if (exists && faccessat(AT_FDCWD, to->file.c_str(), W_OK, AT_EACCESS) != 0) return cannot_write(path);

    Draft draft(to->file, existing == Existing::replace_own);
    if (!draft.write(bytes, exists || access == Access::secret ? owner_only : DEFFILEMODE))
        return cannot_write(path);
    const mode_t mode = old.st_mode & (access == Access::secret ? S_IRWXU : ACCESSPERMS);
    // A rename would part the file from its other names or from its owner. It is then written in place,
    // while the draft stands by in case of a crash.
    bool in_place = exists && old.st_nlink > 1;
    if (exists) {
        in_place |= fchown(draft.descriptor.get(), old.st_uid, old.st_gid) != 0 && old.st_uid != geteuid();
        fchmod(draft.descriptor.get(), mode);
    }
    if (!in_place && draft.take_name(existing != Existing::refuse)) return std::move(draft.descriptor);
    const bool is_mount_point = !in_place && errno == EBUSY;
    if ((in_place || is_mount_point) && overwrite(to->file, bytes, mode)) return Descriptor();
    return cannot_write(path);
}

// Zero, or else an errno value. EWOULDBLOCK means that another copy has the lock.
int try_to_lock(const std::string& path, const Descriptor& file, int operation) {
    if (flock(file.get(), operation | LOCK_NB) != 0) return errno;
    // The holder may have renamed a new file into place between the open and the lock.
    return names_file(path, file) ? 0 : EWOULDBLOCK;
}

Failure cannot_lock(const std::string& path, int number) {
    if (number == EWOULDBLOCK) return fail("{0} is in use by another running qiguan.", printable(path));
    return fail("Cannot lock {0}: {1}.", printable(path), system_error(number));
}

// Where the file system has no locks, an update goes ahead without one: it could otherwise never be made.
Result<Descriptor> wait_for_lock(const std::string& path) {
    constexpr int most_tries = 2000;
    constexpr std::chrono::milliseconds pause{5};
    for (int tries = 0; tries < most_tries; ++tries) {
        Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NONBLOCK, owner_only));
        if (!file) return cannot_write(path);
        if (try_to_lock(path, file, LOCK_EX) != EWOULDBLOCK) return file;
        std::this_thread::sleep_for(pause);
    }
    return cannot_lock(path, EWOULDBLOCK);
}

}  // namespace

bool is_stream(const std::string& path) {
    struct stat status {};
    if (path == "-" || (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode))) return true;
    const auto to = follow_links(path);
    return to && to->is_descriptor;
}

Result<void> write_file(const std::string& path, std::string_view bytes, Access access) {
    if (is_stream(path)) {
        const Descriptor stream = open_stream(path);
        if (!stream || !write_all(stream, bytes)) return cannot_write(path);
        return {};
    }
    const auto written = write_regular(path, bytes, access, Existing::replace);
    return written ? Result<void>() : written.failure();
}

Result<void> update_file(const std::string& path,
                         const std::function<Result<std::string>(const std::string&)>& edit) {
    if (auto made = make_folder(fs::path(path).parent_path()); !made) return made;
    auto lock = wait_for_lock(path);
    const auto old = lock ? read_file(path) : lock.failure();
    const auto edited = old ? edit(*old) : old.failure();
    if (!edited) return edited.failure();
    return *edited == *old ? Result<void>() : replace_locked(path, *edited, Access::secret, *lock);
}

std::string with_suffix(const std::string& path, std::string_view suffix) {
    const std::size_t name_start = path.rfind('/') + 1;
    std::size_t length = std::min(path.size(), name_start + NAME_MAX - suffix.size());
    while (length < path.size() && length > name_start && (path[length] & 0xc0) == 0x80) --length;
    return path.substr(0, length).append(suffix);
}

Result<Descriptor> create_locked(const std::string& path, std::string_view bytes, Access access) {
    return write_regular(path, bytes, access, Existing::refuse);
}

// On NFS an exclusive lock needs a file that is open for writing.
Result<Descriptor> lock_file(const std::string& path) {
    Descriptor file(open(path.c_str(), O_RDWR | O_CLOEXEC | O_NONBLOCK));
    if (!file) return cannot_write(path);
    if (const int error = try_to_lock(path, file, LOCK_EX)) return cannot_lock(path, error);
    return file;
}

Result<Descriptor> lock_against_writers(const std::string& path) {
    Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (!file) return cannot_read(path);
    if (const int error = try_to_lock(path, file, LOCK_SH); error != 0 && error != ENOLCK)
        return cannot_lock(path, error);
    return file;
}

Result<void> replace_locked(const std::string& path, std::string_view bytes, Access access,
                            Descriptor& lock) {
    auto written = write_regular(path, bytes, access, Existing::replace_own);
    if (!written) return written.failure();
    if (*written) lock = *std::move(written);
    return {};
}

bool names_file(const std::string& path, const Descriptor& file) {
    struct stat opened {};
    struct stat named {};
    return fstat(file.get(), &opened) == 0 && stat(path.c_str(), &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

}  // namespace qiguan
