// Makes the built-in opening statistics and books. See docs/dev/openings.md.
#include <fmt/format.h>

#include <cstdio>
#include <span>
#include <string>
#include <vector>

#include "app/train/check_book.h"
#include "app/train/count_openings.h"
#include "core/base/text.h"
#include "core/os/files.h"
#include "games/catalog.h"
#include "search/gzip.h"

namespace qiguan::app {
namespace {

Failure openings_usage() {
    return {
        Message::verbatim("usage: openings count GAME STATISTICS FILE...\n"
                          "       openings book GAME STATISTICS BOOK POSITIONS NODES [OPTION=VALUE...]")};
}

Result<std::string> make_book(const GameKind& kind, const std::string& statistics_path,
                              std::span<const std::string> words) {
    if (words.size() < 2 || !parse_unsigned(words[0]) || !parse_unsigned(words[1])) return openings_usage();
    BookSize size{*parse_unsigned(words[0]), *parse_unsigned(words[1])};
    for (const std::string& word : words.subspan(2)) {
        const auto parts = split(word, '=');
        size.starts.push_back({.options = {{std::string(parts.front()), std::string(parts.back())}}});
    }
    if (size.starts.empty()) size.starts.emplace_back();
    const auto packed = read_file(statistics_path);
    const auto statistics = packed ? search::gunzip(*packed, limits::weights_bytes) : packed;
    return statistics ? check_book(kind, *statistics, size) : statistics;
}

Result<void> make_opening_table(std::span<const std::string> words) {
    if (words.size() < 4 || (words[0] != "count" && words[0] != "book")) return openings_usage();
    const auto kind = find_game(catalog(), words[1]);
    if (!kind) return kind.failure();
    if (!(*kind)->master_games) return openings_usage();
    const bool counts = words[0] == "count";
    const auto table =
        counts ? count_openings(**kind, words.subspan(3)) : make_book(**kind, words[2], words.subspan(4));
    return table ? write_file(words[counts ? 2 : 3], search::gzip(*table)) : table.failure();
}

}  // namespace
}  // namespace qiguan::app

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    const auto made = qiguan::app::make_opening_table(std::vector<std::string>(words + 1, words + count));
    if (!made) fmt::print(stderr, "{}\n", made.error().english());
    return made ? 0 : 1;
}
