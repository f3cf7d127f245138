// Junqi over a link: who may know what, and how a lie comes out.
#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "games/catalog.h"
#include "tests/net/linked_pair.h"

namespace qiguan::testing {
namespace {

// A captain on a6 and a colonel on a7, so that Red loses the battle a6-a7. Blue has a mine on d11.
const std::string red_layout = "giacedhfkbcgfieijkdhhljgj";
const std::string blue_layout = "cigaedhfkbcgfieijkdhhljgj";

net::HostedGame junqi(const std::string& mode, const std::string& position = "") {
    return start_of("junqi", {.setup{{{"mode", mode}}, position}});
}

void lay_out(LinkedPair& pair) {
    const End& red = pair.host.seat() == Seat::first ? pair.host : pair.guest;
    must(pair.other_than(red).request(Verb::act, "layout " + blue_layout));
    pair.does(red, Verb::act, "layout " + red_layout);
}

std::string verdict_of(const End& end) {
    return joined(end.session->verdict(), Message::verbatim(" ")).english();
}

// A changed program: it commits to Blue's layout, and then plays with engineers on a7 and d11.
class CheatingGame final : public Game {
public:
    explicit CheatingGame(std::unique_ptr<Game> game) : game_(std::move(game)) {}

    static Result<std::unique_ptr<Game>> create(const Setup& setup, std::optional<Seat> viewer) {
        auto game = must(find_game(catalog(), "junqi"))->create(setup, viewer);
        return viewer ? std::make_unique<CheatingGame>(*std::move(game)) : *std::move(game);
    }

