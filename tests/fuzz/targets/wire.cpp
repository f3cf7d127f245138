// The wire, as heard by a real host or guest on a socket of its own. An input is a line that says which
// ("guest", or "host" and a game), and then the partner's lines. After each of them the player here moves, if
// it can, and accepts any offer.
#include <sys/socket.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include "core/base/text.h"
#include "core/storage/save.h"
#include "games/catalog.h"
#include "net/session/connect.h"
#include "net/session/link_state.h"
#include "tests/fuzz/targets/target.h"

namespace qiguan::fuzz {
namespace {

using Seating = std::function<std::unique_ptr<Session>()>;

void let_it_listen(EventLoop& loop) {
    for (int round = 0; round < 2; ++round) {
        const auto wake = loop.after(Milliseconds{0}, [] {});
        loop.run_once();
    }
}

void play_along(Session& session) {
    const SeatView& match = session.view();
    const Seat seat = net::own_seat(match);
    Result<void> done;
    if (match.offer() && match.offer()->from != seat)
        done = session.request({Request::Verb::accept, seat});
    else if (match.status().may_act[seat])
        done =
            session.request({Request::Verb::act, seat, match.view(seat).game().choices(seat).at(0).action});
    if (!done) refused(done.error());
}

bool talk(EventLoop& loop, const Descriptor& partner, std::string_view bytes, const Seating& seating) {
    std::unique_ptr<Session> session;
    while (!bytes.empty()) {
        const std::string line = std::string(take_line(bytes)) + '\n';
        send(partner.get(), line.data(), line.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        let_it_listen(loop);
        if (!session) session = seating();
        if (session) play_along(*session);
    }
    if (!session) return false;
    const std::string save = write_save(session->view());
    insist(static_cast<bool>(read_save(catalog(), save)), "this save opens:\n" + save);
    const LinkStatus link = *session->link();
    return link.state == LinkStatus::State::connected || refused(link.trouble);
}

bool hear_as_host(const GameKind& kind, std::string_view bytes) {
    EventLoop loop;
    const auto hosting =
        sure(net::Hosting::open(loop, sure(net::HostedGame::prepare(kind, {})), SaveFile::nowhere(),
                                {{net::Medium::socket}, Seat::first, "Host", "word"}, [] {}));
    return talk(loop, sure(net::dial(hosting->address(), {})), bytes,
                [&] { return hosting->take_session(); });
}

bool hear_as_guest(std::string_view bytes) {
    EventLoop loop;
    const auto listener = sure(net::listen_at(loop, {net::Medium::socket}, [](const Message&) {}));
    net::Joining joining(loop, catalog(), SaveFile::nowhere(), {listener->address(), "Guest", "word"}, [] {});
    std::optional<net::Stream> stream;
    while (!(stream = listener->accept())) std::this_thread::yield();
    loop.run_once();  // hears that its call went through
    return talk(loop, stream->socket, bytes, [&] { return joining.take_session(); });
}

bool hear_partner(std::string_view bytes) {
    const auto [role, game] = split_first_word(take_line(bytes));
    if (role == "guest") return hear_as_guest(bytes);
    const auto kind = find_game(catalog(), game);
    return kind ? hear_as_host(**kind, bytes) : refused(kind.error());
}

Seeds wire_seeds() {
    const std::string joins = "\nqiguan 1 join Guest word\nsecret 0123 4567\nready\nseen 0\n";
    const std::string welcomes = "guest\nqiguan 1 0123\nwelcome 4567\ngame 1 89ab \"\" ";
    const std::string layout = sure(find_game(catalog(), "junqi"))->layouts->shipped.front().text;
    return {
        "host xiangqi" + joins + "ask 1 act h9g7\nping\nsay 0123456789ab \"你好\"\nask 3 undo\nask 5 hints\n",
        "host othello" + joins + "ask 1 draw\nask 2 rematch\nsecret 89ab cdef\nready\n",
        "host go" + joins + "ask 1 act pass\nask 3 act K10\nask 5 resign\nask 6 decline draw\n",
        "host junqi" + joins + "ask 1 act \"layout " + layout + "\" 89ab\nseen 2\n",
        welcomes +
            "xiangqi second Host 0 0 5+3 \"\"\nstate 0 0 0 time 300000 300000\n"
            "entry first h2e2 left 299000\nstate 1 0 1 time 299000 300000\nrefused 1 {0} text No\nsay "
            "0123456789ab "
            "hi\n",
        welcomes +
            "go first Host 2 1 \"\" \"\" size 9\nstate 0 0 0\nrefused text No\nstate 0 0 0 offer draw "
            "second\n",
        welcomes +
            "othello second Host 0 0 \"\" \"\"\nstate 0 0 0 hints\nstate 1 0 0 ending resignation first\n",
        welcomes +
            "junqi second Host 0 0 \"\" \"\" mode dark\nentry first \"\" heard ready sealed 01\nstate 1 0 "
            "1\n",
        welcomes +
            "junqi second Host 0 0 \"\" \"\" mode flip\nentry first a1 heard \"a1 red-bomb\"\nstate 1 0 1\n",
    };
}

}  // namespace

Target wire_target() {
    return {"wire", hear_partner, wire_seeds};
}

}  // namespace qiguan::fuzz
