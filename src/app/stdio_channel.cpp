#include "app/stdio_channel.h"

#include <cstdio>

#include "core/os/files.h"

namespace qiguan::app {

// What a line has beyond the limit is dropped. Once nobody reads the answers, the input counts as ended.
std::optional<std::string> StdioChannel::read_line() {
    if (std::ferror(stdout)) return std::nullopt;
    std::string line;
    int byte = 0;
    while ((byte = std::getchar()) != EOF && byte != '\n')
        if (line.size() < limits::file_bytes) line += static_cast<char>(byte);
    if (byte == EOF && line.empty()) return std::nullopt;
    if (line.ends_with('\r')) line.pop_back();
    if (line.starts_with("\xef\xbb\xbf")) line.erase(0, 3);
    return line;
}

void StdioChannel::write_line(std::string_view line) {
    const std::lock_guard lock(output_mutex_);
    std::fwrite(line.data(), 1, line.size(), stdout);
    std::putchar('\n');
    std::fflush(stdout);
}

Result<std::string> StdioChannel::read_file(std::string_view path) {
    return qiguan::read_file(std::string(path));
}

}  // namespace qiguan::app