    Result<MoveInfo> apply(Seat seat, std::string_view event) override {
        return game_->apply(seat,
                            event == "layout " + blue_layout ? "layout cegaidhfkbcgfiejikdhhljgj" : event);
    }
    std::unique_ptr<Game> clone() const override { return std::make_unique<CheatingGame>(game_->clone()); }
    Status status() const override { return game_->status(); }
    std::vector<Choice> choices(Seat seat) const override { return game_->choices(seat); }
    Scene scene(const ViewOptions& options) const override { return game_->scene(options); }
    std::string position() const override { return game_->position(); }
    Result<Action> parse(Seat seat, std::string_view typed) const override {
        return game_->parse(seat, typed);
    }
    const PrivateRules* private_rules() const override { return game_->private_rules(); }

private:
    std::unique_ptr<Game> game_;
};

}  // namespace

TEST_CASE("a dark game shows neither army to the other end until it is over") {
    LinkedPair pair(junqi("dark"), {.saves = true});
    lay_out(pair);
    pair.play("a6-a7");
    pair.does(pair.guest, Verb::act, "guess e6 bomb");
    pair.resume(pair.host, LinkedPair::kill(pair.host));
    pair.until("the guest to notice", [&] { return pair.guest.state() != LinkState::connected; });
    pair.settle();
    pair.play("e7-e6");

    // A save holds every step that its end has received.
    CHECK_THAT(pair.guest.saved_text(), !Catch::Contains(red_layout) && Catch::Contains(blue_layout));
    CHECK_THAT(pair.host.saved_text(), !Catch::Contains(blue_layout) && !Catch::Contains("guess"));
    CHECK_THAT(pair.host.match().board().position(), Catch::Contains("?"));
    CHECK(pair.guest.session->verdict().empty());

    pair.does(pair.host, Verb::resign);
    for (const End* end : {&pair.host, &pair.guest}) {
        CHECK_THAT(verdict_of(*end), Catch::StartsWith("Verified"));
        CHECK_THAT(end->match().board().position(), !Catch::Contains("?"));
        CHECK(pair.reopened(end->saved_text())->verdict() == end->session->verdict());
        CHECK_THAT(refusal(end->request(Verb::undo)), Catch::Contains("have been shown"));
    }
}

TEST_CASE("a battle takes two round trips, whoever attacks") {
    LinkedPair pair(junqi("dark"), {.host_seat = GENERATE(Seat::first, Seat::second)});
    lay_out(pair);
    CHECK(pair.trips_for("a6-a7") == 4);
    CHECK(pair.trips_for("a7-a6") == 2);
}

TEST_CASE("a battle that is cut at any point, with either end killed, is fought once") {
    const int frames = GENERATE(range(0, 6));
    LinkedPair pair(junqi("dark"), {.host_seat = GENERATE(Seat::first, Seat::second), .saves = true});
    lay_out(pair);
    const bool host_attacks = &pair.to_move() == &pair.host;
    int passed = 0;
    pair.relay->rewrite_to_guest = pair.relay->rewrite_to_host = [&](const std::string& frame) {
        return ++passed <= frames ? frame + '\n' : "";
    };
    must(pair.to_move().request(Verb::act, "a6-a7"));
    pair.until("the lost frame", [&] { return passed > frames; });
    pair.relay->rewrite_to_guest = pair.relay->rewrite_to_host = nullptr;
    // A guest's proposal is not saved, so a guest is killed only as the defender.
    End& killed = host_attacks && frames % 2 == 0 ? pair.guest : pair.host;
    pair.resume(killed, LinkedPair::kill(killed));
    pair.until("the battle", [&] { return pair.host.moves() == "a6-a7" && pair.guest.moves() == "a6-a7"; });
    pair.settle();
    CHECK(std::ranges::count(pair.guest.saved_link().steps, "table", &net::Step::kind) == 1);
    pair.does(pair.guest, Verb::resign);
    CHECK_THAT(verdict_of(pair.host), Catch::StartsWith("Verified"));
}

TEST_CASE("a save from before the set-up gets its own layout back, and still cannot read the other's") {
    LinkedPair pair(junqi("dark"), {.saves = true});
    const std::string early = pair.folder.write("early", pair.guest.saved_text());
    lay_out(pair);
    pair.play("a6-a7 e7-e6");
    const std::string position = pair.guest.match().board().position();
    LinkedPair::kill(pair.guest);
    pair.resume(pair.guest, early);
    pair.settle();
    CHECK(pair.guest.match().board().position() == position);
}

TEST_CASE("a flip game has no deal until it is over, and then both ends write the same") {
    LinkedPair pair(junqi("flip"), {.saves = true});
    pair.play("a1 b1");
    for (const End* end : {&pair.host, &pair.guest})
        CHECK_THAT(end->saved_text(), !Catch::Contains("\ndeal") && !Catch::Contains("\nposition"));

    pair.does(pair.guest, Verb::resign);
    const auto deal_of = [](const End& end) { return must(end.session->record()).setup.position; };
    const std::string deal = deal_of(pair.guest);
    CHECK(std::ranges::count(deal, '*') == 50);
    CHECK(deal == deal_of(pair.host));

    pair.does(pair.host, Verb::rematch);
    pair.resume(pair.host, LinkedPair::kill(pair.host));
    pair.until("the guest to notice", [&] { return pair.guest.state() != LinkState::connected; });
    pair.settle();
    pair.does(pair.guest, Verb::accept);
    pair.play("a1");
    pair.does(pair.guest, Verb::resign);
    CHECK(deal_of(pair.guest) != deal);
    pair.check_equal();
}

TEST_CASE("the audit names the move at which a changed program lied") {
    GameKind cheating = *must(find_game(catalog(), "junqi"));
    cheating.create = CheatingGame::create;
    const Catalog cheats{&cheating};
    LinkedPair pair(junqi("dark"), {.saves = true, .guest_catalog = &cheats});
    lay_out(pair);
    std::string finding;
    SECTION("as the defender") {
        pair.play("c6-c7 e7-e6 a6-a7");
        finding = "Move 3, a6-a7: What your partner's program said does not fit its pieces.";
    }
    SECTION("as the attacker") {
        pair.play("c6-c7 a7-a6");
        finding = "Move 2, a7-a6: What your partner's program said does not fit its pieces.";
    }
    SECTION("by moving a mine, even if that was taken back") {
        pair.play("c6-c7 d11-d10");
        pair.does(pair.guest, Verb::undo);
        pair.does(pair.host, Verb::accept);
        finding = "Move 2, d11-d10: A mine never moves.";
    }
    pair.does(pair.host, Verb::resign);
    CHECK(verdict_of(pair.host) == "The audit failed: your partner's program lied. " + finding);
    CHECK(pair.reopened(pair.host.saved_text())->verdict() == pair.host.session->verdict());
}

TEST_CASE("a partner who withholds its secrets, or shows others, is reported") {
    LinkedPair pair(junqi("dark"), {.timeouts{.retry = 0ms, .reveal = 50ms}, .saves = true});
    lay_out(pair);
    const auto liar = pair.impersonate(pair.guest);
    must(pair.host.request(Verb::resign));
    pair.until("the result", [&] { return pair.host.count(SessionEvent::Kind::ended) == 1; });
    CHECK(pair.host.session->settled());
    CHECK_THAT(verdict_of(pair.host), Catch::StartsWith("Unverified"));
    CHECK(pair.reopened(pair.host.saved_text())->verdict() == pair.host.session->verdict());

    liar->send("step 1 6 second 00 reveal " + net::random_hex(net::key_bytes));
    pair.until("the finding", [&] { return pair.host.was_told("The audit failed"); });
    CHECK_THAT(verdict_of(pair.host), Catch::Contains("not the one that was sealed"));
}

TEST_CASE("an answer that no army could give ends the link at once") {
    LinkedPair pair(junqi("dark"), {.saves = true});
    lay_out(pair);
    const auto liar = pair.impersonate(pair.guest);
    must(pair.host.request(Verb::act, "c6-b5"));
    liar->send(GENERATE("step 1 5 second 00 announce taken", "step 1 5 second 00 announce flag:a1",
                        "step 1 5 second 00 announce ?"));
    pair.until("the end of the link", [&] { return pair.host.state() == LinkState::broken; });
    CHECK_THAT(pair.host.trouble(),
               Catch::Contains("Move 1, c6-b5:") && Catch::Contains("cannot be what happened"));
}

TEST_CASE("a position with hidden pieces cannot be hosted") {
    const std::string position = "ijjlh/gjkid/e1g1h/fb1kf/h1i1c/dagec/GIACE/D1H1F/KB1CG/F1I1E/IJKDH/HLJGJ r";
    const MatchConfig dark{.setup{{{"mode", "dark"}}, position}};
    CHECK_THAT(refusal(net::HostedGame::prepare(*must(find_game(catalog(), "junqi")), dark)),
               Catch::Contains("hidden pieces"));
    LinkedPair pair(junqi("open", position), {});
    pair.play("a6-a7");
    pair.check_equal();
}

}  // namespace qiguan::testing
