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

// After f5 d6 the revision is 2, and the guest has been granted one request.
void check_fault(bool to_guest, const std::string& bytes, const std::string& complaint) {
    INFO(bytes.substr(0, 100));
    LinkedPair pair(start_of("othello"), {.timeouts{.retry = 0ms, .second = 60'000ms}, .saves = true});
    pair.play("f5 d6");
    const End& victim = to_guest ? pair.guest : pair.host;
    const End& sender = to_guest ? pair.host : pair.guest;
    pair.relay->inject(bytes, to_guest);
    pair.until("the end of the link", [&] { return victim.state() == LinkState::broken; });
    CHECK_THAT(victim.trouble(), Catch::Contains(complaint));
    CHECK(must(read_save(catalog(), victim.saved_text())).match->move_count() == 2);
    CHECK_FALSE(victim.match().over());
    pair.until("the goodbye", [&] { return sender.state() == LinkState::broken; });
}

}  // namespace

TEST_CASE("garbage, a long line and a flood end the connection") {
    const bool to_guest = GENERATE(true, false);
    check_fault(to_guest, "GET / HTTP/1.1\r\n", "makes no sense: \"GET\"");
    check_fault(to_guest, "\n", "makes no sense");
    check_fault(to_guest, "say 0123456789ab \xff\xfe\n", "makes no sense");
    check_fault(to_guest, "say 0123456789ab \"open\n", "makes no sense");
    check_fault(to_guest, "say 0123456789ab " + std::string(501, 'x') + "\n", "makes no sense");
    check_fault(to_guest, "heard 0123456789ab\n", "makes no sense");
    check_fault(to_guest, "bye fault " + repeated("1 {0} ", 20) + "text x\n", "makes no sense");
    check_fault(to_guest, "bye fault 1 {0}{0} text x\n", "makes no sense");
    check_fault(to_guest, std::string(5'000, 'x'), "more than 4096 bytes");
    check_fault(to_guest, repeated("ping\n", 200), "flooded");
    check_fault(to_guest, repeated("say 0123456789ab hi\n", 11), "flooded");
}

TEST_CASE("the host takes no illegal move") {
    check_fault(false, "ask 2 act d3\n", "illegal move. It is not your turn.");
    check_fault(false, "ask 2 say hello\n", "makes no sense");
    check_fault(false, "ready\n", "makes no sense");

    LinkedPair pair("othello");
    pair.play("f5");
    pair.relay->inject(GENERATE("ask 1 act a1\n", "ask 1 act D6\n", "ask 1 act d6 salt\n"), false);
    pair.until("the end of the link", [&] { return pair.host.state() == LinkState::broken; });
    CHECK_THAT(pair.host.trouble(), Catch::Contains("illegal move"));
    CHECK(pair.host.moves() == "f5");
}

TEST_CASE("the guest takes no illegal move, and nothing that it did not agree to") {
    check_fault(true, "entry first a1\nstate 3 1 3\n", "illegal move");
    check_fault(true, "entry first c3 heard c4\nstate 3 1 3\n", "illegal move");
    check_fault(true, "entry first \"\" heard c3 sealed 00\nstate 3 1 3\n", "illegal move");
    for (const char* forgery :
         {"entry second d3\nstate 3 1 3\n", "state 3 1 1\n", "state 3 1 9\n", "state 3 1 2 hints\n",
          "state 3 1 2 ending resignation second\n", "state 3 1 2 ending agreement first\n",
          "state 3 1 2 ending time second\n", "state 3 1 2 offer draw second\n",
          "game 2 00 \"\" othello first Host 0 0 \"\" \"\"\n"})
        check_fault(true, forgery, "did not agree");
}

TEST_CASE("a peer's chat cannot carry control characters") {
    LinkedPair pair("othello");
    pair.relay->rewrite_to_host = [](const std::string& line) {
        return (line.starts_with("say") ? line + "\x1b]0;x\x07\xc2\x9b\xe2\x80\xae" : line) + '\n';
    };
    pair.does(pair.guest, Verb::say, "hi");
    CHECK(pair.host.session->chat().back().text == "hi ]0;x  ");
}

}  // namespace qiguan::testing
