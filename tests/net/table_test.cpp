// What two honest players can do at a table over a link.
#include "tests/net/couple.h"

namespace qiguan::testing {
namespace {

Terms with_clock(int milliseconds) {
    return {.clock = TimeControl{Milliseconds(milliseconds), {}}};
}

void wait_a_while(Couple& couple, int milliseconds) {
    bool done = false;
    const auto timer = couple.loop.after(Milliseconds(milliseconds), [&done] { done = true; });
    couple.until("time to pass", [&] { return done; });
}

}  // namespace

TEST_CASE("both ends know who plays whom, and see the same moves") {
    Couple couple("xiangqi");
    for (const End* end : {&couple.host, &couple.guest}) {
        CHECK(end->match().terms().players.first.name == "Host");
        CHECK(end->match().terms().players.second.name == "客人");
    }
    CHECK(refusal(couple.guest.ask(Verb::act, "h9g7")) == "It is not your turn.");
    couple.play("炮二平五 h9g7");
    CHECK(couple.guest.moves() == "h2e2 h9g7");
    couple.check_equal();
    CHECK(couple.host.table->makes_proposals());
    CHECK_FALSE(couple.guest.table->makes_proposals());
}

TEST_CASE("a game over a link may start from given moves") {
    Match start = start_of("othello");
    must(start.play(Seat::first, {"f5"}));
    must(start.play(Seat::second, {"d6"}));
    Couple couple(start, {.host_seat = Seat::second});
    couple.does(couple.guest, Verb::act, "c3");
    CHECK(couple.guest.moves() == "f5 d6 c3");
    couple.check_equal();
}

TEST_CASE("an undo needs the other's consent, and goes back to the asker's last move") {
    Couple couple("othello");
    CHECK(refusal(couple.guest.ask(Verb::undo)) == "There is no move to undo.");
    couple.play("f5 d6 c3");
    couple.does(couple.guest, Verb::undo);
    CHECK(refusal(couple.guest.ask(Verb::accept)) == "There is no offer to answer.");
    CHECK(refusal(couple.host.ask(Verb::draw)) == "Answer your partner's request first.");
    couple.does(couple.host, Verb::decline);
    CHECK(couple.guest.count(News::Kind::declined) == 1);
    CHECK(couple.guest.moves() == "f5 d6 c3");

    couple.does(couple.guest, Verb::undo);
    couple.does(couple.host, Verb::accept);
    CHECK(couple.guest.moves() == "f5");
    couple.play("f6");
    couple.check_equal();
}

TEST_CASE("requests that cross end in one state") {
    Couple couple("othello");
    couple.play("f5 d6 c3");
    const auto cross = [&](Verb from_host, Verb from_guest, const std::string& move = "") {
        couple.relay->hold(true);
        must(couple.host.ask(from_host));
        must(couple.guest.ask(from_guest, move));
        couple.relay->hold(false);
        couple.settle();
        couple.check_equal();
    };
    SECTION("both ask to undo") {
        cross(Verb::undo, Verb::undo);
        CHECK(couple.guest.moves() == "f5 d6");
        CHECK_FALSE(couple.guest.match().offer());
    }
    SECTION("both offer a draw") {
        cross(Verb::draw, Verb::draw);
        CHECK(couple.guest.match().status().outcome->reason == "agreement");
    }
    SECTION("a move crosses an offer") {
        cross(Verb::undo, Verb::act, "d3");
        CHECK(couple.guest.moves() == "f5 d6 c3 d3");
        CHECK_FALSE(couple.guest.match().offer());
    }
    SECTION("a move crosses the undo that its player asked for") {
        couple.does(couple.guest, Verb::undo);
        cross(Verb::accept, Verb::act, "f4");  // which would be legal after the undo too
        CHECK(couple.guest.moves() == "f5");
        CHECK(couple.guest.count(News::Kind::refused) == 1);
    }
    SECTION("a rematch is asked for after a result that no longer stands") {
        couple.does(couple.guest, Verb::resign);
        couple.does(couple.guest, Verb::undo);
        couple.relay->hold(true);
        must(couple.host.ask(Verb::accept));
        cross(Verb::resign, Verb::rematch);
        CHECK(couple.guest.count(News::Kind::refused) == 1);
    }
    SECTION("both resign") {
        cross(Verb::resign, Verb::resign);
        CHECK(couple.guest.match().status().outcome->winner == couple.guest.seat());
    }
}

TEST_CASE("hints are off until both agree") {
    Couple couple("othello");
    couple.does(couple.guest, Verb::hints);
    CHECK_FALSE(couple.guest.table->hints_allowed());
    couple.does(couple.host, Verb::accept);
    CHECK(couple.guest.table->hints_allowed());
    CHECK(couple.host.table->hints_allowed());
}

TEST_CASE("a rematch swaps the colours, keeps the score, and resumes from its own saves") {
    Couple couple(start_of("othello"), {.saves = true});
    couple.play("f5");
    const std::string old_copy = couple.folder.write("copy", couple.guest.saved_text());
    couple.does(couple.guest, Verb::resign);
    const std::string first_save = couple.guest.table->save_file().path();
    couple.does(couple.guest, Verb::rematch);
    couple.does(couple.host, Verb::accept);
    CHECK(couple.guest.seat() == Seat::first);
    CHECK(couple.guest.match().terms().half_points == PerSeat<int>{0, 2});
    CHECK_FALSE(couple.reopened(contents_of(first_save))->link());

    couple.play("d3");
    const std::string newest = Couple::kill(couple.guest);
    couple.resume(couple.guest, old_copy);
    couple.until("the refusal", [&] { return couple.guest.state() == LinkState::broken; });
    CHECK_THAT(couple.guest.trouble(), Catch::Contains("Open the newest save"));

    Couple::kill(couple.guest);
    couple.resume(couple.guest, newest);
    couple.resume(couple.host, Couple::kill(couple.host));
    couple.settle();
    couple.play("c3");
    CHECK(couple.guest.moves() == "d3 c3");
    couple.check_equal();
}

TEST_CASE("a guest's older save catches up, but a host's loses no move") {
    Couple couple(start_of("othello"), {.saves = true});
    couple.play("f5");
    const std::string old_host = couple.folder.write("host", couple.host.saved_text());
    const std::string old_guest = couple.folder.write("guest", couple.guest.saved_text());
    couple.play("d6 c3");

    Couple::kill(couple.guest);
    couple.resume(couple.guest, old_guest);
    couple.settle();
    CHECK(couple.guest.moves() == "f5 d6 c3");

    const std::string newest = Couple::kill(couple.host);
    couple.resume(couple.host, old_host);
    couple.until("the refusal", [&] { return couple.host.state() == LinkState::broken; });
    CHECK_THAT(couple.host.trouble(), Catch::Contains("Open the newest save"));
    Couple::kill(couple.host);
    couple.resume(couple.host, newest);
    couple.settle();
    CHECK(couple.guest.moves() == "f5 d6 c3");
}

TEST_CASE("a last move that the guest never heard keeps the host's save on the link") {
    Couple couple(start_of("othello"), {.saves = true});
    couple.relay->hold(true);
    must(couple.host.ask(Verb::resign));
    CHECK(couple.reopened(couple.host.saved_text())->link());
    couple.relay->hold(false);
    couple.settle();
    for (const End* end : {&couple.host, &couple.guest})
        CHECK_FALSE(couple.reopened(end->saved_text())->link());
}

TEST_CASE("a partner who quits is waited for") {
    Couple couple(start_of("othello"), {.saves = true});
    End& leaver = GENERATE(true, false) ? couple.host : couple.guest;
    const End& stayer = &leaver == &couple.host ? couple.guest : couple.host;
    leaver.table->leave();
    const std::string path = Couple::kill(leaver);
    couple.until("the goodbye", [&] { return stayer.state() == LinkState::left; });
    CHECK(refusal(stayer.ask(Verb::resign)) == "The game is paused until your partner is back.");
    must(stayer.ask(Verb::say, "come back"));
    couple.resume(leaver, path);
    couple.settle();
    CHECK(leaver.table->chat().back().text == "come back");
}

TEST_CASE("heartbeats keep a quiet link, and notice a dead one") {
    STATIC_REQUIRE(net::Timings().silence < std::chrono::seconds(15));
    Couple couple(start_of("othello"), {.timings{.heartbeat = 20ms, .silence = 400ms, .retry = 0ms}});
    wait_a_while(couple, 600);
    CHECK(couple.host.count(News::Kind::link) == 0);

    couple.relay->cut(Relay::Cut::silent);
    couple.relay->refuses_calls = true;
    must(couple.host.ask(Verb::act, "f5"));
    couple.until("the silence", [&] { return couple.host.state() == LinkState::waiting; });
    CHECK(couple.host.trouble() == "The link has gone silent.");
    couple.relay->refuses_calls = false;
    couple.settle();
    CHECK(couple.guest.moves() == "f5");
}

TEST_CASE("a flag falls on both ends") {
    Couple couple(start_of("othello", with_clock(60)), {.host_seat = GENERATE(Seat::first, Seat::second)});
    couple.until("the flag", [&] { return couple.guest.match().over(); });
    CHECK(couple.guest.match().ending() == Ending{Ending::Kind::time, Seat::first});
    couple.check_equal();
}

TEST_CASE("no flag falls while the link is dead") {
    Couple couple(start_of("othello", with_clock(500)),
                  {.host_seat = Seat::second, .timings{.heartbeat = 50ms, .silence = 700ms, .retry = 0ms}});
    couple.relay->cut(Relay::Cut::silent);
    couple.relay->refuses_calls = true;
    couple.until("the silence", [&] { return couple.host.state() == LinkState::waiting; });
    CHECK_FALSE(couple.host.match().over());
    CHECK_FALSE(couple.host.match().clocks()->running());
    CHECK(couple.host.match().clocks()->left(Seat::first) > Milliseconds::zero());
}

TEST_CASE("chat is only ever text, is paced, and is kept in the save") {
    Couple couple(start_of("othello"), {.timings{.retry = 0ms, .second = 100ms}, .saves = true});
    couple.does(couple.guest, Verb::say, "好棋\x1b[2J \"a\\b\"\nend");
    CHECK(couple.host.table->chat().back().text == "好棋 [2J \"a\\b\" end");
    CHECK(refusal(couple.guest.ask(Verb::say, std::string(501, 'x'))) ==
          "A message holds at most 500 characters.");

    std::string longest;
    for (int count = 0; count < 500; ++count) longest += "𠀀";
    for (int count = 0; count < 25; ++count) must(couple.host.ask(Verb::say, longest));
    couple.settle();
    couple.resume(couple.guest, Couple::kill(couple.guest));
    REQUIRE(couple.guest.table->chat().size() == 26);
    CHECK(couple.guest.table->chat().front().own);
    CHECK(couple.guest.table->chat().back().text == longest);
}

TEST_CASE("both ends keep the last thousand lines of chat") {
    Couple couple(start_of("othello"), {.timings{.retry = 0ms, .second = 0ms}});
    for (int number = 1; number <= 1001; ++number) {
        const std::string text = std::to_string(number);
        must(couple.host.ask(Verb::say, text));
        couple.until("the line", [&] {
            const auto& heard = couple.guest.table->chat();
            return !heard.empty() && heard.back().text == text;
        });
    }
    for (const End* end : {&couple.host, &couple.guest}) {
        REQUIRE(end->table->chat().size() == 1000);
        CHECK(end->table->chat().front().text == "2");
    }
}

TEST_CASE("a guest that acknowledges nothing still loses on time") {
    Couple couple(start_of("othello", with_clock(200)),
                  {.host_seat = Seat::second, .timings{.heartbeat = 20ms, .retry = 0ms}});
    couple.relay->rewrite_to_host = [](const std::string& line) {
        return line.starts_with("seen") ? "" : line + '\n';
    };
    couple.until("the flag", [&] { return couple.host.match().over(); });
    CHECK(couple.host.match().ending() == Ending{Ending::Kind::time, Seat::first});
}

}  // namespace qiguan::testing
