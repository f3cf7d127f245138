#include "games/go/engine/uct.h"

#include <algorithm>

#include "games/go/engine/playout_judge.h"
#include "games/go/engine/root.h"
#include "games/go/game.h"
#include "games/go/notation.h"
#include "search/helpers.h"
#include "search/limiter.h"

namespace qiguan::go {
namespace {

struct Level {
    int playouts;
    double slips = 0;  // the share of moves on which it plays any plausible one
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
constexpr Level full_strength{8'000'000};  // a float counts no further than twice this
constexpr std::size_t slip_breadth = 12;

constexpr std::size_t tree_nodes = (std::size_t{64} << 20) / sizeof(Node);
constexpr std::uint64_t playouts_per_depth = 1000;
constexpr int batch = 32;  // playouts between two looks at the root
constexpr int survey_playouts = 48;
constexpr int counting_playouts = 1500;

Level level_for(const Budget& budget, const Board& board) {
    if (!budget.level) return full_strength;
    Level level = levels[std::clamp(*budget.level, lowest_level, highest_level) - 1];
    level.playouts = std::min(level.playouts, level.most_points_played / board.point_count());
    return level;
}

int lead_after_playout(Board board, Random& random, Ownership& ownership) {
    PlayedMoves moves;
    play_out(board, random, moves);
    return ownership.add(board);
}

// When nearly every playout ends the same way, as with a large handicap, all moves look alike. The search
// then aims at the lead that only some of them reach.
float goal_for(const Position& position, Random& random) {
    const Board& board = position.board();
    if (is_past_opening(board)) return 0;
    Ownership unused;
    std::array<float, survey_playouts> leads{};
    for (float& lead : leads)
        lead = static_cast<float>(lead_after_playout(board, random, unused)) -
               komi_by_area(board, position.rules());
    std::ranges::sort(leads);
    constexpr int outliers = survey_playouts / 8;
    return std::clamp(0.0F, leads[outliers], leads[survey_playouts - 1 - outliers]);
}

// Every legal move, so that any can be asked about.
Priors root_priors(const Position& position) {
    Priors suggested;
    add_priors(position.board(), suggested);
    Priors priors;
    for (const Vertex move : position.legal_moves()) {
        const Prior* known = std::ranges::find(suggested, move, &Prior::move);
        priors.push_back(known != suggested.end() ? *known : hopeless_prior(move));
    }
    return priors;
}

// It takes no notice of the level, the time or the seed, so that it never disputes its own proposal.
Analysis think_in_counting(const Position& position, Seat seat, const std::stop_token& stop) {
    Board board = position.board();
    Random random(board.hash());
    Ownership ownership;
    Analysis analysis;
    do {
        board.give_turn(analysis.nodes % 2 == 0 ? Colour::black : Colour::white);
        lead_after_playout(board, random, ownership);
    } while (++analysis.nodes < counting_playouts &&
             (analysis.nodes < survey_playouts || !stop.stop_requested()));

    const VertexSet dead = ownership.dead_stones(board);
    const double lead = count(board, dead, position.rules()).margin() * sign_of(colour_of(seat));
    const double expectation = lead == 0 ? 0.5 : static_cast<double>(lead > 0);
    analysis.lines = {{{deed_text(counting_deed(position, seat, dead), board.size())}, {expectation, lead}}};
    analysis.ownership = ownership.by_cell(board.size());
    return analysis;
}

class Uct final : public Engine {
public:
    explicit Uct(Bandit bandit) : bandit_(bandit) {}

    Result<Analysis> think(const Game& view, Seat seat, const Budget& budget, std::stop_token stop,
                           const Progress& progress) override {
        const auto* game = dynamic_cast<const GoGame*>(&view);
        if (!game) return fail("This engine plays only Go.");
        Position position = game->state();
        if (position.is_counted()) return fail("go|The game is over.");
        if (position.marks()) return think_in_counting(position, seat, stop);
        position.give_turn(colour_of(seat));
        return search(position, budget, stop, progress);
    }

private:
    Analysis search(const Position& position, const Budget& budget, const std::stop_token& stop,
                    const Progress& progress) {
        const Board& board = position.board();
        const int moves_left = std::max(static_cast<int>(board.empty_points().size()) / 3, 12);
        const Level level = level_for(budget, board);
        search::Limiter limiter(budget, stop, level.playouts, moves_left);
        Random random(derive_seed(budget.seed, board.hash()));
        const float goal = goal_for(position, random);
        // A count of playouts must give the same answer whatever was searched before.
        plant(position, goal, !budget.level && !budget.nodes);

        const std::uint64_t seed = random.next();
        PlayoutJudge judge(position.rules(), goal, bandit_, seed);
        std::atomic<std::uint64_t> playouts = 0;
        const auto run = [&](PlayoutJudge& own_judge, Node* first) {
            simulate(*tree_, board, own_judge, first);
            playouts.fetch_add(1, std::memory_order_relaxed);
        };
        PerVertex<float> forced{};
        const auto report = [&](const Root& root, const Node& chosen) {
            Analysis analysis = root.analysis(chosen);
            analysis.nodes = playouts;
            return analysis;
        };
        {
            const search::Helpers helpers(budget.threads, [&](const std::stop_token& done, int number) {
                PlayoutJudge own_judge(position.rules(), goal, bandit_, derive_seed(seed, number));
                while (!done.stop_requested()) run(own_judge, nullptr);
            });
            std::vector<Node*> neglected;
            do {
                // Every other playout goes to a neglected move, while there are any.
                for (int turn = 0; turn < batch && !limiter.spent(playouts, batch); ++turn) {
                    Node* first = turn % 2 == 0 || neglected.empty() ? nullptr : random.pick(neglected);
                    if (first) ++forced[first->move()];
                    run(judge, first);
                }
                const Root root(*tree_, position, budget, judge.ownership(), forced);
                neglected = root.neglected();
                if (progress && limiter.time_to_report()) progress(report(root, root.choice()));
            } while (limiter.may_deepen(static_cast<int>(playouts / playouts_per_depth) + 1, playouts));
        }
        const Root root(*tree_, position, budget, judge.ownership(), forced);
        return report(root,
                      random.fraction() < level.slips ? root.slip(slip_breadth, random) : root.choice());
    }

    // Starts a tree for the position, with what the last one knew of it.
    void plant(const Position& position, float goal, bool may_reuse) {
        auto tree = std::make_unique<Tree>(tree_nodes, root_priors(position));
        if (may_reuse && tree_ && goal == goal_ && position.rules() == rules_)
            if (const Node* known = node_for(position.board())) tree->inherit(*tree_, *known);
        tree_ = std::move(tree);
        start_ = position.board().diagram();
        rules_ = position.rules();
        goal_ = goal;
    }

    // The node that the board's last move or two lead to, or null.
    const Node* node_for(const Board& target) const {
        const std::array recent{target.move_before_last(), target.last_move()};
        for (const std::size_t plies : {1, 2}) {
            Board board(start_);
            const Node* node = &tree_->root();
            for (const Vertex move : std::span(recent).last(plies)) {
                node = node ? tree_->child(*node, move) : nullptr;
                if (node) board.play_unchecked(move);
            }
            if (node && board.diagram() == target.diagram()) return node;
        }
        return nullptr;
    }

    Bandit bandit_;
    // The last search.
    std::unique_ptr<Tree> tree_;
    Diagram start_;
    Rules rules_;
    float goal_ = 0;
};

}  // namespace

EngineKind uct_engine() {
    return {"uct", msg("Plays thousands of quick games to the end, and looks deeper where they go well."),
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
