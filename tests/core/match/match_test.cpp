#include "core/match/match.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/match/match_record.h"
#include "core/session/request.h"
#include "core/storage/save.h"
#include "tests/core/nim.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

using enum Seat;

Match match_with_secrets(std::uint64_t deal) {
    Match match = nim_match(secret_config(deal));
    must(match.play_typed(second, "word owl"));
    must(match.play_typed(first, "word fox"));
    return match;
}

// What the first seat holds of a match that is played over a link.
SeatView first_seats_side(const Match& whole) {
    SeatView side = must(SeatView::start(nim(), whole.config(), first));
    for (const Ply& ply : whole.view(first).log()) must(side.replay(ply.entry()));
    return side;
}

}  // namespace

TEST_CASE("a match refuses what is illegal, out of turn or too late, and is unchanged") {
    Match match = nim_match({.setup = {.position = "4"}});
    CHECK(refusal(match.play_typed(first, "4")) == "Take 1, 2 or 3.");
    CHECK(refusal(match.play_typed(second, "1")) == "It is not your turn.");
    CHECK(match.log().empty());
    must(play_moves(match, "1 3"));
    CHECK(match.status().outcome->winner == Team::second);
    CHECK(refusal(match.play_typed(first, "1")) == "The game is over.");
    CHECK(match.move_count() == 2);
}

TEST_CASE("a match does not start on a bad position or option") {
    CHECK(refusal(Match::start(nim(), {.setup = {.position = "0"}})) == "A pile needs a stone.");
    CHECK(refusal(Match::start(nim(), {.setup = {{{"komi", "7"}}}})) == "This game has no option \"komi\".");
}

TEST_CASE("each seat's copy hears only what that seat may know") {
    Match match = match_with_secrets(7);
    must(match.play_typed(second, "note hen"));
    CHECK(match.view(first).game().position() == "20 ? fox");
    CHECK(match.view(second).game().position() == "20 owl ? hen");
    CHECK(match.referee().position() == "20 owl fox");
    CHECK(match.move_count() == 0);
    CHECK_FALSE(match.undo_point({}));
}

TEST_CASE("a view holds no deal, no other seat's secret or note, and shows all only at the end") {
    Match match = match_with_secrets(7);
    must(match.play_typed(second, "note hen"));
    const SeatView& view = match.view(first);
    CHECK(view.config().setup.deal == 0);
    REQUIRE(view.log().size() == 2);
    CHECK(view.log()[0].entry() == LogEntry{second, false, "", "word ?"});
    CHECK(view.board().position() == "20 ? fox");

    match.end({Ending::Kind::resignation, first});
    CHECK(view.board().position() == "20 owl fox");
    match.take_back(2);
    CHECK(view.board().position() == "20 ? fox");
}

