// The player's library of games. Each call opens the database for itself, so any thread may make it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <stop_token>
#include <utility>
#include <vector>

#include "core/library/library_query.h"
#include "core/match/match_state.h"
#include "core/openings/explorer.h"

namespace qiguan {

// Whether a match is over, and one in which a person here made or met a move.
bool belongs_in_library(const MatchState& match);

class Library {
public:
    struct Opened {
        const GameKind* kind = nullptr;
        Record record;
    };

    // `on_damage` hears of a damaged library that has been set aside.
    Library(Catalog catalog, std::function<void(const Message&)> on_damage)
        : catalog_(std::move(catalog)), on_damage_(std::move(on_damage)) {}

    const Catalog& catalog() const { return catalog_; }

    // Adds all that it lacks, or none of them. Returns how many were new.
    Result<std::size_t> add(std::span<const PreparedGame> games) const;
    // Catches up with the finished games of the saves folder: those from before the library, or before a
    // kill.
    Result<void> add_finished_saves(const std::stop_token& stop = {}) const;

    // The newest first, and undated games last.
    Result<std::vector<LibraryGame>> search(const LibraryQuery& query) const;
    Result<std::vector<ExplorerRow>> explore(const Game& game) const;
    Result<Opened> open(std::int64_t id) const;

private:
    Catalog catalog_;
    std::function<void(const Message&)> on_damage_;
};

// The first node of the main line with that position, or else the root.
MoveTree::Id find_node(const GameKind& kind, const Record& record, std::uint64_t hash);

}  // namespace qiguan
