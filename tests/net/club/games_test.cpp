#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include "core/base/text.h"
#include "tests/net/club/test_club.h"

namespace qiguan::testing {
namespace {

using ClubVerb = Request::Verb;

int pieces_shown(const SeatView& view) {
    return static_cast<int>(std::ranges::count_if(view.board().scene({}).cells, [](const Cell& cell) {
        return cell.piece && !cell.piece->letters.empty();
    }));
}

std::string first_choice(const ClubMember& member) {
    return member.view().game().choices(member.view().seat()).front().action;
}

}  // namespace

TEST_CASE_METHOD(TestClub, "club: a rated game is judged, ends, and moves both ratings") {
    ClubMember& ann = enter("ann");
    ClubMember& bo = enter("bo");
    const club::Number number = start({&ann, &bo}, {"xiangqi"});
    CHECK(request(bo, ClubVerb::act, "h9g7") == "It is not your turn.");
    CHECK(refusal(ann.client->call(
              club::line_of("play", number, club::Number{0}, Request{.text = "a0a5"}))) != "accepted");
    play(ann, "C2=5");
    play(bo, "h9g7");
    CHECK(request(ann, ClubVerb::hints) == "A rated game has no hints.");
    CHECK(request(bo, ClubVerb::resign) == "accepted");
    CHECK(request(bo, ClubVerb::undo) == "The game is over.");

    CHECK(ann.view().status().outcome->winner == Team::first);
    CHECK(ann.game->verdict().at(0).english() == "New ratings: +ann (1662), +bo (1338)");
    const auto ladder = bo.list<club::LadderRow>(club::line_of("ladder", "xiangqi"));
    REQUIRE(ladder.size() == 2);
    CHECK((ladder[0].name == "+ann" && ladder[0].rating == 1662 && ladder[0].deviation == 290 &&
           ladder[0].games == 1));
    CHECK(bo.list<club::LadderRow>(club::line_of("ladder", "go")).empty());

    restart();
    catch_up();
    ClubMember& cy = enter("cy");
    CHECK(cy.list<club::LadderRow>(club::line_of("ladder", "xiangqi")).at(1).rating == 1338);
    CHECK(cy.list<club::GameSummary>(club::line_of("history", "+bo")).at(0).result == "first");
    open(cy, number);
    const Record record = must(cy.game->dated_record());
    CHECK((record.tree.move_count() == 2 && record.players[Seat::second] == "+bo" &&
           record.outcome->reason == "resignation"));
}

TEST_CASE_METHOD(TestClub, "club: undo, draw and rematch need the opponent's consent") {
    ClubMember& ann = enter("ann");
    ClubMember& bo = enter("bo");
    const club::Number number = start({&ann, &bo}, {.game = "nim", .rated = false});
    play(ann, "1");
    request(ann, ClubVerb::undo);
    request(bo, ClubVerb::decline);
    CHECK(bo.view().move_count() == 1);
    request(ann, ClubVerb::undo);
    request(bo, ClubVerb::accept);
    play(ann, "3");
    request(ann, ClubVerb::hints);
    request(bo, ClubVerb::accept);
    request(ann, ClubVerb::draw);

    restart();
    catch_up();
    CHECK(bo.view().game().position() == "17");
    CHECK(bo.game->hints_allowed());
    ClubMember& spectator = enter("cy");
    open(spectator, number);
    CHECK_FALSE(spectator.game->hints_allowed());
    CHECK(request(bo, ClubVerb::accept) == "accepted");
    CHECK(ann.view().status().outcome->reason == "agreement");
    CHECK(ann.game->verdict().empty());

    request(ann, ClubVerb::rematch);
    request(bo, ClubVerb::accept);
    CHECK(ann.game->summary().number == number + 1);
    CHECK((ann.view().seat() == Seat::second && bo.view().seat() == Seat::first));
    play(bo, "2");
    CHECK(ann.view().move_count() == 1);
}

TEST_CASE_METHOD(TestClub, "club: no hidden piece reaches a spectator or the opponent before the end") {
    ClubMember& ann = enter("ann");
    ClubMember& bo = enter("bo");
    ClubMember& cy = enter("cy");
    const club::Number number = start({&ann, &bo}, {"junqi", {{"mode", "dark"}}});
    const std::string opening = "open " + std::to_string(number) + "\n";
    RawConnection& spectator = connect("hello 1 dee\n" + opening);
    RawConnection& opponent = connect("hello 1 bo\n" + opening);
    wait_until([&] { return spectator.has_heard("\nok") && opponent.has_heard("\nok"); });

    Random random(1);
    const std::string layout = ann.view().kind().layouts->random(random);
    play(ann, "draft " + layout);
    play(ann, "ready");
    const std::string other_layout = bo.view().kind().layouts->random(random);
    play(bo, "layout " + other_layout);
    play(ann, "a6-b5");
    play(ann, "guess a7 bomb");
    request(ann, ClubVerb::say, "between us");
    open(cy, number);
    play(bo, "e7-d8");
    CHECK(pieces_shown(cy.view()) == 0);
    CHECK(pieces_shown(bo.view()) == 25);
    CHECK(cy.view().move_count() == 2);
    CHECK_FALSE(cy.game->record());
    CHECK(request(cy, ClubVerb::resign) == "You are watching this game.");
    CHECK(refusal(cy.client->call(club::line_of(
              "play", number, club::Number{4}, Request{ClubVerb::resign}))) == "You are watching this game.");

    for (RawConnection* connection : {&spectator, &opponent}) {
        connection->send(opening + "history \"\"\nfolder\n");
        wait_until([&] { return connection->has_heard("\nno "); });
        CHECK_FALSE((connection->has_heard(layout) || connection->has_heard("bomb")));
    }
    CHECK((opponent.has_heard(other_layout) && opponent.has_heard("between us")));
    CHECK_FALSE((spectator.has_heard(other_layout) || spectator.has_heard("between us")));

    request(bo, ClubVerb::resign);
    wait_until([&] { return spectator.has_heard(layout); });
    CHECK(pieces_shown(cy.view()) == pieces_shown(bo.view()));
    CHECK(pieces_shown(cy.view()) == 50);
    CHECK(must(cy.game->record()).tree.move_count() == 4);
    CHECK_FALSE(spectator.has_heard("bomb"));
}

TEST_CASE_METHOD(TestClub, "club: the deal of a game of chance is told only at the end") {
    ClubMember& ann = enter("ann");
    ClubMember& bo = enter("bo");
    start({&ann, &bo}, {"junqi", {{"mode", "flip"}}});
    CHECK(ann.client->latest_update().deal == 0);
    play(ann, first_choice(ann));
    CHECK(pieces_shown(bo.view()) == 1);
    request(bo, ClubVerb::resign);
    CHECK(pieces_shown(bo.view()) == 50);
    CHECK(refusal(seek(ann, {.game = "nim", .options = {{"secrets", "on"}}, .position = "9"})) ==
          "A position would show the hidden pieces to everybody.");
}

TEST_CASE_METHOD(TestClub, "club: four members play in teams, and each is rated against the other team") {
    const std::vector<ClubMember*> players{&enter("n"), &enter("s"), &enter("e"), &enter("w")};
    start(players, {"team-nim"});
    request(*players[2], ClubVerb::say, "hello");
    CHECK(players[0]->game->chat().back().seat == Seat::third);
    request(*players[0], ClubVerb::draw);
    CHECK(request(*players[2], ClubVerb::accept) == "There is no offer to answer.");
    CHECK(request(*players[3], ClubVerb::decline) == "accepted");
    for (int move = 0; move < 7; ++move) play(*players[move % 4], move < 6 ? "3" : "2");
    CHECK(players[1]->game->verdict().at(0).english() ==
          "New ratings: +n (1662), +s (1338), +e (1662), +w (1338)");
}

TEST_CASE_METHOD(TestClub,
                 "club: in four-player Junqi nobody hears another's layout, and an ally plays on alone") {
    const std::vector<ClubMember*> players{&enter("s"), &enter("e"), &enter("n"), &enter("w")};
    const club::Number number = start(players, {"junqi4", {{"mode", "allies"}}});
    ClubMember& spectator = enter("x");
    open(spectator, number);
    for (ClubMember* player : players) play(*player, "ready");
    play(*players[0], "g6-g7");
    CHECK(request(*players[1], ClubVerb::resign) == "accepted");
    CHECK(request(*players[1], ClubVerb::resign) == "You are out, and your ally plays on.");
    CHECK(request(*players[0], ClubVerb::undo) == "A player has left the game since your last move.");
    restart();
    catch_up();
    wait_until([&] { return players[2]->game->link()->state == LinkStatus::State::connected; });
    play(*players[2], "k12-k11");
    const auto flags_seen = [](const ClubMember& member) {
        return std::ranges::count(member.view().board().position(), 'l');
    };
    CHECK(flags_seen(*players[0]) == 2);
    CHECK(flags_seen(*players[3]) == 1);
    CHECK(flags_seen(spectator) == 0);
    CHECK(spectator.view().status().is_out[Seat::second]);
    CHECK(request(*players[3], ClubVerb::resign) == "accepted");
    CHECK(spectator.view().status().outcome->winner == Team::first);
}

TEST_CASE_METHOD(TestClub,
                 "club: the computer takes any seats, through a restart, and such a game is unrated") {
    ClubMember& ann = enter("ann");
    ClubMember& bo = enter("bo");
    const club::Number number =
        must(seek(ann, {"team-nim", {{"secrets", "on"}}}, {computer_place, invited(bo), computer_place}));
    must(bo.client->call(club::line_of("take", number, club::Number{0})));
    restart();
    catch_up();
    for (ClubMember* member : {&ann, &bo}) {
        open(*member, number);
        play(*member, "word secret");
    }
    for (int round = 0; round < 5; ++round) {
        ClubMember& mover = round % 2 == 0 ? ann : bo;
        wait_until([&] {
            return mover.view().status().phase == Phase::play &&
                   mover.view().status().may_act[mover.view().seat()];
        });
        if (round == 1) request(mover, ClubVerb::draw);
        CHECK_FALSE(mover.view().offer());
        play(mover, "3");
    }
    wait_until([&] { return ann.view().over(); });
    CHECK(ann.view().status().outcome->winner == Team::second);
    CHECK(ann.list<club::LadderRow>(club::line_of("ladder", "team-nim")).empty());
    request(ann, ClubVerb::rematch);
    CHECK(bo.game->summary().number == number + 1);
}

TEST_CASE_METHOD(TestClub, "club: its engine proposes the dead stones, and the players accept the count") {
    ClubMember& ann = enter("ann");
    ClubMember& bo = enter("bo");
    start({&ann, &bo}, {"go", {{"size", "5"}}});
    play(ann, "c3");
    play(bo, "pass");
    play(ann, "pass");
    wait_until([&] { return !ann.view().status().needs_proposal; });
    for (ClubMember* member : {&ann, &bo}) {
        catch_up();
        if (member->view().status().may_act[member->view().seat()]) play(*member, "accept");
    }
    CHECK(bo.view().status().outcome->winner == Team::first);
}

TEST_CASE_METHOD(TestClub, "club: a flag falls with nobody there") {
    ClubMember& ann = enter("ann");
    ClubMember& bo = enter("bo");
    const club::Number number = start({&ann, &bo}, {.game = "nim", .clock = "0.002+0"});
    bo.game.reset();
    play(ann, "1");
    ann.game.reset();
    wait_until([&] { return ann.client->own_games().at(number).result == "first"; });
    open(bo, number);
    CHECK(bo.view().status().outcome->reason == "time");
    CHECK(bo.list<club::LadderRow>(club::line_of("ladder", "nim")).empty());  // Bo never moved
}

TEST_CASE_METHOD(TestClub, "club: a game whose first move never comes ends by itself, unrated") {
    ClubMember& ann = enter("ann");
    ClubMember& bo = enter("bo");
    const club::Number live = start({&ann, &bo}, {.game = "nim", .clock = "10+0"});
    const club::Number slow = start({&ann, &bo}, {.game = "nim", .clock = club::clock_of_days(1)});
    const club::Number begun = start({&ann, &bo}, {.game = "nim", .clock = "10+0"});
    play(ann, "1");
    const club::Number set_up =
        start({&ann, &bo}, {.game = "nim", .options = {{"secrets", "on"}}, .clock = "10+0"});
    play(ann, "word one");
    config.limits.patience_with_clock = club::Duration{1};
    restart();
    wait_until([&] { return bo.view().over(); });
    catch_up();

    const auto finished = ann.list<club::GameSummary>(club::line_of("history", ""));
    REQUIRE(finished.size() == 2);
    CHECK((finished[0].number == set_up && finished[0].result == "first"));
    CHECK((finished[1].number == live && finished[1].result == "second"));
    CHECK((ann.client->own_games().contains(slow) && ann.client->own_games().contains(begun)));
    CHECK(bo.game->verdict().at(0).english() == "Not everybody had moved, so no rating changes.");
    CHECK(ann.list<club::LadderRow>(club::line_of("ladder", "nim")).empty());
}

TEST_CASE_METHOD(TestClub, "club: a player who stalls while no clock runs can be claimed against") {
    ClubMember& ann = enter("ann");
    ClubMember& bo = enter("bo");
    start({&ann, &bo}, {"nim"});
    play(ann, "1");
    CHECK(request(ann, ClubVerb::claim).starts_with("Your opponent has "));
    CHECK_FALSE(ann.game->link()->may_claim);
    config.limits.patience_without_clock = club::Duration{0};
    restart();
    catch_up();
    CHECK(ann.game->link()->may_claim);
    CHECK(request(bo, ClubVerb::claim).starts_with("A win can be claimed only"));
    CHECK(request(ann, ClubVerb::claim) == "accepted");
    CHECK(bo.view().status().outcome->winner == Team::first);
}

TEST_CASE_METHOD(TestClub,
                 "club: a member has many slow games, and is told on entering where it is their turn") {
    ClubMember& ann = enter("ann");
    ClubMember& bo = enter("bo");
    const club::Terms slow{.game = "nim", .clock = club::clock_of_days(3)};
    const club::Number first = start({&ann, &bo}, slow);
    play(ann, "1");
    play(bo, "1");
    CHECK(ann.view().clocks()->left(Seat::second) == std::chrono::days(3));
    const club::Number second = start({&ann, &bo}, slow);
    play(ann, "2");
    request(ann, ClubVerb::say, "your move");
    members.clear();

    restart();
    ClubMember& back = enter("bo");
    CHECK_FALSE(back.client->own_games().at(first).awaits("+bo"));
    CHECK(back.client->own_games().at(second).awaits("+bo"));
    CHECK(back.client->own_games().at(second).terms.days() == 3);
    open(back, second);
    CHECK(back.game->chat().back().text == "your move");
    play(back, "3");
}

}  // namespace qiguan::testing
