// A real club, as two members talk to it. Each line of an input starts with a byte that says whose it is.
#include <sys/socket.h>

#include <array>
#include <string>
#include <string_view>

#include "core/base/text.h"
#include "games/catalog.h"
#include "net/club/dialer.h"
#include "net/club/server.h"
#include "tests/fuzz/targets/target.h"
#include "tests/support/sandbox.h"

namespace qiguan::fuzz {
namespace {

bool hear_members(std::string_view bytes) {
    const testing::TemporaryFolder folder;
    EventLoop loop;
    const auto let_club_listen = [&loop] {
        const auto wake = loop.after(Milliseconds{0}, [] {});
        loop.run_once();
    };
    // With no searches the computer never moves, which keeps an input quick.
    const club::ServerConfig config{
        .socket = {net::Medium::socket, folder / "socket"},
        .folder = folder / "data",
        .searches = 0,
        .report = [](const Message& trouble) { insist(false, trouble.english()); }};
    auto server = sure(club::Server::start(loop, catalog(), config));
    std::array members{club::LineSocket(sure(club::direct_dialer(config.socket, "a")())),
                       club::LineSocket(sure(club::direct_dialer(config.socket, "b")()))};
    let_club_listen();
    bool is_accepted = true;
    for (const std::string_view line : Lines(bytes)) {
        if (line.empty()) continue;
        club::LineSocket& member = members[line.front() == 'b' ? 1 : 0];
        member.queue(std::string(line.substr(1)) + '\n');
        member.flush();
        let_club_listen();
        member.receive();
        while (const auto answer = member.next_line())
            is_accepted &= !answer->starts_with("no ") && !answer->starts_with("bye ");
    }
    server.reset();
    sure(club::Server::start(loop, catalog(), config));
    return is_accepted;
}

Seeds club_seeds() {
    Seeds seeds;
    for (const GameKind* kind : catalog()) {
        club::Seek seek{0, {.game = kind->id, .clock = "10+5"}, Seat::first, {{}, {}}};
        seek.places.resize(kind->seats().size(), {club::Place::Kind::computer, "", lowest_level});
        const Match match = sure(Match::start(*kind, {}));
        const Request first{.text = match.view(Seat::first).game().choices(Seat::first).front().action};
        seeds.push_back("a" + club::line_of("seek", seek) + "btake 1 0\naopen 1\nbopen 1\na" +
                        club::line_of("play", club::Number{1}, club::Number{0}, first) +
                        "bplay 1 1 say hi\nawho\nbgames\nasay hello\n");
    }
    seeds.push_back(seeds.front() +
                    "bplay 1 1 resign \"\"\naplay 1 1 rematch \"\"\nbplay 1 1 accept \"\"\nahistory +b\n");
    return seeds;
}

}  // namespace

Target club_target() {
    return {"club", hear_members, club_seeds};
}

}  // namespace qiguan::fuzz
