// What it is to think in either engine: searching ever deeper on several threads, until the budget is
// spent, and then choosing as well or as badly as the level asks.
#pragma once

#include <memory>

#include "core/base/random.h"
#include "core/game/engine.h"
#include "games/xiangqi/engine/search.h"

namespace qiguan::xiangqi {

inline constexpr int deepest_iteration = 60;

// A weak level errs as a person does: it looks less far, picks among the moves that look good, and now
// and then forgets that the opponent may reply.
struct Level {
    int depth = deepest_iteration;
    std::uint64_t nodes = UINT64_MAX;
    std::size_t candidates = 1;
    double temperature = 0;   // in soldiers
    double carelessness = 0;  // the share of moves that are chosen at a glance
};

class Player : public Engine {
public:
    Result<Analysis> think(const Game& view, Seat seat, const SearchLimits& limits, std::stop_token stop,
                           const Progress& progress) final;

protected:
    struct Manner {
        std::array<Level, highest_level> levels;
        double winning_lead;   // in soldiers: it wins about three games in four
        bool helpers_in_step;  // they share out each depth, rather than run ahead
        bool spends_on_doubt;  // a hard move gets more of the clock, and an easy one less
    };
    struct Task {
        const Position& position;
        std::size_t table_megabytes;  // at most; a small budget has no use for a large table
        bool repeatable;              // nothing that an earlier thought left may change the answer
    };

    explicit Player(const Manner& manner) : manner_(manner) {}

    virtual Result<void> prepare(const Task& task) = 0;
    // Called on each thread.
    virtual std::unique_ptr<Search> make_search(const History& history, search::Limiter& limiter) = 0;
    virtual Move book_move(const Position& /*position*/, Random& /*random*/) const { return {}; }

private:
    struct Question;

    int iterate(Search& search, search::Limiter& limiter, const Question& question,
                const Progress& progress) const;
    std::uint64_t help(const History& history, const std::stop_token& stop, int thread,
                       const Question& question, Team* team);
    Analysis analysis_of(const Search& search, int depth, const Question& question) const;

    const Manner& manner_;
};

}  // namespace qiguan::xiangqi
