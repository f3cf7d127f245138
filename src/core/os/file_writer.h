// Writing files so that a crash leaves the old or the new, and the locks that keep two running copies apart.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "core/base/result.h"
#include "core/os/descriptor.h"

namespace qiguan {

enum class Access : std::uint8_t {
    usual,   // what the file had, or for a new one what the umask allows
    secret,  // its owner's alone
};

// Whether the path is "-", an open descriptor such as /dev/stdout, a terminal, a pipe or a device.
bool is_stream(const std::string& path);
// Replaces the file, or leaves it as it was. Links to it stay links. A stream is written to where it stands,
// and "-" is standard output.
Result<void> write_file(const std::string& path, std::string_view bytes, Access access = Access::usual);
// Rewrites a small private file that several running copies change, one at a time. A missing file is empty,
// and its folder is made.
Result<void> update_file(const std::string& path,
                         const std::function<Result<std::string>(const std::string&)>& edit);
// The path with a suffix, and with its name cut short if it would be too long.
std::string with_suffix(const std::string& path, std::string_view suffix);

// A lock lasts for as long as its descriptor is kept.

// Makes a file that does not exist yet. It is locked before it has its name.
Result<Descriptor> create_locked(const std::string& path, std::string_view bytes, Access access);
// Takes the lock of an existing file that may be written, or says why it cannot.
Result<Descriptor> lock_file(const std::string& path);
// Keeps other copies from taking the lock. The file need not be writable.
Result<Descriptor> lock_against_writers(const std::string& path);
// Replaces a file whose lock the caller holds, and moves the lock to the new one.
Result<void> replace_locked(const std::string& path, std::string_view bytes, Access access, Descriptor& lock);
// Whether the path still leads to the open file.
bool names_file(const std::string& path, const Descriptor& file);

}  // namespace qiguan
