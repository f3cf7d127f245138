#include "games/go/engine/uct.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <stop_token>
#include <vector>

#include "core/base/random.h"
#include "games/go/engine/opening_habits.h"
#include "games/go/engine/rave.h"
#include "games/go/engine/tree_engine.h"

namespace qiguan::go {
namespace {

struct Level {
    int playouts;
    double mistake_share = 0;  // the share of moves picked at random among the plausible ones
    // A playout costs about as much as the board has points, so the top levels get fewer on a large one.
    int most_points_played = INT32_MAX;
};

constexpr std::array<Level, highest_level> levels{{
    {100, 0.8},
    {100, 0.45},
    {100, 0.2},
    {120, 0.03},
    {250},
    {600},
    {1'500},
    {5'000, 0, 1'200'000},
    {20'000, 0, 2'500'000},
    {65'000, 0, 5'500'000},
}};
constexpr Level full_strength{most_visits};
constexpr std::size_t mistake_candidates = 12;

constexpr SearchParams playout_params{.tree_bytes = std::size_t{64} << 20,
                                      .most_tree_bytes = 0,
                                      .visits_per_batch = 32,
                                      .visits_per_clock_check = 32,
                                      .visits_per_depth = 1000,
                                      .min_trusted_visits = 8,
                                      .lcb_deviations = 0,
                                      .value_tolerance = 0.05F,
                                      .lead_tolerance = most_points,
                                      .points_not_worth_playing = 3,
                                      .resign_win_rate = 0.04F};

constexpr int sampling_playouts = 48;
constexpr int counting_playouts = 1500;

Level level_for(const SearchLimits& limits, const Board& board) {
    if (!limits.level) return full_strength;
    Level level = levels[std::clamp(*limits.level, lowest_level, highest_level) - 1];
    level.playouts = std::min(level.playouts, level.most_points_played / board.point_count());
    return level;
}

int lead_after_playout(Board board, Random& random, Ownership& ownership) {
    PlayedMoves moves;
    play_out(board, random, moves);
    return ownership.add(board);
}

// Dynamic komi. When nearly every playout ends the same way, as with a large handicap, all moves look alike,
// so the search aims at a lead that only some playouts reach.
float dynamic_komi(const Position& position, Random& random) {
    const Board& board = position.board();
    if (is_past_opening(board)) return 0;
    Ownership unused;
    std::array<float, sampling_playouts> leads{};
    for (float& lead : leads)
        lead = static_cast<float>(lead_after_playout(board, random, unused)) -
               komi_by_area(board, position.rules());
    std::ranges::sort(leads);
    constexpr int outliers = sampling_playouts / 8;
    return std::clamp(0.0F, leads[outliers], leads[sampling_playouts - 1 - outliers]);
}

// Includes every legal move, so that a review can score any of them. The few playouts of a level cannot
// overrule the priors' love of contact, so in the opening a level does not start with it.
Priors root_priors(const Position& position, const SearchLimits& limits) {
    const Board& board = position.board();
    Priors suggested;
    add_priors(board, suggested);
    if (limits.level && opening_left(board) > 0)
        for (Prior& prior : suggested)
            if (is_unsupported_contact(board, prior.move)) prior = hopeless_prior(prior.move);
    Priors priors;
    for (const Vertex move : candidate_moves(position)) {
        const Prior* known = std::ranges::find(suggested, move, &Prior::move);
        priors.push_back(known != suggested.end() ? *known : hopeless_prior(move));
    }
    return priors;
}

// A deliberate mistake for the low levels: one of the top moves that is not pointless, at random.
const Node& random_mistake(const RootView& root, Random& random) {
    std::vector<const Node*> plausible;
    for (const Node* node : root.ranked())
        if (plausible.size() < mistake_candidates && !root.is_pointless(node->move()) &&
            node->prior.value >= 0.5F)
            plausible.push_back(node);
    return plausible.empty() || root.choice().move() == pass ? root.choice() : *random.pick(plausible);
}

class Uct final : public TreeEngine {
public:
    explicit Uct(Bandit bandit) : TreeEngine(playout_params), bandit_(bandit) {}

private:
    Analysis search(const SearchRequest& request) override {
        const Position& position = request.position;
        const Level level = level_for(request.limits, position.board());
        search::Limiter limiter = request.limiter(level.playouts);
        Random random(derive_seed(request.limits.seed, position.board().hash()));
        const float target_lead = dynamic_komi(position, random);
        new_tree(request, root_priors(position, request.limits), target_lead);

        const std::uint64_t seed = random.next();
        PlayoutEvaluator evaluator(position.rules(), target_lead, bandit_, seed);
        const RootView root = run_search(request, limiter, random, evaluator, [&](int number) {
            return PlayoutEvaluator(position.rules(), target_lead, bandit_, derive_seed(seed, number));
        });
        return root.analysis(random.fraction() < level.mistake_share ? random_mistake(root, random)
                                                                     : root.choice());
    }

    double nominal_visits_per_second(const Board& board) const override {
        constexpr double points_per_second = 1.5e6;
        return points_per_second / board.point_count();
    }

    // Averages many playouts. The result is deterministic.
    Ownership estimate_ownership(const Position& position, const std::stop_token& stop) override {
        Board board = position.board();
        Random random(board.hash());
        Ownership ownership;
        for (int done = 0; done < counting_playouts && (done < sampling_playouts || !stop.stop_requested());
             ++done) {
            board.give_turn(done % 2 == 0 ? Stone::black : Stone::white);
            lead_after_playout(board, random, ownership);
        }
        return ownership;
    }

    Bandit bandit_;
};

}  // namespace

EngineKind uct_engine() {
    return {"uct", msg("engine|uct"),
            msg("Plays thousands of quick games to the end, and looks deeper where they go well."),
            [](const Options& options) -> std::unique_ptr<Engine> {
                return std::make_unique<Uct>(value_of(options, "bandit") == "ucb1" ? Bandit::ucb1
                                                                                   : Bandit::ucb1_tuned);
            }};
}

Option bandit_option() {
    return {"bandit",
            msg("Go search formula"),
            msg("How the uct engine shares its time among moves; UCB1-TUNED heeds variance."),
            {{"ucb1-tuned", Message::verbatim("UCB1-TUNED")}, {"ucb1", Message::verbatim("UCB1")}},
            "ucb1-tuned"};
}

}  // namespace qiguan::go
