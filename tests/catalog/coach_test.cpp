// What every game's coach must do, whatever the position.
#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "core/match/match_record.h"
#include "core/study/exercise.h"
#include "core/study/review.h"
#include "games/catalog.h"
#include "tests/catalog/variants.h"

namespace qiguan::testing {
namespace {

// Go's network is slow under the sanitizers, so its games are short, and its options are tried on a small
// board.
Record random_record(Variant variant) {
    const bool is_go = variant.kind->id == "go";
    if (is_go && !variant.options.empty()) variant.options.emplace("size", "9");
    Match match = variant.start();
    Random random(5);
    wander(match, random, is_go ? 6 : 24);
    return must(to_record(match));
}

Review review_of(const GameKind& kind, const Record& record, std::size_t threads) {
    std::vector<std::unique_ptr<Engine>> engines(threads);
    for (std::unique_ptr<Engine>& engine : engines) engine = kind.engines.front().create({});
    return must(
        review_game(kind, record, record.tree.line_end(), engines, {.move_time = Milliseconds(1)}, {}, {}));
}

}  // namespace

TEST_CASE("every answer to every step of a lesson solves it") {
    for (const GameKind* kind : catalog()) {
        const std::vector<LessonStep> steps = kind->lesson();
        CHECK(std::ranges::any_of(steps, &LessonStep::is_typed));
        for (const LessonStep& step : steps) {
            CAPTURE(kind->id, step.task);
            CHECK((!step.answers.empty() && !step.praise.empty()));
            for (const std::string& answer : step.answers)
                must(must(Exercise::begin(*kind, step)).attempt(answer));
        }
    }
}

TEST_CASE("the levels' ratings are known") {
    for (const GameKind* kind : catalog()) {
        CAPTURE(kind->id);
        CHECK(kind->coach.level_ratings.front() > 0);
        CHECK(std::ranges::is_sorted(kind->coach.level_ratings));
    }
}

TEST_CASE("a review is the same on any number of threads") {
    for (const Variant& variant : main_variants()) {
        CAPTURE(variant.name);
        const Record record = random_record(variant);
        CHECK(std::ranges::equal(review_of(*variant.kind, record, 1).moves,
                                 review_of(*variant.kind, record, 2).moves,
                                 [](const JudgedMove& one, const JudgedMove& other) {
                                     return one.loss == other.loss && one.explanation == other.explanation;
                                 }));
    }
}

TEST_CASE("in a random game every mistake has a reason and a legal refutation") {
    int mistakes = 0;
    for (const Variant& variant : all_variants()) {
        const GameKind& kind = *variant.kind;
        CAPTURE(variant.name);
        const Record record = random_record(variant);
        const Review review = review_of(kind, record, 1);
        for (const JudgedMove& move : review.moves) {
            if (move.grade() == Grade::sound) continue;
            ++mistakes;
            CAPTURE(move.number, move.explanation.reason);
            CHECK(std::ranges::count(kind.coach.motifs, move.explanation.motif, &Motif::id) == 1);
            CHECK_FALSE(move.explanation.reason.empty());
            Match after = must(to_match(kind, record, move.node, {}));
            CHECK(move.explanation.refutation.empty() == (after.status().phase != Phase::play));
            for (const std::string& action : move.explanation.refutation)
                must(after.play_typed(after.status().turn, action));
        }
    }
    CHECK(mistakes > 20);
}

}  // namespace qiguan::testing
