// Judges every move of a game against the best that an engine finds, within a fixed time.
//
// The engine gets the mover's own copy of the game and scores the played move in the same search as its
// best one. So a game with secrets is judged on what the player could know, and never on how it turned out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <vector>

#include "core/game/game_kind.h"

namespace qiguan {

enum class Grade : std::uint8_t { sound, inaccuracy, mistake, blunder };

// Both scores are the mover's.
struct JudgedMove {
    MoveTree::Id node = MoveTree::root;
    int number = 0;  // counts plies from 1
    Seat seat = Seat::first;
    Team team = Team::first;
    PrincipalVariation best;
    Score played;
    double loss = 0;              // from 0, as good as the best, to 1, a won game thrown away
    Milliseconds search_time{0};  // how long the engine looked at it
    bool looked_twice = false;

    Grade grade() const;
};

struct Review {
    std::vector<JudgedMove> moves;  // in order; one that could not be judged is left out
    int move_count = 0;             // of the game
    double share_done = 0;

    // Indexes of a seat's moves that are not sound, the worst first. A chance that was missed again and
    // again is listed once.
    std::vector<std::size_t> worst(Seat seat, std::size_t most) const;
    int count(Seat seat, Grade grade) const;
    // The first team's expectation after one of the moves.
    double standing(std::size_t index) const;
};

struct ReviewPlan {
    Milliseconds time{24'000};              // for the whole game, however long it is
    std::optional<Milliseconds> move_time;  // for each move instead
    int threads = 1;
    std::uint64_t seed = 0;
    bool cpu_time = false;     // as in SearchLimits
    std::optional<Seat> only;  // judge this seat alone, since a verdict tells of what the mover holds
};

// How many of a side's worst moves get a second, longer look.
inline constexpr std::size_t worst_moves_checked = 5;

// Reviews the moves that lead to `last`. If it is stopped, it answers with what it has so far.
// `progress` is called on the same thread a few times a second, and may be empty.
Result<Review> review_game(const GameKind& kind, const Record& record, MoveTree::Id last, Engine& engine,
                           const ReviewPlan& plan, const std::stop_token& stop,
                           const std::function<void(const Review&)>& progress);

}  // namespace qiguan