TEST_CASE("four seats in two teams play, save and change places with no code of their own") {
    const MatchConfig config{.setup = {{{"secrets", "on"}}, "9"},
                             .players = {{.name = "A"}, {.name = "B"}, {.name = "C"}, {.name = "D"}},
                             .clock = TimeControl{Milliseconds(60'000)}};
    Match match = must(Match::start(team_nim(), config));
    for (const Seat seat : match.seats()) must(match.play_typed(seat, "word " + config.players[seat].name));
    must(play_moves(match, "3 3"));
    must(match.play_typed(fourth, "note hm"));
    CHECK(match.view(third).game().position() == "3 ? ? C ?");
    CHECK(refusal(match.play_typed(fourth, "1")) == "It is not your turn.");

    match.set_offer(Offer{Offer::Kind::draw, first});
    CHECK(refusal(apply_request(match, third, Request::Verb::accept)) == "There is no offer to answer.");
    must(apply_request(match, fourth, Request::Verb::decline));
    must(match.play_typed(third, "3"));

    const Match loaded = must_be_whole(read_save({&team_nim()}, write_save(match)));
    CHECK(loaded.view(fourth).game().position() == "0 ? ? ? D hm");
    CHECK(loaded.status().outcome->winner == Team::first);
    CHECK(loaded.rematch_config().players[first].name == "D");
    CHECK(loaded.rematch_config().half_points == PerSeat<int>{0, 2, 0, 2});
}

TEST_CASE("any run of steps back and on through a long game finds the right position") {
    constexpr int length = 3000;
    Match match = nim_match({.setup = {.position = "9999"}});
    for (int move = 0; move < length; ++move) must(match.play(match.status().turn, {"1"}));
    Random random(1);
    for (int step = 0; step < 300; ++step) {
        const int back = random.below(random.below(10) == 0 ? 400 : 3);
        match.take_back(std::max(match.move_count() - back, 0));
        for (int count = random.below(40); count > 0; --count) (void)match.redo({});
        REQUIRE(match.view(second).game().position() == std::to_string(9999 - match.move_count()));
    }
}

TEST_CASE("a new move drops what could have been redone, and a note does not") {
    Match match = nim_match({}, "1 2 3");
    match.take_back(1);
    must(match.play_typed(first, "note hmm"));
    CHECK(match.undone().size() == 2);
    must(match.play_typed(second, "1"));
    CHECK(refusal(match.redo({})) == "There is nothing to redo.");
}

TEST_CASE("any walk of moves, undos and redos agrees with a plain list of positions") {
    Random random(GENERATE(range(0, 20)));
    Match match = match_with_secrets(random.next());
    std::vector<std::string> positions{match.referee().position()};
    std::size_t now = 0;
    for (int step = 0; step < 100; ++step) {
        const int step_kind = random.below(4);
        if (step_kind == 0 && now > 0) {
            match.take_back(*match.undo_point({}));
            --now;
        } else if (step_kind == 1) {
            const bool redone = static_cast<bool>(match.redo({}));
            REQUIRE(redone == (now + 1 < positions.size()));
            now += redone ? 1 : 0;
        } else if (!match.over()) {
            const Seat seat = match.status().turn;
            must(match.play_typed(seat, random.pick(match.view(seat).game().choices(seat)).action));
            positions.resize(++now);
            positions.push_back(match.referee().position());
        }
        REQUIRE(match.referee().position() == positions[now]);
        REQUIRE(match.move_count() == static_cast<int>(now));
    }
}

TEST_CASE("undo cannot roll again, and the result tells that something was seen") {
    Match match = match_with_secrets(GENERATE(range(0, 5)));
    must(match.play_typed(first, "roll"));
    const std::string rolled = match.log().back().entry().event;
    CHECK_FALSE(match.assistance().saw_hidden_pieces);
    match.take_back(*match.undo_point({}));
    must(match.play_typed(first, "roll"));
    CHECK(match.log().back().entry().event == rolled);
    match.end({Ending::Kind::resignation, first});
    CHECK(match.status().outcome->details ==
          std::vector{msg("Hidden pieces were seen and then taken back.")});
}

TEST_CASE("a draw offer outlives its maker's move only, and any other offer no move") {
    Match match = nim_match();
    match.set_offer(Offer{Offer::Kind::draw, first});
    must(match.play_typed(first, "1"));
    CHECK(match.offer());
    must(match.play_typed(second, "1"));
    CHECK_FALSE(match.offer());
    match.set_offer(Offer{Offer::Kind::undo, first});
    must(match.play_typed(first, "1"));
    CHECK_FALSE(match.offer());
}

TEST_CASE("a draw offer lapses with the move that ends the game") {
    Match match = nim_match();
    while (!match.over()) {
        const Seat mover = match.status().turn;
        match.set_offer(Offer{Offer::Kind::draw, mover});
        must(match.play_typed(mover, "1"));
    }
    CHECK_FALSE(match.offer());
    CHECK_FALSE(match.view(second).offer());
}

TEST_CASE("a rematch swaps the players, who keep their points") {
    Match match = nim_match({.players = {{.name = "Ann"}, {.name = "Bo"}}, .half_points = {1, 3}});
    match.end({Ending::Kind::resignation, second});
    CHECK(match.status().outcome->explanation.english() == "South resigned.");
    const MatchConfig next = match.rematch_config();
    CHECK(next.players[Seat::first].name == "Bo");
    CHECK(next.half_points == PerSeat<int>{3, 3});
}

TEST_CASE("a rematch's deal follows from the last only where the user gave a seed") {
    const bool repeatable = GENERATE(false, true);
    const Match match = nim_match({.setup = {.deal = 5}, .repeatable = repeatable});
    CHECK(match.rematch_config().setup.deal != 5);
    CHECK((match.rematch_config().setup.deal == match.rematch_config().setup.deal) == repeatable);
    CHECK((match.rematch_config().seed == match.rematch_config().seed) == repeatable);
}

TEST_CASE("one seat's side of a match becomes the whole with the true secrets, and with no others") {
    Match whole = match_with_secrets(7);
    must(play_moves(whole, "roll roll roll roll roll roll"));
    const SeatView side = first_seats_side(whole);
    CHECK(side.config().setup.deal == 0);
    CHECK(side.game().position() == whole.view(first).game().position());
    CHECK_THAT(refusal(SavedGame(first_seats_side(whole)).record()), Catch::Contains("only one side's view"));

    CHECK(must(Match::verify_and_reveal(side, 7, {"word owl"})).referee().position() ==
          whole.referee().position());
    CHECK_THAT(refusal(Match::verify_and_reveal(side, 8, {"word owl"})),
               Catch::Contains("It should have come to \"roll"));
    CHECK_THAT(refusal(Match::verify_and_reveal(side, 7, {})), Catch::StartsWith("Cannot play move 1"));
}

TEST_CASE("a list of moves reads the same with numbers, commas and full-width characters") {
    for (const char* moves : {"1 2 3", "1. 1 2 2. 3", " 1,2;3\r\n", "１，２　３"})
        CHECK(nim_match({}, moves).referee().position() == "14");
    Match match = nim_match();
    CHECK(refusal(play_moves(match, "1 7 1")) == "Cannot play move 2, \"7\": Take 1, 2 or 3.");
}

TEST_CASE("a match becomes a record without its notes, and any node of that a match again") {
    Match match =
        nim_match({.players = {{.name = "Ann"}, {.type = PlayerType::computer, .level = 5}}}, "1 2");
    must(match.play_typed(first, "note hmm"));
    const Record record = must(to_record(match));
    CHECK(record.players == PerSeat<std::string>{"Ann", "qiguan level 5"});
    CHECK(record.tree.move_count() == 2);
    CHECK(must(to_match(nim(), record, record.tree[MoveTree::root].first_child, {}))
              .view(first)
              .game()
              .position() == "19");
}

TEST_CASE("an undo keeps the notes that were made since, and a redo does not repeat them") {
    Match match = nim_match({}, "1 2");
    must(match.play_typed(first, "note hen"));
    must(match.play_typed(first, "3"));
    must(match.play_typed(first, "note bee"));
    match.take_back(1);
    CHECK(match.view(first).game().position() == "19 hen bee");
    CHECK(match.view(second).game().position() == "19");
    while (match.redo({})) {
    }
    CHECK(match.view(first).game().position() == "14 hen bee");
}

TEST_CASE("a stated result holds only where the match stood when it was kept") {
    Match match = nim_match({}, "1 2");
    keep_recorded_result(match, "1-0");
    CHECK(must(to_record(match)).result == "1-0");
    match.end({Ending::Kind::resignation, first});
    CHECK(recorded_result(match).empty());
    match.take_back(1);
    must(match.play_typed(second, "3"));
    CHECK(recorded_result(match).empty());
}

}  // namespace qiguan::testing
