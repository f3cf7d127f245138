// Junqi over a link: who may know what, and how a lie comes out.
#include "tests/net/couple.h"

namespace qiguan::testing {
namespace {

// A captain on a6 and a colonel on a7, so that Red loses the battle a6-a7.
const std::string red_layout = "giacedhfkbcgfieijkdhhljgj";
const std::string blue_layout = "cigaedhfkbcgfieijkdhhljgj";

Match junqi(const std::string& mode, const std::string& position = "") {
    return start_of("junqi", {.setup{{{"mode", mode}}, position}});
}

void lay_out(Couple& couple) {
    must(couple.guest.ask(Verb::act, "layout " + blue_layout));
    couple.does(couple.host, Verb::act, "layout " + red_layout);
}

Relay::Rewrite replacing(const std::string& text, const std::string& lie) {
    return [=](std::string line) {
        if (const auto at = line.find(text); at != std::string::npos) line.replace(at, text.size(), lie);
        return line + '\n';
    };
}

std::string verdict_of(const End& end) {
    return joined(end.table->verdict(), Message::verbatim(" ")).english();
}

std::string share_in(const std::string& save) {
    constexpr std::string_view key = "with secret ";
    return save.substr(save.find(key) + key.size(), 32);
}

}  // namespace

TEST_CASE("a dark game shows neither army to the other end until it is over") {
    Couple couple(junqi("dark"), {.saves = true});
    lay_out(couple);
    couple.play("a6-a7");
    couple.does(couple.guest, Verb::act, "guess e6 bomb");
    couple.resume(couple.host, Couple::kill(couple.host));
    couple.until("the guest to notice", [&] { return couple.guest.state() != LinkState::connected; });
    couple.settle();
    couple.play("e7-e6");

    CHECK_THAT(couple.relay->sent_to_guest, !Catch::Contains(red_layout));
    CHECK_THAT(couple.guest.saved_text(), !Catch::Contains(red_layout) && Catch::Contains(blue_layout));
    CHECK_THAT(couple.host.saved_text(), !Catch::Contains(blue_layout) && !Catch::Contains("guess"));
    CHECK_THAT(couple.host.match().fullest_view().position(), Catch::Contains("?"));
    CHECK(couple.guest.table->verdict().empty());

    couple.does(couple.host, Verb::resign);
    for (const End* end : {&couple.host, &couple.guest}) {
        CHECK_THAT(verdict_of(*end), Catch::StartsWith("Verified"));
        CHECK_THAT(end->match().fullest_view().position(), !Catch::Contains("?"));
        CHECK(couple.reopened(end->saved_text())->verdict() == end->table->verdict());
        CHECK_THAT(refusal(end->ask(Verb::undo)), Catch::Contains("have been shown"));
    }
}

TEST_CASE("the deal of a flip game needs both shares, and neither save holds both") {
    Couple couple(junqi("flip"), {.saves = true});
    couple.play("a1 b1");
    const std::string before = couple.guest.match().fullest_view().position();
    couple.does(couple.guest, Verb::undo);
    couple.does(couple.host, Verb::accept);
    couple.play("b1");
    CHECK(couple.guest.match().fullest_view().position() == before);

    CHECK_THAT(couple.host.saved_text(), !Catch::Contains(share_in(couple.guest.saved_text())));
    CHECK_THAT(couple.host.saved_text(), !Catch::Contains("\ndeal"));
    CHECK_THAT(couple.relay->sent_to_guest, !Catch::Contains(share_in(couple.host.saved_text())));

    couple.does(couple.guest, Verb::resign);
    const std::uint64_t deal = couple.guest.match().terms().setup.deal;
    CHECK(deal == couple.host.match().terms().setup.deal);
    couple.does(couple.host, Verb::rematch);
    couple.does(couple.guest, Verb::accept);
    couple.does(couple.guest, Verb::resign);
    CHECK(couple.guest.match().terms().setup.deal != deal);
    couple.check_equal();
}

TEST_CASE("the audit reports a host's lie") {
    Couple couple(junqi("dark"), {.saves = true});
    lay_out(couple);
    std::string finding = "The audit failed";
    SECTION("about a battle") {
        couple.relay->rewrite_to_guest = replacing("a6-a7 loses", "a6-a7 wins");
    }
    SECTION("about its layout") {
        couple.relay->rewrite_to_guest = replacing(red_layout, "igacedhfkbcgfieijkdhhljgj");
    }
    SECTION("or its silence") {
        couple.relay->rewrite_to_guest = [](const std::string& line) {
            return line.starts_with("secret") ? "" : line + '\n';
        };
        finding = "Unverified";
    }
    couple.play("a6-a7");
    couple.does(couple.guest, Verb::resign);
    CHECK_THAT(verdict_of(couple.guest), Catch::StartsWith(finding));
    CHECK(couple.reopened(couple.guest.saved_text())->verdict() == couple.guest.table->verdict());
}

TEST_CASE("a guest cannot change its layout by reconnecting") {
    Couple couple(junqi("dark"), {});
    lay_out(couple);
    couple.relay->rewrite_to_host = replacing(blue_layout, red_layout);
    couple.relay->cut(Relay::Cut::both_ends);
    couple.until("the end of the link", [&] { return couple.host.state() == LinkState::broken; });
    CHECK_THAT(couple.host.trouble(), Catch::Contains("not the one that was sealed"));
}

TEST_CASE("a position with hidden pieces cannot be hosted") {
    const std::string position = "ijjlh/gjkid/e1g1h/fb1kf/h1i1c/dagec/GIACE/D1H1F/KB1CG/F1I1E/IJKDH/HLJGJ r";
    EventLoop loop;
    CHECK_THAT(refusal(net::Hosting::open(loop, junqi("dark", position), SaveFile::nowhere(),
                                          {{net::Medium::socket}}, [] {})),
               Catch::Contains("hidden pieces"));
    Couple couple(junqi("open", position), {});
    couple.play("a6-a7");
    couple.check_equal();
}

}  // namespace qiguan::testing
