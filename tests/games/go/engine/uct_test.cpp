#include "games/go/engine/uct.h"

#include <algorithm>
#include <cstdint>
#include <stop_token>
#include <string>
#include <utility>

#include "games/go/engine/rave.h"
#include "games/go/engine/tactics.h"
#include "games/go/engine/tree_engine.h"
#include "tests/games/go/support.h"

namespace qiguan::go {
namespace {

Analysis thought(const Game& game, const SearchLimits& limits, const Options& options = {}) {
    return must(uct_engine().create(options)->think(game, next_to_act(game.status()), limits, {}, {}));
}

std::string answer_to(const Game& game, std::uint64_t playouts = 600) {
    return thought(game, {.nodes = playouts}).lines.at(0).actions.at(0);
}

Vertex point_named(const char* name, const Board& board) {
    return must(read_point(name, board.size()));
}

TEST_CASE("tactics: a ladder works unless a stone breaks it") {
    for (const auto& [top_rows, works] : {std::pair{"9/9", true}, {"9/7O1", false}}) {
        Board board(must(read_position(top_rows + std::string("/9/9/9/2X6/1XO6/3X5/9 b"))));
        const Vertex target = point_named("C3", board);
        CHECK(starts_ladder(board, point_named("C2", board), target) == works);
        board.play_unchecked(point_named("C2", board));
        CHECK(outruns_ladder(board, target) != works);
    }
}

TEST_CASE("tactics: vital points") {
    const auto vital = [](const char* bottom_rows) {
        const Board board(must(read_position(std::string("7/7/7/7/") + bottom_rows)));
        const Vertex point = vital_point(board, point_named("A1", board));
        return point == nowhere ? "none" : vertex_name(point, 7);
    };
    CHECK(vital("7/OOOO3/3O3") == "B1");
    CHECK(vital("OOO4/2OO3/3O3") == "B1");
    CHECK(vital("7/OOOOO2/4O2") == "none");
    CHECK(vital("OOOO3/3O3/3O3") == "none");
}

TEST_CASE("tree: it stays within its pool, and can be reused") {
    Board board({.size = 7});
    const auto moves_of = [](const Board& now) {
        Priors priors;
        add_priors(now, priors);
        return priors;
    };
    Tree tree(600, moves_of(board));
    PlayoutEvaluator evaluator({}, 0, Bandit::ucb1_tuned, 1);
    Node* centre = tree.child(tree.root(), vertex_at(3, 3));
    for (int playout = 0; playout < 300; ++playout) simulate(tree, board, evaluator, centre);
    CHECK(tree.size() == 600);
    CHECK(centre->visits == 300);

    board.play_unchecked(centre->move());
    Tree next(600, moves_of(board));
    next.inherit(tree, *centre);
    for (const Node& reply : tree.children(*centre))
        CHECK(next.child(next.root(), reply.move())->visits == reply.visits);
}

TEST_CASE("tree: a copy that cannot hold everything keeps the most visited subtrees") {
    Priors two_moves;
    for (const Vertex move : {vertex_at(0, 0), vertex_at(1, 0)}) two_moves.push_back({move});
    for (const int popular : {0, 1}) {
        Tree old(7, two_moves);
        for (Node& child : old.children(old.root())) old.expand(child, two_moves);
        old.children(old.root())[popular].record({});
        Tree pruned(10, two_moves);
        pruned.inherit(old, old.root());
        CHECK(pruned.children(pruned.children(pruned.root())[popular]).size() == 2);
        CHECK(pruned.children(pruned.children(pruned.root())[1 - popular]).empty());
    }
}

// Its tree starts with room for about five expansions, and may grow to four times that.
struct CrampedEngine : TreeEngine {
    CrampedEngine()
        : TreeEngine({.tree_bytes = 150 * sizeof(Node),
                      .most_tree_bytes = 600 * sizeof(Node),
                      .visits_per_batch = 4,
                      .visits_per_clock_check = 1,
                      .visits_per_depth = 1,
                      .min_trusted_visits = 2}) {}

    Analysis search(const SearchRequest& request) override {
        Priors priors;
        add_priors(request.position.board(), priors);
        new_tree(request, priors, 0);
        search::Limiter limiter = request.limiter(most_visits);
        Random random(1);
        const auto make = [](int number) { return PlayoutEvaluator({}, 0, Bandit::ucb1, number); };
        PlayoutEvaluator evaluator = make(0);
        const RootView root = run_search(request, limiter, random, evaluator, make);
        for (const Node* child : root.ranked()) visits_at_root += child->visits;
        return root.analysis(root.choice());
    }
    double nominal_visits_per_second(const Board& /*board*/) const override { return 1; }
    Ownership estimate_ownership(const Position& /*position*/, const std::stop_token& /*stop*/) override {
        return {};
    }

