// Judges every move of a game, on all cores. With a built-in engine, the answer is the same every time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "core/study/judgement.h"

namespace qiguan {

struct JudgedMove : Judgement {
    MoveTree::Id node = MoveTree::root;
    int number = 0;  // counts plies from 1
    Team team = Team::first;
    bool looked_twice = false;
};

struct Review {
    std::vector<JudgedMove> moves;  // in order; one that could not be judged is left out
    int move_count = 0;             // of the game
    double share_done = 0;

    // Indexes of a seat's moves that are not sound, the worst first. A chance that was missed again and
    // again is listed once.
    std::vector<std::size_t> worst(Seat seat, std::size_t most) const;
    int count(Seat seat, Grade grade) const;
    // From 0 to 100, which is a game without loss. Nothing if no move of that seat was judged.
    std::optional<double> accuracy(Seat seat) const;
    // The first team's expectation after one of the moves.
    double standing(std::size_t index) const;
};

// Times are those of one modest core; see SearchLimits::time_in_nodes.
struct ReviewPlan {
    Milliseconds time{30'000};              // for a first look at the whole game, however long it is
    std::optional<Milliseconds> move_time;  // for a first look at each move instead
    std::uint64_t seed = 0;
    std::optional<Seat> only;  // judge this seat alone, since a verdict tells of what the mover holds
};

// How many of a side's worst moves are listed.
inline constexpr std::size_t worst_moves_listed = 5;

// Reviews the moves that lead to `last`. If it is stopped, it answers with what it has so far.
// Each of the engines, which must be alike, works on a thread of its own. Copies of an outside engine might
// not fit in memory, so only the first is used, with all the threads.
// `progress` is called on the caller's thread a few times a second, and may be empty.
Result<Review> review_game(const GameKind& kind, const Record& record, MoveTree::Id last,
                           std::span<const std::unique_ptr<Engine>> engines, const ReviewPlan& plan,
                           const std::stop_token& stop, const std::function<void(const Review&)>& progress);

}  // namespace qiguan
