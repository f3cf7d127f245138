#include "tests/support/testing.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

#include "core/base/text.h"
#include "tests/support/public_data.h"

namespace qiguan::testing {

std::optional<std::string> data_path(std::string_view relative) {
    const auto path = std::filesystem::path(public_data()) / relative;
    if (std::filesystem::exists(path)) return path.string();
    std::cout << "SKIPPED: " << Catch::getResultCapture().getCurrentTestName() << " (no " << path << ")\n";
    return std::nullopt;
}

std::string contents_of(const std::string& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) FAIL("cannot read " << path);
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

std::vector<std::string> files_under(const std::string& folder) {
    std::vector<std::string> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
        if (entry.is_regular_file()) paths.push_back(entry.path().string());
    std::ranges::sort(paths);
    return paths;
}

std::vector<std::string_view> all_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    for (const std::string_view line : Lines(text)) lines.push_back(line);
    return lines;
}

std::vector<std::vector<std::string>> table_rows(const std::string& path) {
    const std::string text = contents_of(path);
    std::vector<std::vector<std::string>> rows;
    for (const std::string_view line : Lines(text)) {
        const auto fields = split(line, '\t');
        if (!line.empty()) rows.emplace_back(fields.begin(), fields.end());
    }
    if (!rows.empty()) rows.erase(rows.begin());
    return rows;
}

}  // namespace qiguan::testing
