// What the puzzle generators share: printing each puzzle once. See docs/dev/puzzles.md.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/game/puzzle.h"
#include "core/os/files.h"
#include "train/records.h"

namespace qiguan::train {

// "Inoue - Heiberg, 1977". Empty if the record names no players.
inline std::string game_credit(const Record& record) {
    if (record.players[Seat::first].empty() || record.players[Seat::second].empty()) return {};
    const std::string players = record.players[Seat::first] + " - " + record.players[Seat::second];
    const std::string year = record.date.substr(0, 4);
    const bool is_dated = year.size() == 4 && year.find_first_not_of("0123456789") == std::string::npos;
    return is_dated ? players + ", " + year : players;
}

// Prints puzzles as rows, and keeps the set varied: it takes no position twice, and so many of each class.
class PuzzlePrinter {
public:
    explicit PuzzlePrinter(std::map<std::string, int> quotas) : quotas_(std::move(quotas)) {}

    bool wants(const std::string& name) const { return quotas_.contains(name) && quotas_.at(name) > 0; }
    bool is_full() const {
        return std::ranges::all_of(quotas_, [](const auto& quota) { return quota.second <= 0; });
    }

    // `likeness` is whatever two puzzles share if they would feel the same.
    bool print(const std::string& name, Puzzle puzzle, const Game& start, const std::string& likeness) {
        constexpr int easiest = 400;
        constexpr int hardest = 2700;
        puzzle.id = puzzle_id(start);
        if (!wants(name) || seen_.contains(puzzle.id) || !seen_.insert(likeness).second) return false;
        seen_.insert(puzzle.id);
        --quotas_[name];
        puzzle.setup.position = start.position();
        puzzle.rating = std::clamp(puzzle.rating, easiest, hardest) / 10 * 10;
        fmt::print("{}\n", puzzle_row(puzzle));
        return std::fflush(stdout) == 0;
    }

private:
    std::map<std::string, int> quotas_;
    std::set<std::string> seen_;
};

// A generator's `main`: mines each file that the command line names.
inline int mine_files(std::span<char*> words, const std::function<Result<void>(const std::string&)>& mine) {
    if (words.size() < 2) {
        fmt::print(stderr, "usage: {} FILE...\n", words[0]);
        return 2;
    }
    for (const char* path : words.subspan(1))
        if (const auto mined = mine(path); !mined) {
            fmt::print(stderr, "{}\n", mined.error().english());
            return 1;
        }
    return 0;
}

}  // namespace qiguan::train
