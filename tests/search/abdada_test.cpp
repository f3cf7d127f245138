// Each test plays the part of two threads in turn, so that the order of events is fixed.
#include "search/abdada.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "core/base/random.h"
#include "tests/support/testing.h"

namespace qiguan::search {
namespace {

constexpr std::uint64_t outer_task = derive_seed(1, 1);
constexpr std::uint64_t inner_task = derive_seed(1, 2);

struct TwoThreads {
    std::unique_ptr<AbdadaTable> table = std::make_unique<AbdadaTable>();
    TaskStack ours{*table};
    TaskStack theirs{*table};

    // Like a search of many nodes, which would find `score`.
    std::optional<int> work_towards(int score) {
        for (int node = 0; node < 100; ++node)
            if (ours.check_overtaken()) return std::nullopt;
        return score;
    }
};

TEST_CASE_METHOD(TwoThreads,
                 "a task is busy while it runs, and afterwards gives its score without a search") {
    const auto search = [&] {
        CHECK(table->is_busy(outer_task));
        CHECK_FALSE(table->is_busy(inner_task));
        return work_towards(-30'000);
    };
    CHECK(ours.run(outer_task, search) == -30'000);
    CHECK_FALSE(table->is_busy(outer_task));
    CHECK(theirs.run(outer_task, [] { return 5; }) == -30'000);
}

TEST_CASE_METHOD(TwoThreads, "a task that is cut short leaves no claim and no score") {
    CHECK_FALSE(ours.run(outer_task, [] { return std::nullopt; }));
    CHECK_FALSE(table->is_busy(outer_task));
    CHECK(theirs.run(outer_task, [] { return 5; }) == 5);
}

TEST_CASE_METHOD(TwoThreads,
                 "a thread that is overtaken drops the tasks within, and takes the other's score") {
    const auto inner = [&] {
        theirs.run(outer_task, [] { return 7; });
        return work_towards(1);
    };
    const auto outer = [&] {
        const auto score = ours.run(inner_task, inner);
        CHECK_FALSE(score);
        CHECK(ours.is_overtaken());
        return score;
    };
    CHECK(ours.run(outer_task, outer) == 7);
    CHECK_FALSE(ours.is_overtaken());
    CHECK_FALSE(table->score_of(inner_task));
}

TEST_CASE("a deferred move is searched once it is free, or else last") {
    std::set<int> taken{1, 2};
    std::vector<int> searched;
    const auto is_taken = [&](int move) { return taken.contains(move); };
    const auto ends_node = [&](int move) {
        searched.push_back(move);
        if (move == 4) taken.erase(2);
        return false;
    };
    DeferredMoves<int> deferred;
    for (int move = 0; move < 6; ++move) CHECK_FALSE(deferred.offer(move, is_taken, ends_node));
    deferred.finish(ends_node);
    CHECK(searched == std::vector{0, 3, 4, 2, 5, 1});
}

TEST_CASE("no move is lost when more are taken than can wait") {
    std::set<int> searched;
    const auto ends_node = [&](int move) { return !searched.insert(move).second; };
    DeferredMoves<int> deferred;
    for (int move = 0; move < 100; ++move)
        CHECK_FALSE(deferred.offer(
            move, [](int /*move*/) { return true; }, ends_node));
    deferred.finish(ends_node);
    CHECK(searched.size() == 100);
}

}  // namespace
}  // namespace qiguan::search
