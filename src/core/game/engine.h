// A computer player. One kind of answer, the Analysis, serves the opponent, hints, review and protocols.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/game/game.h"

namespace qiguan {

using Milliseconds = std::chrono::milliseconds;

inline constexpr int lowest_level = 1;
inline constexpr int highest_level = 10;

// Every limit that is set holds. With none, the engine thinks until it is stopped or knows the answer.
struct SearchLimits {
    std::optional<int> level;  // a count of nodes and a readiness to err; nothing for full strength
    std::optional<Milliseconds> move_time;
    std::optional<Milliseconds> clock;  // what is left for the rest of the game
    Milliseconds increment{0};
    std::optional<std::uint64_t> nodes;
    std::optional<int> depth;
    int threads = 1;
    int lines = 1;           // how many of the best moves need a true score
    std::string also_score;  // one more action that needs a true score, in a line of its own
    std::uint64_t seed = 0;  // the same seed repeats the answer, on one thread and without a time limit
    bool cpu_time = false;   // count this thread's CPU time, so that a busy machine does not skew a match
    std::size_t hash_megabytes = 0;  // 0 leaves the size of the transposition table to the engine
    // The answer is advice, and no move in a game. So it is never a resignation, and what the engine has
    // learnt from other positions is kept.
    bool analysing = false;
    // A built-in engine counts `move_time` in nodes, as many as a modest core searches in that time. Its
    // answer is then the same on every machine, however busy.
    bool time_in_nodes = false;

    // The limits that such an engine keeps to.
    SearchLimits at_speed(double nodes_per_second) const {
        SearchLimits limits = *this;
        if (!time_in_nodes || !move_time) return limits;
        limits.nodes = 1 + static_cast<std::uint64_t>(nodes_per_second *
                                                      std::chrono::duration<double>(*move_time).count());
        limits.move_time.reset();
        return limits;
    }
};

// For the seat that thinks.
struct Score {
    double expectation = 0.5;    // 0 is a sure loss and 1 a sure win
    std::optional<double> lead;  // in the game's own unit: pawns, discs, points
    std::optional<int> mate;     // moves to a forced win, or negative to a forced loss
    bool exact = false;
};

struct PrincipalVariation {
    std::vector<std::string> actions;  // never empty
    Score score;
    // From a tree search: the visits to the first move, and its probability by the network's policy.
    std::uint64_t visits = 0;
    double prior = 0;
};

struct Analysis {
    std::vector<PrincipalVariation> lines;  // the move to play first, and then the best first
    int depth = 0;
    std::optional<int> confidence;  // of a search that prunes by statistics: its selectivity, in percent
    std::uint64_t nodes = 0;
    std::vector<float>
        ownership;         // if the game has territory, by cell: 1 is the first seat's, -1 the second's
    bool scored = true;    // false from an engine that follows rules and judges nothing
    bool resigns = false;  // it would rather give up than play the first line
    std::optional<double> loading;  // in a progress report: the share of its weights that it has read
};

// Called on the thinking thread, a few times a second.
using Progress = std::function<void(const Analysis&)>;

// Lives for a match, so that its tables stay warm. It is only ever handed a seat's copy of the game.
class Engine {
public:
    virtual ~Engine() = default;

    // Answers in every phase in which the seat may act. If it is stopped while `can_move_now`, the answer has
    // a legal action. `progress` may be empty.
    virtual Result<Analysis> think(const Game& view, Seat seat, const SearchLimits& limits,
                                   std::stop_token stop, const Progress& progress) = 0;
    // Thinks while another seat is to move, so that its next search starts ahead. `limits` are those of its
    // own moves. It returns when it is stopped, or at once if it would gain nothing.
    virtual void ponder(const Game& /*view*/, const SearchLimits& /*limits*/, const std::stop_token& /*stop*/,
                        const Progress& /*progress*/) {}
    // Any thread may ask these two. Only an outside engine ever has no move yet, or breaks down.
    virtual bool can_move_now() const { return true; }
    virtual bool has_failed() const { return false; }
    virtual bool is_built_in() const { return true; }
};

}  // namespace qiguan
