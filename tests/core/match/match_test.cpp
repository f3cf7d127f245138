#include "core/match/match.h"

#include "core/match/match_record.h"
#include "tests/core/nim.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

using enum Seat;

Match match_with_secrets(std::uint64_t deal) {
    Match match = nim_match(secret_config(deal));
    must(act(match, second, "word owl"));
    must(act(match, first, "word fox"));
    return match;
}

// What the first seat holds of a match that is played over a link.
Match first_seats_side(const Match& whole) {
    MatchConfig config = whole.config();
    config.only_seat = first;
    Match side = nim_match(config);
    for (const Ply& ply : whole.log())
        must(side.replay(ply.entry.action == "word owl" ? LogEntry{second, false, "", "word ?"} : ply.entry));
    return side;
}

}  // namespace

TEST_CASE("a match refuses what is illegal, out of turn or too late, and is unchanged") {
    Match match = nim_match({.setup = {.position = "4"}});
    CHECK(refusal(act(match, first, "4")) == "Take 1, 2 or 3.");
    CHECK(refusal(act(match, second, "1")) == "It is not your turn.");
    CHECK(match.log().empty());
    must(play_moves(match, "1 3"));
    CHECK(match.status().outcome->winner == second);
    CHECK(refusal(act(match, first, "1")) == "The game is over.");
    CHECK(match.move_count() == 2);
}

TEST_CASE("a match does not start on a bad position or option") {
    CHECK(refusal(Match::start(nim(), {.setup = {.position = "0"}})) == "A pile needs a stone.");
    CHECK(refusal(Match::start(nim(), {.setup = {{{"komi", "7"}}}})) == "This game has no option \"komi\".");
}

TEST_CASE("each seat's copy hears only what that seat may know") {
    Match match = match_with_secrets(7);
    must(act(match, second, "note hen"));
    CHECK(match.view(first).position() == "20 ? fox");
    CHECK(match.view(second).position() == "20 owl ? hen");
    CHECK(match.fullest_view().position() == "20 owl fox");
    CHECK(match.move_count() == 0);
    CHECK_FALSE(match.undo_point({}));
}

TEST_CASE("a new move drops what could have been redone, and a note does not") {
    Match match = nim_match({}, "1 2 3");
    match.take_back(1);
    must(act(match, first, "note hmm"));
    CHECK(match.undone().size() == 2);
    must(act(match, second, "1"));
    CHECK(refusal(match.redo({})) == "There is nothing to redo.");
}

TEST_CASE("any walk of moves, undos and redos agrees with a plain list of positions") {
    Random random(GENERATE(range(0, 20)));
    Match match = match_with_secrets(random.next());
    std::vector<std::string> positions{match.fullest_view().position()};
    std::size_t now = 0;
    for (int step = 0; step < 100; ++step) {
        const int binding = random.below(4);
        if (binding == 0 && now > 0) {
            match.take_back(*match.undo_point({}));
            --now;
        } else if (binding == 1) {
            const bool redone = static_cast<bool>(match.redo({}));
            REQUIRE(redone == (now + 1 < positions.size()));
            now += redone ? 1 : 0;
        } else if (!match.over()) {
            const Seat seat = match.status().turn;
            must(act(match, seat, random.pick(match.view(seat).choices(seat)).action));
            positions.resize(++now);
            positions.push_back(match.fullest_view().position());
        }
        REQUIRE(match.fullest_view().position() == positions[now]);
        REQUIRE(match.move_count() == static_cast<int>(now));
    }
}

TEST_CASE("undo cannot roll again, and the result tells that something was seen") {
    Match match = match_with_secrets(GENERATE(range(0, 5)));
    must(act(match, first, "roll"));
    const std::string rolled = match.log().back().entry.event;
    CHECK_FALSE(match.saw_hidden_pieces());
    match.take_back(*match.undo_point({}));
    must(act(match, first, "roll"));
    CHECK(match.log().back().entry.event == rolled);
    match.end({Ending::Kind::resignation, first});
    CHECK(match.status().outcome->details ==
          std::vector{msg("Hidden pieces were seen and then taken back.")});
}

