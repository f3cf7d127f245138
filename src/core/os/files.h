// The program's folders, and reading files within the limits. It brings in file_writer.h for writing them.
#pragma once

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/limits.h"
#include "core/base/result.h"
#include "core/os/file_writer.h"

namespace qiguan {

// $XDG_DATA_HOME/qiguan and $XDG_CONFIG_HOME/qiguan. They may not exist yet.
std::string data_folder();
std::string config_folder();

// Turns a leading "~/" into the home folder, as a shell would have.
std::string expand_home(std::string_view path);

// What an errno value means.
Message system_error(int number);
Failure cannot_read(const std::string& path, int number = errno);
Failure cannot_write(const std::string& path, int number = errno);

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

}  // namespace qiguan
