// Junqi over a link: who may know what, and how a lie comes out.
#include <cstdint>
#include <string>
#include <string_view>

#include "tests/net/linked_pair.h"

namespace qiguan::testing {
namespace {

// A captain on a6 and a colonel on a7, so that Red loses the battle a6-a7.
const std::string red_layout = "giacedhfkbcgfieijkdhhljgj";
const std::string blue_layout = "cigaedhfkbcgfieijkdhhljgj";

net::HostedGame junqi(const std::string& mode, const std::string& position = "") {
    return start_of("junqi", {.setup{{{"mode", mode}}, position}});
}

void lay_out(LinkedPair& pair) {
    must(pair.guest.request(Verb::act, "layout " + blue_layout));
    pair.does(pair.host, Verb::act, "layout " + red_layout);
}

Relay::Rewrite replacing(const std::string& text, const std::string& lie) {
    return [=](std::string line) {
        if (const auto at = line.find(text); at != std::string::npos) line.replace(at, text.size(), lie);
        return line + '\n';
    };
}

std::string verdict_of(const End& end) {
    return joined(end.session->verdict(), Message::verbatim(" ")).english();
}

std::string share_in(const std::string& save) {
    constexpr std::string_view key = "with secret ";
    return save.substr(save.find(key) + key.size(), 32);
}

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

    CHECK_THAT(pair.relay->sent_to_guest, !Catch::Contains(red_layout));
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

TEST_CASE("the deal of a flip game needs both shares, and neither save holds both") {
    LinkedPair pair(junqi("flip"), {.saves = true});
    pair.play("a1 b1");
    const std::string before = pair.guest.match().board().position();
    pair.does(pair.guest, Verb::undo);
    pair.does(pair.host, Verb::accept);
    pair.play("b1");
    CHECK(pair.guest.match().board().position() == before);

    CHECK_THAT(pair.host.saved_text(), !Catch::Contains(share_in(pair.guest.saved_text())));
    CHECK_THAT(pair.host.saved_text(), !Catch::Contains("\ndeal"));
    CHECK_THAT(pair.relay->sent_to_guest, !Catch::Contains(share_in(pair.host.saved_text())));

    pair.does(pair.guest, Verb::resign);
    const auto deal_of = [](const End& end) { return must(end.session->record()).setup.deal; };
    const std::uint64_t deal = deal_of(pair.guest);
    CHECK(deal == deal_of(pair.host));
    pair.does(pair.host, Verb::rematch);
    pair.does(pair.guest, Verb::accept);
    pair.does(pair.guest, Verb::resign);
    CHECK(deal_of(pair.guest) != deal);
    pair.check_equal();
}

TEST_CASE("the audit reports a host's lie") {
    LinkedPair pair(junqi("dark"), {.saves = true});
    lay_out(pair);
    std::string finding = "The audit failed";
    SECTION("about a battle") {
        pair.relay->rewrite_to_guest = replacing("a6-a7 loses", "a6-a7 wins");
    }
    SECTION("about its layout") {
        pair.relay->rewrite_to_guest = replacing(red_layout, "igacedhfkbcgfieijkdhhljgj");
    }
    SECTION("or its silence") {
        pair.relay->rewrite_to_guest = [](const std::string& line) {
            return line.starts_with("secret") ? "" : line + '\n';
        };
        finding = "Unverified";
    }
    pair.play("a6-a7");
    pair.does(pair.guest, Verb::resign);
    CHECK_THAT(verdict_of(pair.guest), Catch::StartsWith(finding));
    CHECK(pair.reopened(pair.guest.saved_text())->verdict() == pair.guest.session->verdict());
}

TEST_CASE("a guest cannot change its layout by reconnecting") {
    LinkedPair pair(junqi("dark"), {});
    lay_out(pair);
    pair.relay->rewrite_to_host = replacing(blue_layout, red_layout);
    pair.relay->cut(Relay::Cut::both_ends);
    pair.until("the end of the link", [&] { return pair.host.state() == LinkState::broken; });
    CHECK_THAT(pair.host.trouble(), Catch::Contains("not the one that was sealed"));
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
