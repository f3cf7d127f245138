// Linked games that release 1.0.0 saved, and one of save format 2. Their files are in tests/e2e/kept.
#include <string>
#include <utility>
#include <vector>

#include "tests/net/linked_pair.h"

namespace qiguan::testing {
namespace {

using Edits = std::vector<std::pair<std::string, std::string>>;

// A pair whose ends have been given the kept saves in place of their own.
struct ReleasedPair : LinkedPair {
    explicit ReleasedPair(const std::string& prefix, const Edits& host_edits = {},
                          const Edits& guest_edits = {})
        : LinkedPair("othello") {
        kill(host);
        kill(guest);
        open(host, prefix + "host.qiguan", host_edits);
        open(guest, prefix + "guest.qiguan", guest_edits);
    }

    void open(End& end, const std::string& name, Edits edits) {
        std::string save = contents_of("tests/e2e/kept/" + name);
        edits.emplace_back("/tmp/qiguan.socket", folder / "socket");
        for (const auto& [old_text, new_text] : edits)
            save.replace(save.find(old_text), old_text.size(), new_text);
        end.event.clear();
        resume(end, folder.write(name, save));
    }

    std::string verdict_after_resigning() {
        does(guest, Verb::resign);
        check_equal();
        return joined(host.session->verdict(), Message::verbatim(" ")).english();
    }
};

Message check_words_told(const End& end) {
    for (const SessionEvent& event : end.event)
        if (event.text.id().starts_with("This game is now encrypted")) return event.text;
    return {};
}

}  // namespace

TEST_CASE("kept games of Junqi go on in every mode, and are verified") {
    const auto [prefix, moves] = GENERATE(table<std::string, std::string>(
        {{"", "c6-c7"}, {"open-", "c6-c7"}, {"flip-", "a2 b2"}, {"format2-", "c6-c7"}}));
    ReleasedPair pair(prefix);
    pair.settle();
    const std::string before = pair.host.moves();
    pair.play(moves);
    CHECK(pair.guest.moves() == before + " " + moves);
    pair.resume(pair.guest, LinkedPair::kill(pair.guest));
    pair.settle();
    CHECK_THAT(pair.verdict_after_resigning(), Catch::StartsWith("Verified"));
    pair.does(pair.guest, Verb::rematch);
    pair.does(pair.host, Verb::accept);
    CHECK(pair.host.moves().empty());
}

TEST_CASE("a released game shows check words once, and then its token opens nothing") {
    ReleasedPair pair("");
    const std::string token = "c68e8c976aba5ce289530458feea7dfa";
    pair.settle();
    CHECK_FALSE(check_words_told(pair.host).empty());
    CHECK(check_words_told(pair.host) == check_words_told(pair.guest));
    for (const End* end : {&pair.host, &pair.guest}) CHECK_THAT(end->saved_text(), !Catch::Contains(token));

    ScriptedPeer thief(pair.loop);
    thief.call({net::Medium::socket, pair.folder / "socket"}, net::Purpose::upgrade, token);
    pair.until("the refusal", [&] { return thief.hangup.has_value(); });
    CHECK(thief.hangup->goodbye == net::Goodbye::stranger);

    pair.guest.event.clear();
    pair.resume(pair.guest, LinkedPair::kill(pair.guest));
    pair.settle();
    CHECK(check_words_told(pair.guest).empty());
}

TEST_CASE("released saves that differ go on from the higher revision") {
    SECTION("the host's is behind") {
        ReleasedPair pair("behind-");
        pair.settle();
        pair.play("c4");
        CHECK(pair.host.moves() == "f5 d6 c3 d3 c4");
        pair.check_equal();
    }
    SECTION("an undo reached only the host's") {
        ReleasedPair pair("behind-", {{"counts 1 3", "counts 1 5"}});
        pair.settle();
        pair.play("f4");
        CHECK(pair.guest.moves() == "f5 d6 c3 f4");
    }
    SECTION("the guest missed the end") {
        ReleasedPair pair("", {{"playing first", "over second"},
                               {"with link", "ending resignation first\nwith link"},
                               {"counts 1 4", "counts 1 5"}});
        pair.settle();
        CHECK(pair.guest.match().ending() == Ending{Ending::Kind::resignation, Seat::first});
        CHECK_THAT(pair.guest.session->verdict().at(0).english(), Catch::StartsWith("Verified"));
    }
}

TEST_CASE("a released flip keeps its piece after an undo, and a released host's false flip is found") {
    SECTION("an undo") {
        ReleasedPair pair("flip-");
        pair.settle();
        pair.does(pair.host, Verb::undo);
        pair.does(pair.guest, Verb::accept);
        pair.play("e1");
        CHECK(pair.guest.match().log().back().entry().event == "e1 red-major");
    }
    SECTION("a lie") {
        const Edits lie{{"c1 red-brigadier", "c1 red-marshal"}};
        ReleasedPair pair("flip-", lie, lie);
        pair.settle();
        CHECK_THAT(pair.verdict_after_resigning(),
                   Catch::Contains("move 3") && Catch::Contains("c1 red-brigadier"));
    }
}

}  // namespace qiguan::testing