TEST_CASE("a draw offer outlives its maker's move only, and any other offer no move") {
    Match match = nim_match();
    match.set_offer(Offer{Offer::Kind::draw, first});
    must(act(match, first, "1"));
    CHECK(match.offer());
    must(act(match, second, "1"));
    CHECK_FALSE(match.offer());
    match.set_offer(Offer{Offer::Kind::undo, first});
    must(act(match, first, "1"));
    CHECK_FALSE(match.offer());
}

TEST_CASE("a rematch swaps the players, who keep their points") {
    Match match = nim_match({.players = {{.name = "Ann"}, {.name = "Bo"}}, .half_points = {1, 3}});
    match.end({Ending::Kind::resignation, second});
    CHECK(match.status().outcome->explanation.english() == "South resigned.");
    const MatchConfig next = match.rematch_config();
    CHECK(next.players.first.name == "Bo");
    CHECK(next.half_points == PerSeat<int>{3, 3});
    CHECK(next.seed != match.config().seed);
    CHECK(next.setup.deal != match.config().setup.deal);
}

TEST_CASE("one seat's side of a match becomes the whole with the true secrets, and with no others") {
    Match whole = match_with_secrets(7);
    must(play_moves(whole, "roll roll roll roll roll roll"));
    const Match side = first_seats_side(whole);
    CHECK(side.config().setup.deal == 0);
    CHECK(side.view(second).position() == whole.view(first).position());
    CHECK_THAT(refusal(to_record(side)), Catch::Contains("only one side's view"));

    CHECK(must(side.verify_and_reveal(7, {"word owl"})).fullest_view().position() ==
          whole.fullest_view().position());
    CHECK_THAT(refusal(side.verify_and_reveal(8, {"word owl"})),
               Catch::Contains("It should have come to \"roll"));
    CHECK_THAT(refusal(side.verify_and_reveal(7, {})), Catch::StartsWith("Cannot play move 1"));
}

TEST_CASE("a list of moves reads the same with numbers, commas and full-width characters") {
    for (const char* moves : {"1 2 3", "1. 1 2 2. 3", " 1,2;3\r\n", "１，２　３"})
        CHECK(nim_match({}, moves).fullest_view().position() == "14");
    Match match = nim_match();
    CHECK(refusal(play_moves(match, "1 7 1")) == "Cannot play move 2, \"7\": Take 1, 2 or 3.");
}

TEST_CASE("a match becomes a record without its notes, and any node of that a match again") {
    Match match =
        nim_match({.players = {{.name = "Ann"}, {.type = PlayerType::computer, .level = 5}}}, "1 2");
    must(act(match, first, "note hmm"));
    const Record record = must(to_record(match));
    CHECK(record.players == PerSeat<std::string>{"Ann", "qiguan level 5"});
    CHECK(record.tree.move_count() == 2);
    CHECK(must(to_match(nim(), record, record.tree[MoveTree::root].first_child, {})).view(first).position() ==
          "19");
}

TEST_CASE("an undo keeps the notes that were made since, and a redo does not repeat them") {
    Match match = nim_match({}, "1 2");
    must(act(match, first, "note hen"));
    must(act(match, first, "3"));
    must(act(match, first, "note bee"));
    match.take_back(1);
    CHECK(match.view(first).position() == "19 hen bee");
    CHECK(match.view(second).position() == "19");
    while (match.redo({})) {
    }
    CHECK(match.view(first).position() == "14 hen bee");
}

TEST_CASE("a stated result holds only where the match stood when it was kept") {
    Match match = nim_match({}, "1 2");
    keep_stated_result(match, "1-0");
    CHECK(must(to_record(match)).result == "1-0");
    match.end({Ending::Kind::resignation, first});
    CHECK(stated_result(match).empty());
    match.take_back(1);
    must(act(match, second, "3"));
    CHECK(stated_result(match).empty());
}

}  // namespace qiguan::testing
