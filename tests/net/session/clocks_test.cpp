// Whose time is whose, over a link that is slow, dead or abused.
#include <string>

#include "tests/net/linked_pair.h"

namespace qiguan::testing {
namespace {

constexpr net::Timeouts short_grace{.heartbeat = 30ms, .retry = 5ms, .grace = 200ms};

// Black is to move, on the clock.
net::HostedGame timed_game(Milliseconds base = 600'000ms) {
    return start_of("othello", {.clock = TimeControl{base, {}}}, "f5 d6");
}

bool may_claim(const End& end) {
    return end.session->link()->may_claim;
}

}  // namespace

TEST_CASE("a flag falls on both ends") {
    LinkedPair pair(timed_game(60ms), {.host_seat = GENERATE(Seat::first, Seat::second)});
    pair.until("the flag", [&] { return pair.guest.match().over() && pair.host.match().over(); });
    CHECK(pair.guest.match().ending() == Ending{Ending::Kind::time, Seat::first});
    pair.check_equal();
}

TEST_CASE("a move costs its player no time while it is on its way") {
    LinkedPair pair(timed_game(), {.host_seat = GENERATE(Seat::first, Seat::second)});
    const End& mover = pair.to_move();
    pair.relay->hold(true);
    must(mover.request(Verb::act, "c3"));
    const Milliseconds left = mover.match().clocks()->left(Seat::first);
    pair.wait(150ms);
    pair.relay->hold(false);
    pair.settle();
    for (const End* end : {&pair.host, &pair.guest}) CHECK(end->match().clocks()->left(Seat::first) >= left);
}

TEST_CASE("a player who drops the link on their turn may be claimed against after the grace period") {
    LinkedPair pair(
        timed_game(),
        {.host_seat = GENERATE(Seat::first, Seat::second), .timeouts = short_grace, .saves = true});
    const End& dropper = pair.to_move();
    const End& waiter = pair.other_than(dropper);
    CHECK_THAT(refusal(waiter.request(Verb::claim)), Catch::StartsWith("You may claim once"));
    pair.relay->refuses_calls = true;
    pair.relay->cut(Relay::Cut::both_ends);
    pair.until("the grace period", [&] { return may_claim(waiter); });
    CHECK(waiter.was_told("You may claim the win, or adjourn."));
    CHECK_FALSE(may_claim(dropper));
    CHECK_FALSE(dropper.match().clocks()->running());

    SECTION("and is told so on their return") {
        must(waiter.request(Verb::claim));
        pair.relay->refuses_calls = false;
        pair.until("the news", [&] { return dropper.match().over(); });
        for (const End* end : {&waiter, &dropper}) {
            CHECK(end->match().ending() == Ending{Ending::Kind::time, Seat::first});
            CHECK_FALSE(pair.reopened(end->saved_text())->link());
        }
    }
    SECTION("and the grace period does not start again") {
        pair.relay->refuses_calls = false;
        pair.settle();
        CHECK_FALSE(may_claim(waiter));
        CHECK(waiter.saved_link().link_state.game.lag > short_grace.grace);
    }
}

TEST_CASE("neither the first move nor a move within its byo-yomi period uses up any grace") {
    LinkedPair pair(start_of("othello", {.clock = must(read_time_control("0+1x600"))}),
                    {.host_seat = Seat::second, .timeouts = short_grace, .saves = true});
    pair.wait(2 * short_grace.grace);
    CHECK_FALSE(may_claim(pair.host));
    pair.play("f5 d6");
    pair.wait(2 * short_grace.grace);
    pair.play("c3");
    CHECK(pair.host.match().clocks()->left(Seat::first) == 600s);
    CHECK(pair.host.saved_link().link_state.game.lag < short_grace.grace);
}

TEST_CASE("an adjourned game costs nobody time, nor any grace") {
    LinkedPair pair(timed_game(), {.host_seat = Seat::second, .timeouts = short_grace, .saves = true});
    pair.host.session->leave();
    const std::string guest_save = LinkedPair::kill(pair.guest);
    pair.resume(pair.host, LinkedPair::kill(pair.host));
    const Milliseconds left = pair.host.match().clocks()->left(Seat::first);
    pair.wait(2 * short_grace.grace);
    CHECK_FALSE(may_claim(pair.host));
    CHECK(pair.host.match().clocks()->left(Seat::first) == left);
    pair.resume(pair.guest, guest_save);
    pair.settle();
    pair.play("c3");
}

TEST_CASE("a program's word on its own clock is checked") {
    LinkedPair pair(start_of("othello", {.clock = TimeControl{600'000ms}}),
                    {.host_seat = Seat::second, .timeouts = short_grace, .saves = true});
    const auto liar = pair.impersonate(pair.guest);
    SECTION("it cannot gain time") {
        liar->send("step 1 2 first 00 move 600001 f5");
        pair.until("the end of the link", [&] { return pair.host.state() == LinkState::broken; });
        CHECK_THAT(pair.host.trouble(), Catch::Contains("Its clock has gained time."));
    }
    SECTION("it cannot sit on a fallen flag") {
        liar->send("step 1 2 first 00 move 50 f5");
        pair.until("the move", [&] { return pair.host.moves() == "f5"; });
        must(pair.host.request(Verb::act, "d6"));
        pair.until("the grace period", [&] { return may_claim(pair.host); });
        CHECK(pair.host.state() == LinkState::connected);
        must(pair.host.request(Verb::claim));
        CHECK(pair.host.match().status().outcome->winner == Team::second);
        pair.until("the news", [&] { return liar->hangup.has_value(); });
        CHECK(liar->hangup->goodbye == net::Goodbye::claimed);
    }
}

TEST_CASE("a claim that comes too early is not believed") {
    LinkedPair pair(timed_game(), {.saves = true});
    pair.impersonate(pair.guest)->close(net::Goodbye::claimed);
    pair.until("the end of the link", [&] { return pair.host.state() == LinkState::broken; });
    CHECK_THAT(pair.host.trouble(), Catch::Contains("does not bear out"));
    CHECK_FALSE(pair.host.match().over());
}

}  // namespace qiguan::testing