    float visits_at_root = 0;
};

TEST_CASE("tree: a search outlasts its pool, keeps its statistics, and still deepens") {
    const GoGame game = game_from("", "", {{"size", "5"}});
    CrampedEngine engine;
    const Analysis analysis = must(engine.think(game, Seat::first, {.nodes = 1500}, {}, {}));
    CHECK(analysis.nodes == 1500);
    CHECK(engine.visits_at_root == 1500);
    CHECK(analysis.depth > 3);
    CHECK(must(CrampedEngine().think(game, Seat::first, {.nodes = 1500, .threads = 3}, {}, {})).nodes >=
          1500);
}

TEST_CASE("uct: it kills and it lives, by either formula") {
    for (const char* bandit : {"ucb1", "ucb1-tuned"}) {
        for (const char* turn : {" b", " w"}) {
            const GoGame game = game_from(std::string("4XO1/1X2XOO/4XO1/4XOO/XXXXXXO/OOOOXXO/3OX1X") + turn,
                                          "", {{"komi", "20.5"}});
            CHECK(thought(game, {.nodes = 800}, {{"bandit", bandit}}).lines[0].actions[0] == "B1");
        }
    }
}

TEST_CASE("uct: the end of a game") {
    const std::string settled = "1X1XO1O/1X1XOO1/XXXXO1O/1O1XOOO/XXXXO1O/1X1XOO1/1X1XO1O";
    CHECK(answer_to(game_from(settled + " b", "", {{"komi", "0.5"}})) == "pass");
    CHECK(answer_to(game_from(settled + " w", "pass", {{"rules", "japanese"}, {"komi", "0.5"}})) == "pass");
    CHECK(answer_to(game_from("", "pass", {{"size", "7"}})) != "pass");
    CHECK(thought(game_from(settled + " b", "", {{"komi", "0.5"}}), {.nodes = 300}).resigns == false);
    CHECK(thought(game_from("1X1XO1O/1X1XOO1/XXXXO1O/3XOOO/XXX2OO/1X1XOO1/1X1XO1O b", "", {{"komi", "30"}}),
                  {.nodes = 300})
              .resigns);
    CHECK_FALSE(thought(game_from("", "", {{"size", "9"}, {"handicap", "9"}}), {.nodes = 200}).resigns);
}

TEST_CASE("uct: it proposes the dead stones, and disputes only what harms it, and not for ever") {
    GoGame game = game_from("1X1XO1O/1X1XOO1/XXXXO1O/1O1XOOO/XXXXO1O/1X1XOO1/1X1XO1O b", "pass,pass",
                            {{"komi", "5.5"}});
    CHECK(answer_to(game) == "propose B4");
    play_all(game, "propose B4");
    CHECK(answer_to(game) == "accept 1");
    play_all(game, "dead E4");
    CHECK(answer_to(game) == "accept 2");
    play_all(game, "dead E4,dead D4");
    int disputes = 0;
    for (; disputes < 10 && answer_to(game) == "resume"; ++disputes)
        play_all(game, "resume,pass,pass,propose D4");
    CHECK(disputes == 4);
}

TEST_CASE("uct: it leaves a seki alone") {
    const GoGame seki = game_from("1X1X1X1/XXXXXXX/XXXXXXX/XXXXXXX/XXXXXXX/OOOOOOX/1XXX1OX b", "pass,pass");
    CHECK(answer_to(seki) == "propose");
}

TEST_CASE("uct: it honours the budget") {
    const GoGame game = game_from("", "E5", {{"size", "9"}});
    const SearchLimits limits{.nodes = 500, .lines = 3, .also_score = "A1", .seed = 5};
    const Analysis analysis = thought(game, limits);
    CHECK(analysis.nodes == 500);
    REQUIRE(analysis.lines.size() == 4);
    CHECK(std::ranges::count(analysis.lines, "A1",
                             [](const PrincipalVariation& line) { return line.actions[0]; }) == 1);
    CHECK(analysis.ownership.at(40) > 0);
    CHECK(thought(game, limits).lines[0].score.lead == analysis.lines[0].score.lead);
    CHECK(thought(game, {.nodes = 500, .threads = 3}).nodes >= 500);

    const std::stop_source stopped;
    stopped.request_stop();
    const Analysis hasty =
        must(uct_engine().create({})->think(game, Seat::second, {}, stopped.get_token(), {}));
    CHECK(why_not(game, hasty.lines.at(0).actions.at(0)) == "accepted");
}

TEST_CASE("uct: two levels play a game to its count") {
    GoGame game = game_from("", "", {{"size", "7"}});
    for (int ply = 0; ply < 200 && !game.status().outcome; ++ply)
        play_all(game,
                 thought(game, {.level = game.status().turn == Seat::first ? 5 : 1}).lines[0].actions[0]);
    CHECK(game.status().outcome.value().winner == Team::first);
}

}  // namespace
}  // namespace qiguan::go
