// A partner that breaks the protocol or the rules is told why, and the game stays as it was saved.
#include <string>

#include "core/storage/save.h"
#include "games/catalog.h"
#include "tests/net/linked_pair.h"

namespace qiguan::testing {
namespace {

std::string repeated(const std::string& text, int times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

// After the two starts, f5 and d6, the next place in the transcript is 4, and the host's Black is to move.
void check_fault(bool to_guest, const std::string& lines, const std::string& complaint, bool in_step = true) {
    INFO(lines.substr(0, 100));
    LinkedPair pair(start_of("othello"), {.timeouts{.retry = 0ms, .second = 60'000ms}, .saves = true});
    pair.play("f5 d6");
    const End& victim = to_guest ? pair.guest : pair.host;
    const auto liar = pair.impersonate(to_guest ? pair.host : pair.guest, in_step);
    liar->send(lines);
    pair.until("the end of the link", [&] { return victim.state() == LinkState::broken; });
    CHECK_THAT(victim.trouble(), Catch::Contains(complaint));
    CHECK(must(read_save(catalog(), victim.saved_text())).match->move_count() == 2);
    CHECK_FALSE(victim.match().over());
    pair.until("the goodbye", [&] { return liar->hangup.has_value(); });
}

}  // namespace

TEST_CASE("garbage, a long line and a flood end the connection") {
    const bool to_guest = GENERATE(true, false);
    check_fault(to_guest, "GET / HTTP/1.1", "makes no sense: \"GET\"");
    check_fault(to_guest, "", "makes no sense");
    check_fault(to_guest, "say 0123456789ab \xff\xfe", "makes no sense");
    check_fault(to_guest, "say 0123456789ab " + std::string(501, 'x'), "makes no sense");
    check_fault(to_guest, "heard 0123456789ab", "makes no sense");
    check_fault(to_guest, "bye fault " + repeated("1 {0} ", 20) + "text x", "makes no sense");
    check_fault(to_guest, "bye fault 1 {0}{0} text x", "makes no sense");
    check_fault(to_guest, "seen 1 5", "makes no sense");
    check_fault(to_guest, "sync 1 4 4 00", "makes no sense");
    check_fault(to_guest, "step 1 5 first 00 draw", "makes no sense");
    check_fault(to_guest, std::string(4'100, 'x'), "more than 4096 bytes");
    check_fault(to_guest, repeated("ping\n", 200), "flooded");
    check_fault(to_guest, repeated("say 0123456789ab hi\n", 11), "flooded");
}

TEST_CASE("neither end takes an illegal step") {
    check_fault(false, "step 1 4 second 00 move - d3", "illegal move. Move 3, d3: It is not your turn.");
    check_fault(false, "step 1 4 second 00 accept", "There is no offer to answer.");
    for (const char* words : {"move - a1", "move - C3", "move 5 c3", "move - c3 more", "secret - 00 00",
                              "flag", "announce -", "say hello", "rematch"})
        check_fault(true, std::string("step 1 4 first 00 ") + words, "illegal move");
}

TEST_CASE("neither end takes a step in its own name that it did not make") {
    check_fault(true, "step 1 4 second 00 resign", "did not agree");
    check_fault(false, "step 1 4 first 00 move - c3", "did not agree");
    check_fault(true, "step 1 4 first - given - c3 c3", "did not agree");
    check_fault(true, "sync 1 5 5 00\ntail 4\nstep 1 4 second 00 resign", "did not agree", false);
    check_fault(false, "sync 1 5 5 00\ntail 4\nstep 1 4 first 00 resign", "did not agree", false);
    check_fault(true, "sync 2 0 0 -", "older than your partner's", false);
    check_fault(true, "sync 1 9 1 00\ntail 0\nstep 1 0 first - given - d3 d3", "hold different moves", false);
}

TEST_CASE("a peer's reasons cannot carry control characters") {
    check_fault(true, "bye fault 1 \xc2\x9b{0} text \xe2\x80\xaeno", "saying:  no");
}

}  // namespace qiguan::testing
