// Measures the library at a size, in a temporary folder:
//     build/bench/library GAMES FILE
// The games of FILE are repeated, each under an event of its own, and written as SGF or PGN.
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "core/library/library_import.h"
#include "core/storage/player_database.h"
#include "core/storage/record_file.h"
#include "core/storage/record_output.h"
#include "games/catalog.h"
#include "tests/support/sandbox.h"

namespace qiguan {
namespace {

constexpr std::size_t games_in_a_file = 10'000;
constexpr std::string_view event_mark = "EVENT-NUMBER";
constexpr int games_queried = 10;

void complain(const Message& message) {
    fmt::print(stderr, "{}\n", message.english());
}

// Prints the wall and CPU time of a step, and its peak memory, which a process of its own keeps apart.
bool measure(std::string_view name, double games, const std::function<Result<void>()>& step) {
    std::fflush(stdout);
    const auto start = std::chrono::steady_clock::now();
    if (fork() == 0) {
        const auto done = step();
        if (!done) complain(done.error());
        std::fflush(stdout);
        _exit(done ? 0 : 1);
    }
    int status = 1;
    rusage usage{};
    wait3(&status, 0, &usage);
    const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
    const double cpu = static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                       static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    fmt::print("{}: {:.1f} s, {:.1f} s of CPU, {} MB", name, wall.count(), cpu, usage.ru_maxrss / 1024);
    fmt::print("{}\n", games > 0 ? fmt::format(", {:.0f} games a second of CPU", games / cpu) : "");
    return status == 0;
}

Result<void> write_games(const std::string& source, std::size_t count,
                         const testing::TemporaryFolder& folder) {
    const auto file = open_record_file(catalog(), source);
    if (!file) return file.failure();
    auto format = find_writer(*file->kind, "pgn");
    if (!format) format = find_writer(*file->kind, "sgf");
    if (!format) return format.failure();
    std::vector<std::string> texts;
    for (std::size_t index = 0; index < std::min({file->size(), count, games_in_a_file}); ++index) {
        auto record = file->read_whole(index);
        if (!record) continue;
        record->event = event_mark;
        if (const auto text = (*format)->write(*record)) texts.push_back(*text);
    }
    if (texts.empty()) return Failure{Message::verbatim("The file has no whole game.")};
    std::string bytes;
    for (std::size_t number = 1; number <= count; ++number) {
        std::string text = texts[number % texts.size()];
        bytes += text.replace(text.find(event_mark), event_mark.size(), std::to_string(number)) + "\n";
        if (number % games_in_a_file != 0 && number != count) continue;
        folder.write(fmt::format("games/{}.{}", number, (*format)->extension), bytes);
        bytes.clear();
    }
    return {};
}

Result<void> import_folder(const std::string& path) {
    const auto totals = import_games(
        {catalog(), complain}, {.paths = {path}, .on_progress = [](const auto&) {}, .on_remark = complain});
    if (!totals) return totals.failure();
    fmt::print("{} The library has {} MB.\n", totals->summary().english(),
               std::filesystem::file_size(player_database_path()) >> 20);
    return {};
}

// In milliseconds of CPU.
struct Timings {
    std::vector<double> all;

    template <class Query>
    auto time(const Query& query) {
        const std::clock_t start = std::clock();
        auto answer = query();
        all.push_back(1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
        return answer;
    }

    void print(std::string_view name) {
        std::ranges::sort(all);
        if (!all.empty())
            fmt::print("{}: {:.1f} ms at the median, {:.1f} ms at worst\n", name, all[all.size() / 2],
                       all.back());
    }
};

// Every query opens the database afresh, as the program's do.
Result<void> time_queries() {
    const Library library(catalog(), complain);
    Timings explorer;
    Timings short_lists;
    Timings long_lists;
    Timings by_player;
    for (int id = 1; id <= games_queried; ++id) {
        const auto opened = library.open(id);
        if (!opened) return opened.failure();
        for (const int moves : {0, 1, 2, 4, 8, 16, 32}) {
            const auto line = replay_main_line(*opened->kind, opened->record, moves);
            if (!line) return line.failure();
            const auto rows = explorer.time([&] { return library.explore(*line->end); });
            if (!rows) return rows.failure();
            std::size_t games = 0;
            for (const ExplorerRow& row : *rows) games += row.tally.games;
            const auto found = (games <= 1000 ? short_lists : long_lists).time([&] {
                return library.search({.position = line->end->key()->hash});
            });
            if (!found) return found.failure();
        }
        const auto found =
            by_player.time([&] { return library.search({.player = opened->record.players[Seat::first]}); });
        if (!found) return found.failure();
    }
    explorer.print("The moves of a position");
    short_lists.print("The games of a position, up to 1,000");
    long_lists.print("The games of a position, more");
    by_player.print("The games of a player");
    return {};
}

}  // namespace
}  // namespace qiguan

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    using namespace qiguan;
    const int games = count == 3 ? parse_int(words[1]).value_or(0) : 0;
    if (games < games_queried) {
        fmt::print(stderr, "Usage: library GAMES FILE\n");
        return 2;
    }
    const testing::TemporaryFolder folder;
    const testing::ScopedVariable data_home("XDG_DATA_HOME", folder / "data");
    const bool done = measure("Writing the files", 0, [&] { return write_games(words[2], games, folder); }) &&
                      measure("Import", games, [&] { return import_folder(folder / "games"); }) &&
                      measure("Queries", 0, time_queries);
    return done ? 0 : 1;
}
