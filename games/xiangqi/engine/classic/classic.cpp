#include "games/xiangqi/engine/classic/classic.h"

#include <algorithm>

#include "games/xiangqi/engine/classic/search.h"
#include "games/xiangqi/engine/iterative_deepening.h"

namespace qiguan::xiangqi {
namespace {

class Classic final : public Player {
public:
    Classic() : Player(manner) {}

private:
    static constexpr std::size_t largest_table_megabytes = 16;
    static constexpr Manner manner{
        .levels = {{
            {1, 2'000, 6, 0.6, 0.45},
            {1, 2'000, 5, 0.45, 0.22},
            {1, 2'000, 4, 0.3, 0.08},
            {2, 4'000, 4, 0.25, 0.04},
            {3, 8'000, 4, 0.2, 0.01},
            {4, 16'000, 3, 0.13},
            {6, 30'000, 2, 0.08},
            {.nodes = 100'000},
            {.nodes = 500'000},
            {.nodes = 2'500'000},
        }},
        .winning_lead = 1.8,
    };

    // The table stays warm only until a capture has put most of what it holds out of reach.
    Result<void> prepare(const Task& task) override {
        const std::size_t megabytes = std::min(task.table_megabytes, largest_table_megabytes);
        const int pieces = count(task.position.pieces());
        if (megabytes != table_megabytes_)
            table_.emplace(megabytes);
        else if (task.repeatable || pieces != table_pieces_)
            table_->clear();
        table_megabytes_ = megabytes;
        table_pieces_ = pieces;
        return {};
    }

    std::unique_ptr<Search> make_search(const History& history, search::Limiter& limiter) override {
        return std::make_unique<ClassicSearch>(history, *table_, limiter);
    }

    std::optional<ClassicSearch::Table> table_;
    std::size_t table_megabytes_ = 0;
    int table_pieces_ = 0;
};

}  // namespace

EngineKind classic_engine() {
    return {"classic",
            msg("Looks ahead with alpha-beta search, and weighs material, placement, mobility and threats."),
            [](const Options&) -> std::unique_ptr<Engine> { return std::make_unique<Classic>(); }};
}

}  // namespace qiguan::xiangqi
