#include "core/study/review.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "core/base/text.h"
#include "core/match/match_record.h"
#include "core/study/progress.h"
#include "tests/core/nim.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

// Lends a review an engine that the test goes on to look into.
struct LentEngine final : Engine {
    explicit LentEngine(Engine& engine) : lender(engine) {}
    Result<Analysis> think(const Game& view, Seat seat, const SearchLimits& limits, std::stop_token stop,
                           const Progress& progress) override {
        return lender.think(view, seat, limits, stop, progress);
    }

    Engine& lender;
};

Result<Review> review_by(Engine& engine, const Match& match, const ReviewPlan& plan,
                         const std::stop_token& stop = {}) {
    const Record record = must(to_record(match));
    const std::array<std::unique_ptr<Engine>, 1> engines{std::make_unique<LentEngine>(engine)};
    return review_game(nim(), record, record.tree.line_end(), engines, plan, stop, {});
}

// Whoever leaves a multiple of four wins.
struct NimOracle : Engine {
    Result<Analysis> think(const Game& view, Seat /*seat*/, const SearchLimits& limits,
                           std::stop_token /*stop*/, const Progress& /*progress*/) override {
        seen.push_back(view.position());
        if (std::ssize(seen) == stops_at) stopper.request_stop();
        const int pile = *parse_int(split_first_word(seen.back()).first);
        const auto line = [this, pile](int taken) {
            return PrincipalVariation{.actions = {std::to_string(taken)},
                                      .score = {(pile - taken) % 4 == 0 ? 1.0 : 0.0},
                                      .visits = visits};
        };
        return Analysis{
            .lines = {line(std::max(pile % 4, 1)), line(parse_int(limits.also_score).value_or(1))},
            .scored = scored};
    }

    Result<Review> review(const Match& match, const ReviewPlan& plan = {}) {
        return review_by(*this, match, plan, stopper.get_token());
    }

    std::vector<std::string> seen;
    std::stop_source stopper;
    int stops_at = 0;
    bool scored = true;
    std::uint64_t visits = 0;
};

// Every position is even but for one move, and every score is off by less the longer it thinks.
struct NoisyJudge final : Engine {
    Result<Analysis> think(const Game& view, Seat /*seat*/, const SearchLimits& limits,
                           std::stop_token /*stop*/, const Progress& /*progress*/) override {
        const double error = 2 / std::sqrt(limits.move_time->count());
        const double lost = view.position() == "50" ? 0.3 : 0;
        return Analysis{.lines = {{{"3"}, {0.5 + error * random.fraction()}},
                                  {{limits.also_score}, {0.5 - lost - error * random.fraction()}}}};
    }

    Random random{1};
};

}  // namespace

TEST_CASE("an engine's noise is nobody's mistake") {
    Match match = nim_match({.setup = {.position = "100"}});
    while (!match.over()) must(match.play(match.status().turn, {"1"}));
    NoisyJudge judge;
    const Review found = must(review_by(judge, match, {.move_time = Milliseconds(250)}));
    for (const JudgedMove& move : found.moves) {
        CAPTURE(move.number);
        CHECK((move.grade() >= Grade::mistake) == (move.number == 51));
    }
}

TEST_CASE_METHOD(NimOracle, "a review finds the move that threw the game away, and the better one") {
    const Review found = must(review(nim_match({}, "1 3 2 1 1 3 1 2 2 1 3")));
    CHECK(found.move_count == 11);
    CHECK(found.worst(Seat::first, 5).empty());
    REQUIRE(found.worst(Seat::second, 5) == std::vector<std::size_t>{3});

    const JudgedMove& blunder = found.moves[3];
    CHECK(blunder.number == 4);
    CHECK(blunder.grade() == Grade::blunder);
    CHECK(blunder.best.actions.front() == "2");
    CHECK(blunder.best.actions.size() == 4);  // the oracle gives one move at a time
    CHECK(blunder.looked_twice);
    CHECK(blunder.explanation.refutation == std::vector<std::string>{"1"});
    CHECK(found.accuracy(Seat::first) == 100);
    // The four moves of a decided game count for a tenth each.
    CHECK(*found.accuracy(Seat::second) == Approx(100 * 0.4 / 1.4).margin(0.1));
    CHECK(found.standing(2) == 0);
    CHECK(found.standing(3) == 1);
    CHECK(found.share_done == 1);
}

TEST_CASE_METHOD(NimOracle, "a chance that is missed twice is listed once, and counted twice") {
    const Review found = must(review(nim_match({.setup = {.position = "22"}}, "1 3 1")));
    CHECK(found.count(Seat::first, Grade::blunder) == 2);
    CHECK(found.worst(Seat::first, 5).size() == 1);
}

