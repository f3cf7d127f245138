#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include "core/base/fields.h"
#include "tests/net/club/test_club.h"

namespace qiguan::testing {
namespace {

std::string repeated_line(const std::string& line, int count) {
    std::string lines;
    for (; count > 0; --count) lines += line;
    return lines;
}

// Two members whose game must go on, whatever a third one does.
struct TroubledClub : TestClub {
    void reopen() {
        config.limits.second = config.limits.post_span = std::chrono::hours(1);
        restart();
    }
    std::string farewell_after(const std::string& bytes) {
        RawConnection& connection = connect(bytes);
        wait_until([&] { return connection.ended; });
        return connection.farewell();
    }
    void check_others_can_play() {
        ClubMember& ann = enter("ann");
        ClubMember& bo = enter("bo");
        start({&ann, &bo}, {"nim"});
        play(ann, "2");
        CHECK(bo.view().game().position() == "18");
    }
};

}  // namespace

TEST_CASE_METHOD(TroubledClub, "club: garbage ends a connection, with the reason") {
    const std::string nonsense = "The other program sent a line that makes no sense";
    CHECK(farewell_after("GET / HTTP/1.1\r\n").starts_with(nonsense));
    CHECK(farewell_after("hello 2\n") ==
          "This club speaks version 1 of the protocol, and your program version 2.");
    CHECK(farewell_after("hello 1 x\ndance\n").starts_with(nonsense));
    CHECK(farewell_after("hello 1 x\ntake one two\n").starts_with(nonsense));
    CHECK(farewell_after("hello 1 x\nsay \"open\n") == "A quotation mark is not closed.");
    CHECK(farewell_after(std::string(10'000, 'a')) == "A line may be at most 4096 bytes long.");
    check_others_can_play();
}

TEST_CASE_METHOD(TroubledClub, "club: no mangled request harms it") {
    const club::Seek wanted{0,
                            {.game = "team-nim", .clock = "1+1"},
                            Seat::third,
                            {{}, computer_place, computer_place, computer_place}};
    const std::vector<std::string> requests{
        club::line_of("seek", wanted), "open 1\n",     "play 1 0 act 1\n", "take 1 2\n",
        "play 1 0 accept \"\"\n",      "withdraw 1\n", "ladder nim\n",     "close\n"};
    Random random(1);
    for (int round = 0; round < 200; ++round) {
        std::string lines;
        for (const std::string& request : requests) {
            Fields fields = must(decode_fields(request));
            if (random.below(3) == 0)
                fields[random.below(fields.size())] =
                    random.pick(Fields{"0", "3", "4", "fourth", "-", "", "99999999999", "claim", "member"});
            lines += encode_fields(fields) + '\n';
        }
        REQUIRE(farewell_after("hello 1 x\n" + lines + "enough\n") != "no farewell");
    }
    check_others_can_play();
}

TEST_CASE_METHOD(TroubledClub, "club: a flood is refused at the stated limits") {
    config.limits.requests = 300;
    config.limits.lookups = 60;
    config.limits.posts = 10;
    reopen();
    CHECK(farewell_after("hello 1 x\n" + repeated_line("close\n", 400)) ==
          "A member may send 300 requests a second.");
    CHECK(farewell_after("hello 1 x\n") == "A member may send 300 requests a second.");
    RawConnection& reader = connect("hello 1 y\n" + repeated_line("who\n", 61));
    wait_until([&] { return reader.has_heard("lists and games a second.\" text 60"); });
    ClubMember& talker = enter("z");
    for (int count = 0; count < 10; ++count) must(talker.client->call("say hi\n"));
    CHECK(refusal(talker.client->call("say hi\n")) ==
          "A member may post 10 messages and seeks in 3600 seconds.");
    check_others_can_play();
}

TEST_CASE_METHOD(TroubledClub, "club: hundreds of connections are refused at the stated limits") {
    const auto refused = [this](const std::string& why) {
        return std::ranges::count_if(
            connections, [&](const RawConnection& one) { return one.ended && one.farewell() == why; });
    };
    for (int count = 0; count < 200; ++count) connect("hello 1 x\n");
    wait_until([&] {
        return refused("A member may have 8 connections to the club.") +
                   refused(
                       "This account has 32 connections that have not entered the club, which is the "
                       "limit.") ==
               192;
    });
    check_others_can_play();

    connections.clear();
    for (int count = 0; count < 200; ++count) connect("");
    wait_until([&] {
        return refused(
                   "This account has 32 connections that have not entered the club, which is the limit.") ==
               168;
    });
    play(members[1], "1");

    members.clear();
    config.limits.connections = 1;
    config.limits.greeting = club::Duration{50};
    restart();
    CHECK(farewell_after("hel") == "No greeting came within 0.05 seconds.");
    enter("ann");
    CHECK(farewell_after("hello 1 bo\n") == "The club is full: it takes 1 connections.");
}

TEST_CASE_METHOD(TroubledClub, "club: a member who does not read is dropped, and learns why") {
    config.limits.unread_bytes = 64 << 10;
    reopen();
    RawConnection& deaf = connections.emplace_back(loop, config.socket);
    deaf.send("hello 1 deaf\n");
    ClubMember& watcher = enter("watcher");
    RawConnection& talker = connect("hello 1 talker\n");
    const auto is_here = [&] {
        return std::ranges::count(watcher.list<club::Visitor>("who\n"), "+deaf", &club::Visitor::name) > 0;
    };
    REQUIRE(is_here());
    for (int round = 0; round < 200 && is_here(); ++round) {
        talker.heard.clear();
        talker.send(repeated_line("say " + repeated_line("棋", 500) + "\n", 10) + "folder\n");
        wait_until([&] { return talker.has_heard("\nno "); });
    }
    deaf.start_reading();
    wait_until([&] { return deaf.ended; });
    CHECK(deaf.farewell() == "More than 64 KiB went unread.");
    check_others_can_play();
}

TEST_CASE_METHOD(TroubledClub, "club: seeks, games and notes are refused at the stated limits") {
    config.limits.seeks_per_member = config.limits.computer_games_per_member = config.limits.notes_per_seat =
        1;
    config.limits.games_per_member = 2;
    reopen();
    ClubMember& ann = enter("ann");
    ClubMember& bo = enter("bo");
    must(seek(ann, {"nim"}, {computer_place}));
    CHECK(refusal(seek(ann, {"nim"}, {computer_place})) ==
          "+ann has 1 unfinished games with the computer, which is the limit.");
    const club::Number posted = must(seek(ann, {"nim"}));
    CHECK(refusal(seek(ann, {"nim"})) == "A member may have 1 seeks. Cancel one first.");
    start({&bo, &ann}, {"nim"});
    CHECK(refusal(bo.client->call(club::line_of("take", posted, club::Number{0}))) ==
          "+ann has 2 unfinished games, which is the limit.");
    play(ann, "note 1");
    CHECK(request(ann, Request::Verb::act, "note 2") == "A player may make 1 notes in a game.");
}

}  // namespace qiguan::testing
