// A match as text, and back. docs/files.md describes the format.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/storage/saved_game.h"

namespace qiguan {

// Format 2 differs from format 1 only in a link's lines, so other games are still saved as format 1.
inline constexpr int save_version = 2;

// What the list of saves shows, which the first lines tell without a replay.
struct SaveSummary {
    const GameKind* kind = nullptr;
    MatchConfig config;
    int moves = 0;
    bool over = false;
    std::optional<Seat> seat;  // who is to act, or the first seat of the team that won
};

// Enough of a save's start to hold its summary.
inline constexpr std::size_t save_summary_bytes = 4096;

bool looks_like_save(std::string_view bytes);

std::string write_save(const MatchState& match, const std::vector<Fields>& link = {});
// Refuses a damaged or newer save, with the line and the reason.
Result<SavedGame> read_save(const Catalog& catalog, std::string_view bytes);
Result<SaveSummary> read_save_summary(const Catalog& catalog, std::string_view start);

}  // namespace qiguan
