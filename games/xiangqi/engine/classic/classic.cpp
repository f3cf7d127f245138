#include <algorithm>
#include <cstddef>
#include <memory>

#include "games/xiangqi/engine/classic/search.h"
#include "games/xiangqi/engine/engines.h"
#include "games/xiangqi/engine/iterative_deepening.h"

namespace qiguan::xiangqi {
namespace {

class Classic final : public SearchEngine {
public:
    Classic() : SearchEngine(params) {}

private:
    static constexpr std::size_t usual_table_megabytes = 16;
    static constexpr EngineParams params{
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

    // The table is kept between moves until a capture makes most of its entries unreachable.
    Result<void> prepare(const TableNeeds& needs) override {
        const int pieces = count(needs.position.pieces());
        const std::size_t megabytes = needs.megabytes(usual_table_megabytes);
        if (needs.repeatable || pieces != table_pieces_ || megabytes != table_.megabytes())
            table_.reset(megabytes);
        table_pieces_ = pieces;
        return {};
    }

    std::unique_ptr<Search> make_search(const History& history, search::Limiter& limiter) override {
        return std::make_unique<ClassicSearch>(history, table_, limiter);
    }

    TranspositionTable table_;
    int table_pieces_ = 0;
};

}  // namespace

EngineKind classic_engine() {
    return {"classic", msg("engine|classic"),
            msg("Looks ahead with alpha-beta search, and weighs material, placement, mobility and threats."),
            [](const Options&) -> std::unique_ptr<Engine> { return std::make_unique<Classic>(); }};
}

}  // namespace qiguan::xiangqi
