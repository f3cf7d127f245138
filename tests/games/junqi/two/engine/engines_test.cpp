#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "games/junqi/two/engine/classic.h"
#include "games/junqi/two/engine/evaluation.h"
#include "games/junqi/two/engine/flips.h"
#include "games/junqi/two/rules/notation.h"
#include "tests/games/junqi/two/game_copies.h"

namespace qiguan::junqi {
namespace {

using testing::must;

Analysis analysis_by(std::string_view engine, const GameCopies& copies, const SearchLimits& limits,
                     std::stop_token stop = {}) {
    const auto player = must(find_engine(kind(), engine))->create({});
    return must(player->think(copies.view(copies.turn()), copies.turn(), limits, std::move(stop), {}));
}

std::string move_by(std::string_view engine, const GameCopies& copies,
                    const SearchLimits& limits = {.nodes = 5000}) {
    return analysis_by(engine, copies, limits).lines.front().actions.front();
}

GameCopies begun(const std::string& mode, std::uint64_t deal = 1,
                 const std::string& blue_army = blue_layout) {
    GameCopies copies(Setup{.options = {{"mode", mode}}, .deal = deal});
    copies.play(mode == "flip" ? "c3" : "layout " + red_layout + " layout " + blue_army);
    return copies;
}

TEST_CASE("the strategist shuns a draw in play, and scores it as even in an analysis") {
    const GameCopies last_quiet_ply("open", "1l3/4h/5/5/5/5/5/5/5/5/4H/1L3 r 69");
    const auto lead = [&](bool analysing) {
        return *analysis_by("strategist", last_quiet_ply, {.nodes = 500, .analysing = analysing})
                    .lines.front()
                    .score.lead;
    };
    CHECK(lead(false) < 0);
    CHECK(lead(true) == 0);
}

TEST_CASE("only the third repetition is a draw, even for an engine that remembers the first") {
    const GameCopies copies("open", "jlj2/1j3/3h1/5/5/5/5/5/5/1A3/1J3/JLJ2 r");
    const auto engine = kind().engines.front().create({});
    const auto lead_after_retreat = [&] {
        const SearchLimits limits{.depth = 3, .also_score = "b4-b3", .analysing = true};
        const auto lines =
            must(engine->think(copies.view(copies.turn()), copies.turn(), limits, {}, {})).lines;
        return *(lines.front().actions.front() == limits.also_score ? lines.front() : lines.back())
                    .score.lead;
    };
    copies.play("b3-b4 d10-e10");
    CHECK(lead_after_retreat() > 20);
    copies.play("b4-b3 e10-d10 b3-b4 d10-e10");
    CHECK(lead_after_retreat() == 0);
}

TEST_CASE("a node's key tells apart what is face down, however it was reached") {
    const auto node_of = [](const char* text) {
        return Node(must(read_diagram(text, {.mode = Mode::flip})).position);
    };
    const Node node = node_of("l3*k/5/1b3/5/5/5/5/5/*HA3/5/5/L4 r");
    CHECK(node.key() != node_of("l3*k/5/1b3/5/5/5/5/5/*GA3/5/5/L4 r").key());
    CHECK(node.key() != node_of("l2*k1/5/1b3/5/5/5/5/5/*HA3/5/5/L4 r").key());
    CHECK(node.after_flip(square_at(0, 3), {red, lieutenant}).key() ==
          node_of("l3*k/5/1b3/5/5/5/5/5/HA3/5/5/L4 b").key());
}

TEST_CASE("classic goes down its six priorities") {
    const auto classic_in = [](const std::string& position) {
        return move_by("classic", GameCopies("flip", position));
    };
    CHECK(classic_in("*l4/5/5/5/5/h3a/C3B/5/5/5/5/*L4 r") == "a6-a7");
    CHECK(classic_in("*l4/5/5/5/5/5/5/5/5/2a2/2B2/*L4 r") == "c2-c1");
    CHECK(classic_in("*l4/5/5/5/5/4b/4B/5/5/5/5/*L4 r") == "e6-d5");
    CHECK(classic_in("*l4/5/5/5/5/5/5/5/5/5/4b/*L3B r") == "e1-e2");
    CHECK(classic_in("l4/4b/5/5/5/5/5/5/5/5/5/*L3B r") == "a1");
    CHECK(classic_in("l4/4b/5/5/5/5/5/5/5/5/5/L3B r") == "e1-d1");
}

// Every line to the full depth, with the values written out again.
int plain_minimax(const Position& position, int depth) {
    constexpr ByKind<int> values{45, 36, 20, 12, 7, 4, 2, 1, 5, 6, 0, 9999};
    const auto total = [&](Army army) {
        int sum = 0;
        int strongest = 0;
        for (const Kind kind : all_kinds) sum += 3 * values[kind] * position.alive({army, kind});
        for (int kind = engineer; kind >= marshal; --kind)
            if (position.alive({enemy_of(army), static_cast<Kind>(kind)}) > 0) strongest = values[kind];
        return sum + strongest * position.alive({army, bomb});
    };
    const int material = total(position.turn()) - total(enemy_of(position.turn()));
    if (position.alive({position.turn(), flag}) == 0) return material;
    const MoveList moves = position.moves();
    if (moves.empty()) return material - 3 * 9999;
    int best = depth == 0 ? material : -1'000'000;
    for (std::size_t index = 0; depth > 0 && index < moves.size(); ++index) {
        Position next = position;
        next.play(moves[index]);
        best = std::max(best, -plain_minimax(next, depth - 1));
    }
    return best;
}

TEST_CASE("classic's pruning leaves the best moves of plain minimax") {
    const Position position =
        must(read_diagram(GENERATE("1l1aE/1KH2/5/4d/5/5/5/5/D4/5/1cig1/1B1Lk r",
                                   "1l3/5/1h1A1/2c2/1G1k1/2B2/2f2/1a1H1/2I2/1K1d1/5/3L1 r"),
                          {}))
            .position;
    search::Limiter limiter({}, {}, std::nullopt, 1);
    const BestMoves best = minimax(position, 3, limiter);
    std::vector<Move> expected;
    for (const Move move : position.moves()) {
        Position next = position;
        next.play(move);
        const int score = -plain_minimax(next, 2);
        CHECK(score <= best.score);
        if (score == best.score) expected.push_back(move);
    }
    CHECK((best.moves == expected));
}

TEST_CASE("classic guesses majors, and the flag on its left") {
    const GameCopies copies = begun("dark");
    const auto guessed = [&](Seat seat) {
        return text_of(
            Diagram{guessed_board(copies.state(seat).position(), *copies.state(seat).deductions())});
    };
    CHECK(guessed(Seat::first).starts_with("flfff/fffff/"));
    CHECK(guessed(Seat::second).ends_with("/FFFFF/FFFLF r"));
    // What beats a colonel is 9, 8, 7, 7, 6 or 6: a major general.
    copies.play("e6-e7");
    CHECK(guessed(Seat::first).find("/ffffc/") != std::string::npos);
}

TEST_CASE("the engine finds the way to the flag, and counts the moves") {
    const GameCopies copies("open", "jlj2/1j3/5/5/5/5/2I2/5/5/5/5/1L2h r");
    const PrincipalVariation best = analysis_by("", copies, {.depth = 5}).lines.front();
    CHECK(best.actions.front() == "c6-b11");
    CHECK(best.score.mate == 2);
}

TEST_CASE("the engine guards its flag before it takes a marshal") {
    const std::string mode = GENERATE("open", "dark");
    CHECK(move_by("", GameCopies(mode, "1l3/5/5/5/5/a4/K4/5/5/5/1h2C/1L3 r")) == "e2-b2");
}

TEST_CASE("a flip is weighed by what may turn up") {
    // Two of the three face-down pieces are enemy bombs, and the marshal stands beside a4.
    const GameCopies copies("flip", "l3*k/5/1b1d1/5/5/5/5/5/*kA3/5/4H/L3*J r");
    const auto lead_after = [&](const std::string& flip) {
        return *analysis_by("", copies, {.depth = 4, .also_score = flip}).lines.back().score.lead;
    };
    CHECK(lead_after("a4") < lead_after("e12") - 20);
}

TEST_CASE("a flip's outcomes are all that is face down, or an even choice of it") {
    const Position position = deal_face_down({.mode = Mode::flip}, 1).position;
    const FlipOutcomes all = flip_outcomes(position, most_flip_outcomes);
    CHECK(all.size() == 24);
    CHECK(all[captain].chance == Approx(3.0 / 50));
    const FlipOutcomes some = flip_outcomes(position, 6);
    REQUIRE(some.size() == 6);
    for (std::size_t index = 0; index < some.size(); ++index) {
        CHECK(some[index].unit == Unit{index < 3 ? red : blue, some[index % 3].unit.kind});
        CHECK(some[index].chance == Approx(1.0 / 6));
    }
}

TEST_CASE("the open network judges a position alike for either army, and in a mirror") {
    const auto lead_of = [](const char* text) {
        return lead_in(Node(must(read_diagram(text, {})).position), built_in_network(Mode::open));
    };
    const float lead = lead_of("jlj2/1j3/1g3/5/4k/c4/A4/5/5/2B2/3J1/2JL1 r");
    CHECK(lead_of("2jlj/3j1/3g1/5/k4/4c/4A/5/5/2B2/1J3/1LJ2 r") == Approx(lead).margin(0.01));
    CHECK(lead_of("1lj2/1j3/2b2/5/5/4a/4C/K4/5/3G1/3J1/2JLJ b") == Approx(lead).margin(0.01));
}

TEST_CASE("the flip network judges a position alike for either army, and in a mirror") {
    const auto lead_of = [](const char* text) {
        return lead_in(Node(must(read_diagram(text, {.mode = Mode::flip})).position),
                       built_in_network(Mode::flip));
    };
    const float lead = lead_of("jl*J2/*D*c3/1g3/5/4k/c4/A*h3/5/5/2B2/3J1/2*IL1 r");
    CHECK(lead_of("2*Jlj/3*c*D/3g1/5/k4/4c/3*hA/5/5/2B2/1J3/1L*I2 r") == Approx(lead).margin(0.01));
    CHECK(lead_of("1l*i2/1j3/2b2/5/5/3*Ha/4C/K4/5/3G1/3*C*d/2*jLJ b") == Approx(lead).margin(0.01));
}

TEST_CASE("in dark mode the engine spends its bomb on a piece that has proved big") {
    const GameCopies copies("dark", "1l3/5/5/5/5/4h/a4/B4/5/4K/1JCCG/JLJ2 b");
    copies.play("a6-a5 e3-e6 a5-a6");
    CHECK(move_by("", copies) == "e6-a6");
}

TEST_CASE("the same view and seed give the same move, whatever is hidden") {
    const std::string engine = GENERATE("", "classic");
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const SearchLimits limits{.level = 5, .seed = seed};
        const GameCopies one = begun("dark");
        const GameCopies two = begun("dark", 1, red_layout);
        for (const GameCopies* copies : {&one, &two}) copies->play("c6-b5 a7-b8");
        CHECK(move_by(engine, one, limits) == move_by(engine, two, limits));
        CHECK(move_by(engine, GameCopies("flip", "*l*a*B*j*H/5/5/5/5/c4/5/5/5/1D3/*k*I3/*L4 r"), limits) ==
              move_by(engine, GameCopies("flip", "*L*H*k*I*a/5/5/5/5/c4/5/5/5/1D3/*B*j3/*l4 r"), limits));
    }
    const auto player = must(find_engine(kind(), engine))->create({});
    CHECK_FALSE(player->think(begun("dark").referee(), Seat::first, {}, {}, {}));
}

TEST_CASE("the engine honours its budget") {
    const GameCopies copies = begun(GENERATE("open", "dark", "flip"));
    const std::string last = copies.referee().choices(copies.turn()).back().action;
    const Analysis analysis =
        analysis_by("", copies, {.depth = 3, .threads = GENERATE(1, 2), .lines = 3, .also_score = last});
    CHECK(analysis.depth == 3);
    REQUIRE(analysis.lines.size() >= 3);
    CHECK(analysis.lines[0].score.expectation >= analysis.lines[2].score.expectation);
    CHECK(std::ranges::any_of(analysis.lines,
                              [&](const PrincipalVariation& line) { return line.actions.front() == last; }));

    std::stop_source source;
    source.request_stop();
    for (const char* engine : {"", "classic"})
        CHECK(copies.refusal_of(
                  analysis_by(engine, copies, {}, source.get_token()).lines.front().actions.front()) ==
              "accepted");
}

TEST_CASE("the engine's layout varies with the seed") {
    const GameCopies copies(GENERATE("open", "dark"), "");
    std::set<std::string> layouts;
    for (std::uint64_t seed = 0; seed < 5; ++seed) layouts.insert(move_by("", copies, {.seed = seed}));
    CHECK(layouts.size() == 5);
    CHECK(copies.refusal_of(*layouts.begin()) == "accepted");
}

TEST_CASE("the engine finishes a won game instead of shuffling") {
    const GameCopies copies(GENERATE("open", "dark", "flip"), "jlj2/1j3/1g3/5/5/5/5/5/5/5/AB1CI/1L3 r");
    const std::uint64_t seed = GENERATE(0, 1, 2);
    while (copies.result() == "none") copies.play(move_by("", copies, {.nodes = 2000, .seed = seed}));
    CHECK(copies.result().starts_with("first"));
}

}  // namespace
}  // namespace qiguan::junqi
