#include "games/go/engine/net.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>
#include <utility>

#include "core/base/random.h"
#include "core/storage/settings.h"
#include "games/go/engine/net_levels.h"
#include "games/go/engine/net_loader.h"
#include "games/go/engine/puct.h"
#include "games/go/engine/tree_engine.h"
#include "games/go/engine/uct.h"
#include "search/headroom.h"
#include "search/weights_file.h"

namespace qiguan::go {
namespace {

constexpr std::size_t first_tree_bytes = std::size_t{48} << 20;
constexpr int ownership_level = 8;
constexpr int komi_corrections = 2;
// A player who has walked away should not come back to a hot machine.
constexpr Milliseconds longest_pondering{60'000};

// The opponent, hints and analysis each have a tree, and replacing one briefly needs half as much again.
std::size_t machine_tree_bytes() {
    return std::clamp(search::physical_memory() / 32, first_tree_bytes, std::size_t{1} << 30);
}

SearchParams net_params() {
    return {.tree_bytes = first_tree_bytes,
            .most_tree_bytes = machine_tree_bytes(),
            .visits_per_batch = 6,
            .visits_per_clock_check = 1,
            .visits_per_depth = 50,
            .min_trusted_visits = 2,
            .lcb_deviations = 4,
            .value_tolerance = 0.015F,
            .lead_tolerance = 0.7F,
            .points_not_worth_playing = 1.5F,
            .resign_win_rate = 0.02F};
}

Priors all_priors(const Position& position, const NetOutput& output) {
    Priors priors;
    for (const Vertex move : candidate_moves(position))
        priors.push_back({move, 0, output.policy[cell_of(move, position.size())]});
    return priors;
}

class Net final : public TreeEngine {
public:
    Net(std::string path, bool ponders)
        : TreeEngine(net_params()), path_(std::move(path)), ponders_(ponders) {}

    Result<Analysis> think(const Game& view, Seat seat, const SearchLimits& limits, std::stop_token stop,
                           const Progress& progress) override {
        if (!loader_) loader_ = NetLoader::of(path_);
        const Result<Network>* network = loader_->wait(stop, progress);
        // Stopped while the network is still loading: playouts supply a move instead.
        if (!network) return uct_engine().create({})->think(view, seat, limits, stop, {});
        if (!*network) return network->failure();
        network_ = &**network;
        return TreeEngine::think(view, seat, limits, stop, progress);
    }

    // The tree of the opponent's search holds the replies to their likely moves.
    void ponder(const Game& view, const SearchLimits& limits, const std::stop_token& stop,
                const Progress& progress) override {
        if (!ponders_ || !may_reuse_tree(limits) || view.status().phase != Phase::play) return;
        (void)think(view, view.status().turn,
                    {.move_time = longest_pondering, .threads = limits.threads, .seed = limits.seed}, stop,
                    progress);
    }

private:
    Analysis search(const SearchRequest& request) override {
        const Position& position = request.position;
        const Board& board = position.board();
        const NetLevel level =
            request.limits.level ? net_level(*request.limits.level, *network_, board) : NetLevel{most_visits};
        Random random(derive_seed(request.limits.seed, board.hash()));
        search::Limiter limiter = request.limiter(level.visits);
        if (!may_reuse_tree(request.limits)) cache_.clear();
        const std::uint64_t seed = random.next();
        PuctEvaluator evaluator(*network_, cache_, position, seed);
        const NetOutput output = evaluator.evaluate_root();

        // Changing the target lead invalidates the old tree's values, so keep it while it is close.
        float target_lead = output.lead * static_cast<float>(sign_of(board.turn()));
        if (const auto last = last_target_lead(request);
            last && 2 * std::abs(*last - target_lead) < static_cast<float>(position.size()))
            target_lead = *last;
        evaluator.set_target_lead(target_lead);
        Tree& tree = new_tree(request, all_priors(position, output), target_lead);
        tree.root().record(evaluator.evaluation_for(board.turn(), output.win_rate, output.lead).reversed());
        const RootView root = run_search(request, limiter, random, evaluator, [&](int /*number*/) {
            PuctEvaluator helper(*network_, cache_, position, seed);
            helper.set_target_lead(target_lead);
            return helper;
        });
        return root.analysis(move_at_level(level, root, board, random));
    }

    double nominal_visits_per_second(const Board& board) const override {
        constexpr double products_per_second = 6e10;
        return products_per_second / static_cast<double>(network_->weight_count * board.point_count());
    }

    // Runs a short search for each side under area scoring, where capturing dead stones costs nothing. Komi
    // is adjusted to make the game close, because a network that is sure to win gives groups away.
    Ownership estimate_ownership(const Position& position, const std::stop_token& stop) override {
        Ownership ownership;
        for (const Stone colour : {Stone::black, Stone::white}) {
            Diagram diagram = position.board().diagram();
            diagram.turn = colour;
            diagram.ko = nowhere;
            Position trial(diagram, {.komi = 0.5});
            for (int correction = 0; correction < komi_corrections; ++correction) {
                const float lead = PuctEvaluator(*network_, cache_, trial, correction).evaluate_root().lead;
                trial.set_rules({.komi = trial.rules().komi + std::round(lead) * sign_of(colour)});
            }
            const Analysis analysis = search({trial, {.level = ownership_level}, stop, {}});
            trial.give_turn(Stone::black);
            ownership.add(trial.board(), analysis.ownership);
        }
        return ownership;
    }

    std::string path_;
    bool ponders_;
    std::shared_ptr<NetLoader> loader_;
    const Network* network_ = nullptr;
    NnCache cache_;
};

}  // namespace

EngineKind net_engine() {
    return {"net", msg("engine|net"),
            msg("Judges positions with a neural network: its own, or one that the settings name."),
            [](const Options& options) -> std::unique_ptr<Engine> {
                return std::make_unique<Net>(std::string(value_of(options, "net")),
                                             value_of(options, "ponder") != "off");
            }};
}

Option net_option() {
    return {.id = "net",
            .title = msg("Network file"),
            .help = msg("A KataGo network, such as g170e-b10c128.bin.gz, in place of the built-in one."),
            .read_other = search::read_weights_path};
}

Option ponder_option() {
    return switch_option(
        "ponder", msg("Think on your time"),
        msg("Go's computer at full strength (--movetime) thinks on while you do, for a minute."), true);
}

}  // namespace qiguan::go
