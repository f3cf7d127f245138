#include "games/othello/engine/teamwork.h"

#include <cstdint>
#include <string>

#include "games/othello/engine/move_list.h"
#include "tests/games/othello/helpers.h"

namespace qiguan::othello {
namespace {

// Two threads' parts, played in turn on one.
struct TwoThreads {
    // Whether the first is told to stop before long.
    bool first_is_stopped() {
        for (int call = 0; call < 100; ++call)
            if (first.must_stop()) return true;
        return false;
    }

    Tables tables;
    NodeCounter first_counter;
    NodeCounter second_counter;
    Teamwork first{tables, first_counter};
    Teamwork second{tables, second_counter};
    std::uint64_t outer = Teamwork::node_key(first_board, 9, -1, 0);
    std::uint64_t inner = Teamwork::node_key(first_board, 5, -1, 0);
};

TEST_CASE_METHOD(TwoThreads, "A node is busy while a thread is in it, and is not searched again") {
    const int score = first.visit(outer, [&] {
        CHECK(second.is_busy(outer));
        CHECK(!second.is_busy(inner));
        CHECK(!first_is_stopped());
        return -250;
    });
    CHECK(score == -250);
    CHECK(!second.is_busy(outer));
    CHECK(second.visit(outer, [] { return 1; }) == -250);
}

TEST_CASE_METHOD(TwoThreads,
                 "A thread leaves a node that another has finished, and posts nothing half done") {
    const int score = first.visit(outer, [&] {
        return first.visit(inner, [&] {
            second.visit(outer, [] { return 300; });
            CHECK(first_is_stopped());
            return 0;
        });
    });
    CHECK(score == 300);
    CHECK(!first_is_stopped());
    CHECK(second.visit(inner, [] { return 7; }) == 7);
}

TEST_CASE("Moves are tried best first, the deferred ones last, until one cuts off") {
    const auto tried = [](char deferred, char cutting) {
        MoveList<char> list;
        for (const char move : {'b', 'd', 'a', 'c'}) list.add(move, -move);
        std::string order;
        Teamwork::try_each(
            list, [&](char move) { return move == deferred; },
            [&](char move) {
                order += move;
                return move == cutting;
            });
        return order;
    };
    CHECK(tried('-', '-') == "abcd");
    CHECK(tried('b', '-') == "acdb");
    CHECK(tried('a', 'c') == "bc");
}

}  // namespace
}  // namespace qiguan::othello
