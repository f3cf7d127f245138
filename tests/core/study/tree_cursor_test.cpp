#include "core/study/tree_cursor.h"

#include <cstdint>
#include <string>
#include <string_view>

#include "core/match/match_record.h"
#include "tests/core/nim.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

TreeCursor nim_replay(std::string_view moves) {
    return must(TreeCursor::open(nim(), must(to_record(nim_match({}, moves)))));
}

std::string pile_at(const TreeCursor& replay) {
    return replay.here().board().position();
}

}  // namespace

TEST_CASE("a replay steps and jumps, and stops at the ends") {
    TreeCursor replay = nim_replay("1 2 3 1");
    replay.step(-1);
    CHECK(pile_at(replay) == "20");
    replay.step(3);
    CHECK(pile_at(replay) == "14");
    replay.go_to_move(1);
    CHECK(pile_at(replay) == "19");
    replay.step(INT32_MAX);
    CHECK(pile_at(replay) == "13");
    CHECK(replay.at_recorded_end());
}

TEST_CASE("a tried move becomes a variation, unless the record has it") {
    TreeCursor replay = nim_replay("1 2 3");
    must(replay.try_move("1"));
    CHECK_FALSE(replay.changed());
    CHECK(refusal(replay.try_move("4")) == "Take 1, 2 or 3.");
    CHECK(refusal(replay.try_move("note 4")) == "That is no move.");

    must(replay.try_move("3"));
    must(replay.try_move("3"));
    CHECK(pile_at(replay) == "13");
    CHECK(replay.in_variation());
    CHECK(replay.changed());
    CHECK(replay.record().tree.move_count() == 5);

    replay.leave_variation();
    CHECK(pile_at(replay) == "19");
    replay.step(2);
    CHECK(pile_at(replay) == "14");
    CHECK_FALSE(replay.in_variation());
}

TEST_CASE("a replay starts after the set-up, with its comments, and keeps each seat's view") {
    Match match = nim_match(secret_config(1));
    must(match.play_typed(Seat::first, "word fig"));
    must(match.play_typed(Seat::second, "word yam"));
    must(match.play_typed(Seat::first, "2"));
    Record record = must(to_record(match));
    record.tree.comment(MoveTree::root) = "A classic.";
    record.tree.comment(2) = "A bold word.";

    TreeCursor replay = must(TreeCursor::open(nim(), record));
    replay.step(-5);
    CHECK(replay.at_start());
    CHECK(replay.comment() == "A classic.\nA bold word.");
    CHECK(pile_at(replay) == "20 fig yam");
    CHECK(replay.here(Seat::second).game().position() == "20 ? yam");
}

TEST_CASE("a line ends before a move that the rules refuse") {
    Record record = must(to_record(nim_match({}, "1 2")));
    const MoveTree::Id wrong = must(record.tree.add(1, Seat::second, "7"));
    TreeCursor replay = must(TreeCursor::open(nim(), record));
    replay.go_to(wrong);
    CHECK(pile_at(replay) == "19");
    CHECK(replay.at_end());
}

}  // namespace qiguan::testing
