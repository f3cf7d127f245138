#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>

#include "games/xiangqi/engine/engines.h"
#include "games/xiangqi/engine/iterative_deepening.h"
#include "games/xiangqi/engine/material.h"
#include "games/xiangqi/engine/neural/search.h"

namespace qiguan::xiangqi {
namespace {

// Unpacked once, for the opponent and the coach alike.
const Result<std::unique_ptr<Weights>>& unpacked_weights() {
    static const auto weights = read_weights(built_in_weights());
    return weights;
}

class Neural final : public SearchEngine {
public:
    Neural() : SearchEngine(params) {}

private:
    static constexpr std::size_t usual_table_megabytes = 32;
    static constexpr EngineParams params{
        .levels = {{
            {1, 2'000, 8, 1.1, 0.66},
            {1, 2'000, 7, 0.73, 0.37},
            {1, 2'000, 5, 0.54, 0.205},
            {3, 8'000, 5, 0.56, 0.125},
            {3, 16'000, 4, 0.42, 0.06},
            {3, 24'000, 3, 0.185},
            {5, 30'000, 3, 0.16},
            {7, 40'000, 3, 0.13},
            {.nodes = 12'000},
            {.nodes = 100'000},
        }},
        .winning_lead = score_one / double{score_unit},
        .uses_abdada = true,
        .adapts_time = true,
    };

    Result<void> prepare(const TableNeeds& needs) override {
        const auto& weights = unpacked_weights();
        if (!weights) return weights.failure();
        const std::size_t megabytes = needs.megabytes(usual_table_megabytes);
        if (needs.repeatable || !shared_ || megabytes != shared_->table.megabytes())
            shared_.emplace(Network{**weights}, megabytes);
        shared_->table.advance_age();
        return {};
    }

    std::unique_ptr<Search> make_search(const History& history, search::Limiter& limiter) override {
        return std::make_unique<NeuralSearch>(history, *shared_, limiter);
    }

    std::optional<SharedSearchState> shared_;
};

}  // namespace

EngineKind neural_engine() {
    return {"neural", msg("engine|neural"),
            msg("Searches deep along the lines that matter, and judges with a neural network that learnt "
                "from its own games."),
            [](const Options&) -> std::unique_ptr<Engine> { return std::make_unique<Neural>(); }};
}

}  // namespace qiguan::xiangqi
