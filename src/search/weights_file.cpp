#include "search/weights_file.h"

#include <filesystem>
#include <system_error>

#include "core/base/text.h"
#include "core/os/files.h"

namespace qiguan::search {

Result<std::string> read_weights_path(std::string_view typed) {
    if (typed.empty()) return std::string();
    std::error_code error;
    std::string path = std::filesystem::absolute(expand_home(typed), error).string();
    // Reject pipes: one could block for ever, and each new engine reads the file again.
    if (std::filesystem::exists(path, error) && !std::filesystem::is_regular_file(path, error))
        return refuse_weights(path, msg("This is not a file."));
    const auto start = read_start(path, 1);
    if (!start) return start.failure();
    return path;
}

Result<std::string> read_weights_file(const std::string& path, const Unpacking& go_on) {
    auto bytes = read_file(path, limits::weights_bytes);
    if (!bytes || !is_gzip(*bytes)) return bytes;
    auto unpacked = gunzip(*bytes, limits::weights_bytes, go_on);
    if (!unpacked) return refuse_weights(path, unpacked.error());
    return unpacked;
}

Failure refuse_weights(const std::string& path, const Message& reason) {
    // Without its folder, so that the reason too fits on a status line.
    return fail("{0}: {1}", printable(std::filesystem::path(path).filename().string()), reason);
}

}  // namespace qiguan::search
