// Reading files within the limits, and writing them so that a crash leaves the old or the new, never half.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/limits.h"
#include "core/base/result.h"
#include "core/os/descriptor.h"

namespace qiguan {

// $XDG_DATA_HOME/qiguan and $XDG_CONFIG_HOME/qiguan. They may not exist yet.
std::string data_folder();
std::string config_folder();

// Turns a leading "~/" into the home folder, as a shell would have.
std::string expand_home(std::string_view path);

// What an errno value means.
Message system_error(int number);

// Whether the other end of a terminal or a pipe has gone.
bool has_hung_up(int descriptor);

// "-" is standard input. A file over the limit is refused.
Result<std::string> read_file(const std::string& path, std::size_t limit = limits::file_bytes);
// A file that the program keeps and the player may edit, in UTF-8. A missing one is empty.
Result<std::string> read_own_text(const std::string& path);
// At most the first `count` bytes.
Result<std::string> read_start(const std::string& path, std::size_t count);

// Makes the folder and those above it, for this user alone.
Result<void> make_folder(const std::string& path);

// Whether the path is "-", or names a terminal, a pipe or a device.
bool is_stream(const std::string& path);
// Replaces the file, or leaves it as it was. "-" is standard output.
Result<void> write_file(const std::string& path, std::string_view bytes);

enum class Existing : std::uint8_t {
    replace,
    replace_own,  // the caller holds its lock, so nobody else writes it
    refuse,
};

// Writes a temporary file, syncs it and renames it. The new file is locked before it has its name, and
// stays locked for as long as the descriptor is kept.
Result<Descriptor> write_locked(const std::string& path, std::string_view bytes, Existing existing);
// Takes the lock of an existing file, or says who has it.
Result<Descriptor> lock_file(const std::string& path);

}  // namespace qiguan
