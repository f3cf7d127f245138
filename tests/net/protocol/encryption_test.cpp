// What somebody on the path between two programs can see, and can do.
#include <cstddef>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "tests/net/linked_pair.h"

namespace qiguan::testing {

TEST_CASE("a recording shows no chat, name, move, code, key or layout") {
    const std::string layout = "giacedhfkbcgfieijkdhhljgj";
    LinkedPair pair(start_of("junqi"), {.saves = true});
    pair.does(pair.host, Verb::act, "layout " + layout);
    pair.does(pair.guest, Verb::act, "layout " + layout);
    pair.play("a6-a7");
    pair.does(pair.guest, Verb::say, "meet me at noon");
    pair.relay->cut(Relay::Cut::both_ends);
    pair.until("the cut", [&] { return pair.guest.state() != LinkState::connected; });
    pair.settle();

    const net::LinkState keys = pair.guest.saved_link().link_state;
    for (const std::string& secret :
         {layout, std::string("a6-a7"), std::string("at noon"), std::string("客人"), std::string("The Host"),
          link_code, keys.rejoin_key, keys.own_key})
        CHECK_THAT(pair.relay->recording, !Catch::Contains(secret) && !Catch::Contains(net::to_hex(secret)));

    // Nor do lengths tell: past the two handshakes there is one for a first frame, and one for the rest.
    std::set<std::size_t> lengths;
    int handshake_lines = 0;
    for (const std::string_view line : Lines(pair.relay->recording)) {
        if (line.starts_with("qiguan 2 ") || line.starts_with("proof "))
            ++handshake_lines;
        else if (line.size() < 500)  // a boxed layout takes two blocks
            lengths.insert(line.size());
    }
    CHECK(handshake_lines == 8);
    CHECK(lengths.size() == 2);
}

TEST_CASE("a frame that is altered, replayed, dropped or reordered ends the link, and nothing is lost") {
    LinkedPair pair(start_of("othello"), {.saves = true});
    pair.play("f5");
    const bool to_guest = GENERATE(true, false);
    Relay::Rewrite& rewrite = to_guest ? pair.relay->rewrite_to_guest : pair.relay->rewrite_to_host;
    std::function<std::string(std::string, std::string)> tamper;  // with two frames running
    SECTION("altered") {
        tamper = [](std::string first, const std::string& second) {
            first[40] = first[40] == 'A' ? 'B' : 'A';
            return first + second;
        };
    }
    SECTION("replayed") {
        tamper = [](const std::string& first, const std::string& second) { return first + first + second; };
    }
    SECTION("dropped") {
        tamper = [](const std::string& /*first*/, std::string second) { return second; };
    }
    SECTION("reordered") {
        tamper = [](const std::string& first, const std::string& second) { return second + first; };
    }
    SECTION("forged") {
        tamper = [](const std::string& first, const std::string& second) {
            return "bye fault\n" + first + second;
        };
    }
    SECTION("without end") {
        tamper = [](const std::string& /*first*/, const std::string& /*second*/) {
            return std::string(6'000, 'A');
        };
    }
    std::string first;
    int frames = 0;
    rewrite = [&](const std::string& frame) {
        if (++frames == 1) first = frame + '\n';
        return frames == 1 ? "" : frames == 2 ? tamper(first, frame + '\n') : frame + '\n';
    };
    must(pair.guest.request(Verb::say, "hello"));
    must(pair.guest.request(Verb::act, "d6"));
    const End& victim = to_guest ? pair.guest : pair.host;
    pair.until("the drop", [&] { return victim.was_told("tampered with"); });
    pair.settle();
    CHECK(pair.host.moves() == "f5 d6");
    CHECK(pair.host.session->chat().size() == 1);
    pair.check_equal();
}

TEST_CASE("a recorded rejoin lets nobody in") {
    LinkedPair pair("othello");
    std::vector<std::string> said;
    pair.relay->rewrite_to_host = [&](const std::string& line) { return said.emplace_back(line + '\n'); };
    pair.relay->cut(Relay::Cut::both_ends);
    pair.until("the cut", [&] { return pair.guest.state() != LinkState::connected; });
    pair.settle();
    REQUIRE_THAT(said.at(0), Catch::StartsWith("qiguan 2 rejoin "));

    const int link_events = pair.host.count(SessionEvent::Kind::link);
    CHECK_THAT(answer_to_bytes(pair.loop, pair.address, said[0] + said[1]),
               Catch::EndsWith("bye stranger\n"));
    CHECK(pair.host.count(SessionEvent::Kind::link) == link_events);
}

}  // namespace qiguan::testing