TEST_CASE_METHOD(NimOracle, "an engine that samples blames a side only once for missing the same move") {
    visits = 100;
    const Review found = must(review(nim_match({.setup = {.position = "22"}}, "1 3 1")));
    CHECK(found.moves[0].grade() == Grade::blunder);
    CHECK(found.moves[2].grade() == Grade::inaccuracy);
}

TEST_CASE_METHOD(NimOracle, "a review shows the engine only what the mover knew") {
    Match match = nim_match(secret_config(1));
    must(match.play_typed(Seat::first, "word fig"));
    must(match.play_typed(Seat::second, "word yam"));
    must(play_moves(match, "1 3"));
    CHECK(must(review(match)).moves.size() == 2);
    CHECK(seen == std::vector<std::string>{"20 fig ?", "19 ? yam"});
}

TEST_CASE_METHOD(NimOracle, "a review of one side never searches the other's copy, even for a refutation") {
    Match match = nim_match(secret_config(1));
    must(match.play_typed(Seat::first, "word fig"));
    must(match.play_typed(Seat::second, "word yam"));
    must(play_moves(match, "1 1 1 3"));
    const Review found = must(review(match, {.only = Seat::first}));
    REQUIRE(found.moves.back().grade() == Grade::blunder);
    CHECK(found.moves.back().explanation.refutation == std::vector<std::string>{"3"});
    for (const std::string& position : seen) CHECK_THAT(position, !Catch::Contains("yam"));
}

TEST_CASE_METHOD(NimOracle, "the player's own mistakes are kept once, and counted by motif") {
    const TemporaryFolder home;
    const ScopedVariable data_home("XDG_DATA_HOME", home / "data");
    const auto no_damage = [](const Message& damage) { FAIL(damage.english()); };
    const Match match = nim_match({.setup = {.position = "22"}}, "1 3 1");
    const Review found = must(review(match));
    Record record = must(to_record(match));
    must(keep_own_mistakes(nim(), record, found, no_damage));
    CHECK(must(missed_motifs(nim(), no_damage)).empty());
    record.own_seat = Seat::first;
    for (int time = 0; time < 2; ++time) must(keep_own_mistakes(nim(), record, found, no_damage));
    CHECK(must(missed_motifs(nim(), no_damage)).at(0).count == 2);
}

TEST_CASE("a rating follows the results, and leaves out games with help") {
    using enum GameResult::Kind;
    const std::vector<Rating> history = rating_history(nim(), {{3, won}, {4, helped}, {4, won}, {5, lost}});
    REQUIRE(history.size() == 3);
    CHECK(history[0].value > 300);
    CHECK(history[1].value > history[0].value);
    CHECK(history[2].value < history[1].value);
    std::vector<GameResult> even;
    for (int pair = 0; pair < 30; ++pair) even.insert(even.end(), {{7, won}, {7, lost}});
    CHECK(rating_history(nim(), even).back().value == Approx(700).margin(30));
}

TEST_CASE("a loss to the top level earns no rating") {
    using enum GameResult::Kind;
    CHECK(rating_history(nim(), {{10, lost}}).back().value <= rating_of_level(nim(), 1));
    CHECK(rating_history(nim(), {{10, helped}, {10, lost}, {2, won}}).back().value <
          rating_history(nim(), {{2, won}}).back().value);
}

TEST_CASE_METHOD(NimOracle, "a stopped review keeps the moves that were judged in full") {
    stops_at = 3;
    const Review found = must(review(nim_match({}, "1 3 2 1 1 3")));
    CHECK(found.moves.size() == 2);
    CHECK(seen.size() == 3);
    CHECK(found.share_done < 1);
}

TEST_CASE_METHOD(NimOracle, "a game too long for the time has only some of its moves judged") {
    Match match = nim_match({.setup = {.position = "9000"}});
    while (!match.over()) must(match.play(match.status().turn, {"1"}));
    const Review found = must(review(match, {.time = Milliseconds(5000)}));
    CHECK(found.move_count == 9000);
    CHECK(found.moves.size() > 100);
    CHECK(found.moves.size() < 4500);
}

TEST_CASE_METHOD(NimOracle, "a review needs moves and scores") {
    CHECK(refusal(review(nim_match())) == "The game has no moves to review.");
    scored = false;
    CHECK_THAT(refusal(review(nim_match({}, "1"))), Catch::Contains("gives no scores"));
}

}  // namespace qiguan::testing
