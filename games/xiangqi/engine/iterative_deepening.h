// The driver of both engines: iterative deepening on several threads, time management, and the choice of a
// move at the requested level.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <stop_token>

#include "core/base/random.h"
#include "core/game/engine.h"
#include "games/xiangqi/engine/search.h"

namespace qiguan::xiangqi {

inline constexpr int deepest_iteration = 60;
// A clock is spread over so many moves. Games are longer, but most are decided early.
inline constexpr int moves_to_plan_for = 22;

// A weak level errs like a person: it searches less deep, picks at random among its best moves, and sometimes
// ignores the opponent's replies.
struct Level {
    int depth = deepest_iteration;
    std::uint64_t nodes = UINT64_MAX;
    std::size_t candidates = 1;
    double temperature = 0;   // in soldiers
    double blunder_rate = 0;  // the fraction of moves chosen by static evaluation alone
};

class SearchEngine : public Engine {
public:
    Result<Analysis> think(const Game& view, Seat seat, const SearchLimits& limits, std::stop_token stop,
                           const Progress& progress) final;

protected:
    struct EngineParams {
        std::array<Level, highest_level> levels;
        double winning_lead;  // in soldiers: the lead that scores about 73%
        bool uses_abdada;     // threads split each iteration; otherwise they share only the table (Lazy SMP)
        bool adapts_time;     // a hard move gets more of the clock, and an easy one less
    };
    struct TableNeeds {
        const Position& position;
        std::size_t table_megabytes;  // an upper limit, since a short search cannot fill a large table
        bool repeatable;              // earlier searches must not affect the result
        std::size_t hash_megabytes;   // the user's choice, or 0

        std::size_t megabytes(std::size_t usual) const {
            return std::min(table_megabytes, hash_megabytes > 0 ? hash_megabytes : usual);
        }
    };

    explicit SearchEngine(const EngineParams& params) : params_(params) {}

    virtual Result<void> prepare(const TableNeeds& needs) = 0;
    // Called on each thread.
    virtual std::unique_ptr<Search> make_search(const History& history, search::Limiter& limiter) = 0;

private:
    struct SearchGoal;

    int iterate(Search& search, search::Limiter& limiter, const SearchGoal& goal,
                const Progress& progress) const;
    std::uint64_t run_helper(const History& history, const std::stop_token& stop, int thread,
                             const SearchGoal& goal, ThreadGroup* group);
    Analysis analysis_of(const Search& search, int depth, const SearchGoal& goal) const;

    const EngineParams& params_;
};

}  // namespace qiguan::xiangqi
