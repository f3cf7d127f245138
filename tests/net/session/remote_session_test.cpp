// What two honest players can do over a link.
#include <chrono>
#include <filesystem>
#include <string>

#include "tests/net/linked_pair.h"

namespace qiguan::testing {

TEST_CASE("both ends know who plays whom, and see the same moves") {
    LinkedPair pair("xiangqi");
    for (const End* end : {&pair.host, &pair.guest}) {
        CHECK(end->match().config().players[Seat::first].name == "The Host");
        CHECK(end->match().config().players[Seat::second].name == "客人");
    }
    CHECK(refusal(pair.guest.request(Verb::act, "h9g7")) == "It is not your turn.");
    pair.play("炮二平五 h9g7");
    CHECK(pair.guest.moves() == "h2e2 h9g7");
    pair.check_equal();
    CHECK(pair.host.session->makes_proposals());
    CHECK_FALSE(pair.guest.session->makes_proposals());
}

TEST_CASE("a game over a link may start from given moves") {
    LinkedPair pair(start_of("othello", {}, "f5 d6"), {.host_seat = Seat::second});
    pair.does(pair.guest, Verb::act, "c3");
    CHECK(pair.guest.moves() == "f5 d6 c3");
    pair.check_equal();
}

TEST_CASE("an undo needs the other's consent, and goes back to the asker's last move") {
    LinkedPair pair("othello");
    CHECK(refusal(pair.guest.request(Verb::undo)) == "There is no move to undo.");
    pair.play("f5 d6 c3");
    pair.does(pair.guest, Verb::undo);
    CHECK(refusal(pair.guest.request(Verb::accept)) == "There is no offer to answer.");
    CHECK(refusal(pair.host.request(Verb::draw)) == "Answer your partner's request first.");
    pair.does(pair.host, Verb::decline);
    CHECK(pair.guest.count(SessionEvent::Kind::declined) == 1);
    CHECK(pair.guest.moves() == "f5 d6 c3");

    pair.does(pair.guest, Verb::undo);
    pair.does(pair.host, Verb::accept);
    CHECK(pair.guest.moves() == "f5");
    pair.play("f6");
    pair.check_equal();
}

TEST_CASE("requests that cross end in one state") {
    LinkedPair pair("othello");
    pair.play("f5 d6 c3");
    const auto cross = [&](Verb from_host, Verb from_guest, const std::string& move = "") {
        pair.relay->hold(true);
        must(pair.host.request(from_host));
        must(pair.guest.request(from_guest, move));
        pair.relay->hold(false);
        pair.settle();
        pair.check_equal();
    };
    SECTION("both ask to undo") {
        cross(Verb::undo, Verb::undo);
        CHECK(pair.guest.moves() == "f5 d6");
        CHECK_FALSE(pair.guest.match().offer());
    }
    SECTION("both offer a draw") {
        cross(Verb::draw, Verb::draw);
        CHECK(pair.guest.match().status().outcome->reason == "agreement");
    }
    SECTION("a move crosses an offer") {
        cross(Verb::undo, Verb::act, "d3");
        CHECK(pair.guest.moves() == "f5 d6 c3 d3");
        CHECK_FALSE(pair.guest.match().offer());
    }
    SECTION("a move crosses the undo that its player asked for") {
        pair.does(pair.guest, Verb::undo);
        cross(Verb::accept, Verb::act, "f4");  // which would be legal after the undo too
        CHECK(pair.guest.moves() == "f5");
        CHECK(pair.guest.count(SessionEvent::Kind::refused) == 1);
    }
    SECTION("a rematch is asked for after a result that no longer stands") {
        pair.does(pair.guest, Verb::resign);
        pair.does(pair.guest, Verb::undo);
        pair.relay->hold(true);
        must(pair.host.request(Verb::accept));
        cross(Verb::resign, Verb::rematch);
        CHECK(pair.guest.count(SessionEvent::Kind::refused) == 1);
    }
    SECTION("both resign") {
        cross(Verb::resign, Verb::resign);
        CHECK(pair.guest.match().status().outcome->winner == Team::second);
    }
}

TEST_CASE("hints are off until both agree") {
    LinkedPair pair("othello");
    pair.does(pair.guest, Verb::hints);
    CHECK_FALSE(pair.guest.session->hints_allowed());
    pair.does(pair.host, Verb::accept);
    CHECK(pair.guest.session->hints_allowed());
    CHECK(pair.host.session->hints_allowed());
}

TEST_CASE("a rematch swaps the colours, keeps the score, and resumes from its own saves") {
    LinkedPair pair(start_of("othello"), {.saves = true});
    pair.play("f5");
    const std::string old_copy = pair.folder.write("copy", pair.guest.saved_text());
    pair.does(pair.guest, Verb::resign);
    const std::string first_save = pair.guest.session->save_file().path();
    pair.does(pair.guest, Verb::rematch);
    pair.does(pair.host, Verb::accept);
    CHECK(pair.guest.seat() == Seat::first);
    CHECK(pair.guest.match().config().half_points == PerSeat<int>{0, 2});
    CHECK_FALSE(pair.reopened(contents_of(first_save))->link());
    const net::LinkState keys = pair.guest.saved_link().link_state;
    CHECK_THAT(contents_of(first_save), !Catch::Contains(keys.own_key) && !Catch::Contains(keys.rejoin_key));

    pair.play("d3");
    const std::string newest = LinkedPair::kill(pair.guest);
    pair.resume(pair.guest, old_copy);
    pair.until("the refusal", [&] { return pair.guest.state() == LinkState::broken; });
    CHECK_THAT(pair.guest.trouble(), Catch::Contains("Open the newest save"));

    LinkedPair::kill(pair.guest);
    pair.resume(pair.guest, newest);
    pair.resume(pair.host, LinkedPair::kill(pair.host));
    pair.settle();
    pair.play("c3");
    CHECK(pair.guest.moves() == "d3 c3");
    pair.check_equal();
}

TEST_CASE("either player's older save catches up, their own moves included") {
    LinkedPair pair(start_of("othello"), {.saves = true});
    End& end = GENERATE(true, false) ? pair.host : pair.guest;
    pair.play("f5");
    const std::string old_copy = pair.folder.write("copy", end.saved_text());
    pair.play("d6 c5");
    pair.does(pair.host, Verb::undo);
    pair.does(pair.guest, Verb::accept);
    pair.play("c3 d3");

    LinkedPair::kill(end);
    pair.resume(end, old_copy);
    pair.settle();
    pair.play("c4");
    CHECK(end.moves() == "f5 d6 c3 d3 c4");
    pair.check_equal();
}

TEST_CASE("saves that have gone different ways resume from the higher revision") {
    LinkedPair pair(start_of("othello"), {.saves = true});
    pair.play("f5");
    const std::string old_host = pair.folder.write("host", pair.host.saved_text());
    const std::string old_guest = pair.folder.write("guest", pair.guest.saved_text());
    pair.play("d6 c3 d3 c4");
    const std::string newest_host = LinkedPair::kill(pair.host);
    const std::string newest_guest = LinkedPair::kill(pair.guest);
    pair.resume(pair.host, old_host);
    pair.resume(pair.guest, old_guest);
    pair.settle();
    pair.play("f6");

    const bool is_host = GENERATE(true, false);
    End& end = is_host ? pair.host : pair.guest;
    LinkedPair::kill(end);
    pair.resume(end, is_host ? newest_host : newest_guest);
    pair.settle();
    CHECK(pair.other_than(end).moves() == "f5 d6 c3 d3 c4");
    pair.check_equal();
}

TEST_CASE("a guest that missed the start of a rematch follows its host there") {
    LinkedPair pair(start_of("othello"), {.saves = true});
    pair.does(pair.guest, Verb::resign);
    pair.does(pair.guest, Verb::rematch);
    pair.relay->hold(true);
    must(pair.host.request(Verb::accept));
    pair.relay->cut(Relay::Cut::both_ends);
    pair.relay->hold(false);
    if (GENERATE(true, false)) pair.resume(pair.guest, LinkedPair::kill(pair.guest));
    pair.settle();
    pair.play("f5");
    CHECK(pair.guest.seat() == Seat::first);
    pair.check_equal();
}

TEST_CASE("a guest whose disk is full waits, and loses no move") {
    LinkedPair pair(start_of("othello"), {.saves = true});
    const std::string path = pair.guest.session->save_file().path();
    std::filesystem::remove(path);
    std::filesystem::create_directory(path);
    must(pair.host.request(Verb::act, "f5"));
    pair.until("the pause", [&] { return pair.guest.trouble().starts_with("Cannot write"); });
    std::filesystem::remove(path);
    pair.settle();
    CHECK_THAT(pair.guest.saved_text(), Catch::Contains("play first f5"));
}

TEST_CASE("a last move that the guest never heard keeps the host's save on the link") {
    LinkedPair pair(start_of("othello"), {.saves = true});
    pair.relay->hold(true);
    must(pair.host.request(Verb::resign));
    CHECK(pair.reopened(pair.host.saved_text())->link());
    pair.relay->hold(false);
    pair.settle();
    for (const End* end : {&pair.host, &pair.guest}) CHECK_FALSE(pair.reopened(end->saved_text())->link());
}

TEST_CASE("a move that the host cannot save is not sent until it can") {
    LinkedPair pair(start_of("othello"), {.saves = true});
    pair.play("f5 d6");
    const std::string path = pair.host.session->save_file().path();
    const std::string last_good = contents_of(path);
    std::filesystem::remove(path);
    std::filesystem::create_directory(path);

    must(pair.host.request(Verb::act, "c3"));
    pair.until("the pause", [&] { return pair.guest.state() != LinkState::connected; });
    pair.wait(30ms);
    CHECK_THAT(pair.host.trouble(), Catch::StartsWith("Cannot write"));
    CHECK(pair.guest.moves() == "f5 d6");

    std::filesystem::remove(path);
    SECTION("the disk recovers") {
        pair.settle();
        CHECK(pair.guest.moves() == "f5 d6 c3");
    }
    SECTION("the host is killed, and resumes from its last good save") {
        LinkedPair::kill(pair.host);
        pair.resume(pair.host, pair.folder.write("host", last_good));
        pair.settle();
        pair.play("c5");
        CHECK(pair.guest.moves() == "f5 d6 c5");
    }
}

TEST_CASE("a partner who quits is waited for") {
    LinkedPair pair(start_of("othello"), {.saves = true});
    End& leaver = GENERATE(true, false) ? pair.host : pair.guest;
    const End& stayer = &leaver == &pair.host ? pair.guest : pair.host;
    leaver.session->leave();
    const std::string path = LinkedPair::kill(leaver);
    pair.until("the goodbye", [&] { return stayer.state() == LinkState::left; });
    CHECK(refusal(stayer.request(Verb::resign)) == "The game is paused until your partner is back.");
    must(stayer.request(Verb::say, "come back"));
    pair.resume(leaver, path);
    pair.settle();
    CHECK(leaver.session->chat().back().text == "come back");
}

TEST_CASE("heartbeats keep a quiet link, and notice a dead one") {
    STATIC_REQUIRE(net::Timeouts().silence < std::chrono::seconds(15));
    LinkedPair pair(start_of("othello"), {.timeouts{.heartbeat = 20ms, .silence = 400ms, .retry = 0ms}});
    pair.wait(600ms);
    CHECK(pair.host.count(SessionEvent::Kind::link) == 0);

    pair.relay->cut(Relay::Cut::silent);
    pair.relay->refuses_calls = true;
    must(pair.host.request(Verb::act, "f5"));
    pair.until("the silence", [&] { return pair.host.state() == LinkState::waiting; });
    CHECK(pair.host.trouble() == "The link has gone silent.");
    pair.relay->refuses_calls = false;
    pair.settle();
    CHECK(pair.guest.moves() == "f5");
}

TEST_CASE("chat arrives as it was typed, is paced, and is kept in the save") {
    LinkedPair pair(start_of("othello"), {.timeouts{.retry = 0ms, .second = 100ms}, .saves = true});
    pair.does(pair.guest, Verb::say, "好棋 👨\u200d👩\u200d👧 \"a\\b\"\nend");
    CHECK(pair.host.session->chat().back().text == "好棋 👨\u200d👩\u200d👧 \"a\\b\"\nend");
    CHECK(refusal(pair.guest.request(Verb::say, std::string(501, 'x'))) ==
          "A message holds at most 500 characters.");

    std::string longest;
    for (int count = 0; count < 500; ++count) longest += "𠀀";
    for (int count = 0; count < 25; ++count) must(pair.host.request(Verb::say, longest));
    pair.settle();
    pair.resume(pair.guest, LinkedPair::kill(pair.guest));
    REQUIRE(pair.guest.session->chat().size() == 26);
    CHECK(pair.guest.session->chat().front().own);
    CHECK(pair.guest.session->chat().back().text == longest);
}

TEST_CASE("both ends keep the last thousand lines of chat") {
    LinkedPair pair(start_of("othello"), {.timeouts{.retry = 0ms, .second = 0ms}});
    for (int number = 1; number <= 1001; ++number) {
        const std::string text = std::to_string(number);
        must(pair.host.request(Verb::say, text));
        pair.until("the line", [&] {
            const auto& heard = pair.guest.session->chat();
            return !heard.empty() && heard.back().text == text;
        });
    }
    for (const End* end : {&pair.host, &pair.guest}) {
        REQUIRE(end->session->chat().size() == 1000);
        CHECK(end->session->chat().front().text == "2");
    }
}

}  // namespace qiguan::testing
