// The wire, as heard by a real host or guest on a socket of its own. An input is a line that says which
// ("guest", or "host" and a game), and then the partner's lines. After each of them the player here moves, if
// it can, and accepts any offer. The `wire` target makes a true handshake first, and encrypts the lines. The
// `handshake` target sends its bytes as they are.
#include <fmt/format.h>
#include <sys/socket.h>

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/storage/save.h"
#include "games/catalog.h"
#include "net/crypto/oblivious_transfer.h"
#include "net/crypto/ristretto.h"
#include "net/session/connect.h"
#include "net/session/link_state.h"
#include "tests/fuzz/targets/target.h"
#include "tests/net/scripted_peer.h"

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

bool talk(EventLoop& loop, testing::ScriptedPeer& partner, std::string_view bytes, const Seating& seating) {
    loop.run_until([&] { return partner.is_connected() || partner.hangup; });
    insist(partner.is_connected(), "the handshake succeeds");
    std::unique_ptr<Session> session;
    while (!bytes.empty()) {
        partner.send(take_line(bytes));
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

std::unique_ptr<net::Hosting> host_game(EventLoop& loop, const GameKind& kind, const Options& options = {}) {
    return sure(net::Hosting::open(loop, sure(net::HostedGame::prepare(kind, {.setup{options}})),
                                   SaveFile::nowhere(), {{net::Medium::socket}, Seat::first, "Host", "word"},
                                   [] {}));
}

bool hear_partner(std::string_view bytes) {
    const auto words = split_words(take_line(bytes));
    EventLoop loop;
    testing::ScriptedPeer partner(loop);
    if (words.size() < 2) {
        const net::Address address = partner.listen({net::Medium::socket}, net::Purpose::code, "word");
        net::Joining joining(loop, catalog(), SaveFile::nowhere(), {address, "Guest", "word"}, [] {});
        return talk(loop, partner, bytes, [&] { return joining.take_session(); });
    }
    const auto kind = find_game(catalog(), words[1]);
    if (!kind) return refused(kind.error());
    const bool has_mode = words[1] == "junqi" && (words.back() == "dark" || words.back() == "flip");
    const auto hosting =
        host_game(loop, **kind, has_mode ? Options{{"mode", std::string(words.back())}} : Options{});
    partner.call(hosting->address(), net::Purpose::code, "word");
    return talk(loop, partner, bytes, [&] { return hosting->take_session(); });
}

// Each line of `steps` is a place in the transcript and a step's words.
std::string steps_of(const std::string& seat, const std::string& steps) {
    std::string lines;
    for (const std::string_view line : Lines(steps)) {
        const auto [place, words] = split_first_word(line);
        lines += fmt::format("step 1 {} {} 00 {}\n", place, seat, words);
    }
    return lines;
}

Seeds wire_seeds() {
    const std::string seed = net::hash_of({"partner"});
    const std::string start = "start " + net::seed_commitment(seed) + " " + net::chain_link(seed, 0) + "\n";
    const auto guest = [&](const std::string& game, const std::string& steps) {
        return "host " + game + "\njoin Guest\nsync 1 0 0 -\n" + steps_of("second", "1 " + start + steps);
    };
    const auto host = [&](const std::string& game, const std::string& steps) {
        return "guest\ngame " + game + "\nsync 1 0 0 -\ntail 0\n" + steps_of("first", "0 " + start + steps);
    };
    const net::Secret layout{"layout giacedhfkbcgfieijkdhhljgj", "00"};
    const std::string secret = "secret - " + layout.commitment() + " " + layout.boxed(seed) + "\n";
    const std::string request = net::oblivious_transfer::request(seed, 0);
    const auto link = [&](int index) { return "link " + net::chain_link(seed, index) + "\n"; };
    return {
        guest("xiangqi", "3 move - h9g7\n5 undo\n") + "ping\nsay 0123456789ab \"你好\"\nseen 1 5\n",
        guest("othello", "3 draw\n5 rematch\n") + "seen 2 0\n",
        guest("go", "3 move - pass\n5 hints\n7 resign\n"),
        guest("junqi",
              "3 " + secret + "5 open \"" + layout.text + "\" 00\n7 resign\n9 reveal " + seed + "\n"),
        guest("junqi dark", "3 " + secret + "5 announce -\n6 move - a7-a6 " + request + "\n8 outcome 0 -\n"),
        guest("junqi flip", "3 " + link(1) + "5 move - b1\n7 " + link(2)),
        host("xiangqi second Host 5+3 \"\"", "2 move 299000 h2e2\n3 flag\n"),
        host("go second Host \"\" \"\" size 9", "2 draw\n"),
        host("junqi second Host \"\" \"\" mode flip", "2 move - a1\n4 " + link(1)),
        "guest\ngame othello second Host \"\" \"\"\nsync 1 0 1 " +
            net::hash_of({"step", "-", "first - given - f5 f5"}) +
            "\ntail 0\nstep 1 0 first - given - f5 f5\n",
    };
}

// Sends the bytes, and lets the other end read them. They are also tried as encrypted frames.
bool hear_handshake(std::string_view bytes) {
    const bool is_guest = take_line(bytes) == "guest";
    EventLoop loop;
    const auto say_all = [&](const Descriptor& socket) {
        send(socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        for (std::size_t read = 0; read <= bytes.size(); read += limits::wire_line_bytes) let_it_listen(loop);
    };
    net::Cipher cipher(net::hash_of({"one"}), net::hash_of({"another"}));
    for (const std::string_view frame : Lines(bytes)) insist(!cipher.decrypt(frame), "no frame is forged");
    if (!is_guest) {
        const auto hosting = host_game(loop, *catalog().front());
        say_all(sure(net::dial(hosting->address(), {})));
        insist(!hosting->take_session() && !hosting->join_request(), "nobody gets in without a key exchange");
        const Message remark = hosting->take_remark();
        return remark.empty() || refused(remark);
    }
    const auto listener = sure(net::listen_at(loop, {net::Medium::socket}, [](const Message&) {}));
    net::Joining joining(loop, catalog(), SaveFile::nowhere(), {listener->address(), "Guest", "word"}, [] {});
    std::optional<net::Stream> stream;
    while (!(stream = listener->accept())) std::this_thread::yield();
    loop.run_once();  // hears that its call went through
    say_all(stream->socket);
    insist(joining.stage() == net::Joining::Stage::dialling || joining.stage() == net::Joining::Stage::failed,
           "no host is believed without the code");
    return joining.stage() != net::Joining::Stage::failed || refused(joining.failure().why);
}

Seeds handshake_seeds() {
    const std::string session_id(2 * net::nonce_bytes, '0');
    const std::string share = net::to_hex(net::ristretto::hash_to_point("share"));
    const std::string rest = " " + session_id + " " + net::KeyExchange::commitment_to(share) + "\n";
    return {"host\nqiguan 2 code" + rest, "host\nqiguan 2 ask" + rest + "proof 00 " + share + "\n",
            "host\nqiguan 2 rejoin" + rest, "guest\nqiguan 2 " + share + "\n", "guest\nqiguan 1 0123\n"};
}

}  // namespace

Target wire_target() {
    return {"wire", hear_partner, wire_seeds};
}

Target handshake_target() {
    return {"handshake", hear_handshake, handshake_seeds};
}

}  // namespace qiguan::fuzz
