#include "core/game/record.h"

#include <string>
#include <vector>

#include "core/base/limits.h"
#include "core/base/random.h"
#include "tests/core/nim.h"
#include "tests/support/testing.h"

namespace qiguan::testing {

TEST_CASE("trees are equal by their moves and comments, in whatever order they grew") {
    using Ids = std::vector<MoveTree::Id>;
    MoveTree deep_first;
    const auto opening = must(deep_first.add(MoveTree::root, Seat::first, "a"));
    const auto reply = must(deep_first.add(opening, Seat::second, "b"));
    const auto variation = must(deep_first.add(MoveTree::root, Seat::first, "c"));
    CHECK(deep_first.children(MoveTree::root) == Ids{opening, variation});
    CHECK(deep_first.path_to(deep_first.line_end()) == Ids{opening, reply});

    MoveTree wide_first;
    must(wide_first.add(MoveTree::root, Seat::first, "a"));
    must(wide_first.add(MoveTree::root, Seat::first, "c"));
    CHECK_FALSE(wide_first == deep_first);
    const auto last = must(wide_first.add(opening, Seat::second, "b"));
    CHECK(wide_first == deep_first);
    wide_first.comment(last) = "!";
    CHECK_FALSE(wide_first == deep_first);
}

TEST_CASE("the deepest tree that is allowed needs no recursion, and takes no further move") {
    MoveTree tree;
    MoveTree::Id last = MoveTree::root;
    while (tree.move_count() < limits::tree_moves) last = *tree.add(last, Seat::first, "a");
    CHECK(tree.path_to(tree.line_end()).size() == limits::tree_moves);
    CHECK(refusal(tree.add(last, Seat::first, "a")) == "The game has more than 2000000 moves.");
}

TEST_CASE("games and engines are found by name in any case, or the choices are listed") {
    CHECK(must(find_game({&nim()}, "NIM")) == &nim());
    CHECK(refusal(find_game({&nim()}, "go")) == "There is no game \"go\". Choose from: nim.");
    CHECK(must(find_engine(nim(), ""))->id == "wise");
    CHECK(refusal(find_engine(nim(), "x")) == "Nim has no engine \"x\". Choose from: wise, foolish.");
}

// A save keeps a deal as its seed, so another sequence would spoil every such save.
TEST_CASE("the random sequence never changes") {
    Random random(0);
    CHECK(random.next() == 0xe220a8397b1dcdaf);
    CHECK(random.next() == 0x6e789e6aa1b965f4);
    std::string letters = "abcdefgh";
    Random(derive_seed(1, 2)).shuffle(letters);
    CHECK(letters == "gcedfabh");
}

}  // namespace qiguan::testing
