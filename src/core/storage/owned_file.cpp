#include "core/storage/owned_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "core/base/text.h"
#include "core/os/files.h"

namespace qiguan {
namespace {

namespace fs = std::filesystem;

off_t size_of(const Descriptor& file) {
    struct stat facts {};
    return fstat(file.get(), &facts) == 0 ? facts.st_size : -1;
}

// Returns the path of the copy.
Result<std::string> keep_copy(const std::string& path) {
    std::string kept;
    for (int number = 1; kept.empty() || name_is_taken(kept); ++number)
        kept = with_suffix(path, ".~" + std::to_string(number) + "~");
    std::error_code error;
    fs::copy_file(path, kept, error);
    if (!error && fsync(Descriptor(open(kept.c_str(), O_RDONLY | O_CLOEXEC)).get()) == 0) return kept;
    const Failure failure = cannot_write(path, error ? error.value() : errno);
    if (error != std::errc::file_exists) unlink(kept.c_str());
    return failure;
}

}  // namespace

bool name_is_taken(const std::string& path) {
    struct stat facts {};
    return lstat(path.c_str(), &facts) == 0;
}

OwnedFile::OwnedFile(std::string path, Descriptor lock)
    : path_(std::move(path)), lock_(std::move(lock)), size_(size_of(lock_)) {}

bool OwnedFile::is_intact() const {
    return lock_ && names_file(path_, lock_) && size_of(lock_) == size_;
}

bool OwnedFile::was_replaced() const {
    std::error_code missing;
    return lock_ && fs::is_regular_file(path_, missing) && !names_file(path_, lock_);
}

Result<void> OwnedFile::write(std::string_view bytes, Access access) {
    auto written = lock_ && names_file(path_, lock_) ? replace_locked(path_, bytes, access, lock_)
                                                     : write_first(bytes, access);
    if (written) size_ = std::ssize(bytes);
    return written;
}

// An older file keeps its name until the new one is complete.
Result<void> OwnedFile::write_first(std::string_view bytes, Access access) {
    std::error_code error;
    const bool exists = !is_stream(path_) && fs::exists(path_, error);
    auto lock = exists ? lock_file(path_) : create_locked(path_, bytes, access);
    if (!lock) return lock.failure();
    if (exists) {
        const auto kept = size_of(*lock) == 0 ? std::string() : keep_copy(path_);
        if (!kept) return kept.failure();
        if (auto written = replace_locked(path_, bytes, access, *lock); !written) {
            fs::remove(*kept, error);
            return written;
        }
        if (!kept->empty()) remark_ = msg("The file that had this name is kept as {0}.", printable(*kept));
    }
    lock_ = *std::move(lock);
    return {};
}

}  // namespace qiguan
