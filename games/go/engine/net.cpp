#include "games/go/engine/net.h"

#include <cmath>

#include "games/go/engine/net_levels.h"
#include "games/go/engine/net_loader.h"
#include "games/go/engine/puct.h"
#include "games/go/engine/tree_engine.h"
#include "games/go/engine/uct.h"
#include "search/weights_file.h"

namespace qiguan::go {
namespace {

constexpr Temper net_temper{.tree_bytes = std::size_t{48} << 20,
                            .learns_when_full = false,
                            .batch = 6,
                            .visits_unclocked = 1,
                            .visits_per_depth = 50,
                            .visits_to_trust = 2,
                            .caution = 4,
                            .value_to_spare = 0.015F,
                            .points_to_spare = 0.7F,
                            .points_not_worth_playing = 1.5F,
                            .hopeless_chance = 0.02F};

constexpr int survey_level = 8;
constexpr int komi_corrections = 2;

Priors all_priors(const Position& position, const Opinion& opinion) {
    Priors priors;
    for (const Vertex move : position.legal_moves())
        priors.push_back({move, 0, opinion.policy[cell_of(move, position.size())]});
    return priors;
}

class Net final : public TreeEngine {
public:
    explicit Net(std::string path) : TreeEngine(net_temper), path_(std::move(path)) {}

    Result<Analysis> think(const Game& view, Seat seat, const SearchLimits& limits, std::stop_token stop,
                           const Progress& progress) override {
        if (!loader_) loader_ = NetLoader::of(path_);
        const Result<Network>* network = loader_->wait(stop, progress);
        // Hurried before it has a network, it still owes an answer.
        if (!network) return uct_engine().create({})->think(view, seat, limits, stop, {});
        if (!*network) return network->failure();
        network_ = &**network;
        return TreeEngine::think(view, seat, limits, stop, progress);
    }

private:
    Analysis search(const Question& question) override {
        const Position& position = question.position;
        const Board& board = position.board();
        const NetLevel level = question.limits.level ? net_level(*question.limits.level, *network_, board)
                                                     : NetLevel{most_visits};
        Random random(derive_seed(question.limits.seed, board.hash()));
        search::Limiter limiter = question.limiter(level.visits);
        if (!question.may_reuse()) cache_.forget();
        const std::uint64_t seed = random.next();
        NetJudge judge(*network_, cache_, position, seed);
        const Opinion opinion = judge.look_at_root();

        // A new goal would cost the old tree, so it is kept while it is near enough.
        float goal = opinion.lead * static_cast<float>(sign_of(board.turn()));
        if (const auto last = last_goal(question);
            last && 2 * std::abs(*last - goal) < static_cast<float>(position.size()))
            goal = *last;
        judge.aim_at(goal);
        Tree& tree = plant(question, all_priors(position, opinion), goal);
        tree.root().record(judge.verdict_for(board.turn(), opinion.wins, opinion.lead).reversed());
        const Root root = grow(question, limiter, random, judge, [&](int /*number*/) {
            NetJudge further(*network_, cache_, position, seed);
            further.aim_at(goal);
            return further;
        });
        return root.analysis(move_at_level(level, root, board, random));
    }

    // A short search for each side, by area, where taking dead stones costs nothing. Komi is set to make the
    // game close, because a network that is sure to win gives groups away.
    Ownership survey(const Position& position, const std::stop_token& stop) override {
        Ownership ownership;
        // The built-in network is small enough to misjudge large groups, and playouts make other mistakes.
        const std::vector<float> by_playouts =
            path_.empty() ? survey_by_playouts(position.board(), stop).by_cell(position.size())
                          : std::vector<float>();
        for (const Stone colour : {Stone::black, Stone::white}) {
            Diagram diagram = position.board().diagram();
            diagram.turn = colour;
            diagram.ko = nowhere;
            Position trial(diagram, {.komi = 0.5});
            for (int correction = 0; correction < komi_corrections; ++correction) {
                const float lead = NetJudge(*network_, cache_, trial, correction).look_at_root().lead;
                trial.set_rules({.komi = trial.rules().komi + std::round(lead) * sign_of(colour)});
            }
            const Analysis analysis = search({trial, {.level = survey_level}, stop, {}});
            trial.give_turn(Stone::black);
            ownership.add(trial.board(), analysis.ownership);
            if (!by_playouts.empty()) ownership.add(trial.board(), by_playouts);
        }
        return ownership;
    }

    std::string path_;
    std::shared_ptr<NetLoader> loader_;
    const Network* network_ = nullptr;
    OpinionCache cache_;
};

}  // namespace

EngineKind net_engine() {
    return {"net", msg("Judges positions with a neural network: its own, or one that the settings name."),
            [](const Options& options) -> std::unique_ptr<Engine> {
                return std::make_unique<Net>(std::string(value_of(options, "net")));
            }};
}

Option net_option() {
    return {.id = "net",
            .title = msg("Network file"),
            .help = msg("A KataGo network, such as g170-b6c96.bin.gz, in place of the built-in one."),
            .read_other = search::read_weights_path};
}

}  // namespace qiguan::go
