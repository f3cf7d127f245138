// Finding a host, and being let in.
#include <sys/socket.h>
#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "games/catalog.h"
#include "net/transport/unix_socket.h"
#include "tests/net/linked_pair.h"

namespace qiguan::testing {
namespace {

using Stage = net::Joining::Stage;

struct Lobby {
    explicit Lobby(const net::Address& address = {net::Medium::socket}, const std::string& code = "",
                   const net::Timeouts& timeouts = {})
        : hosting(must(net::Hosting::open(loop, start_of("othello"), SaveFile::nowhere(),
                                          {address, Seat::first, "主人 A", code, timeouts}, [] {}))) {}

    std::unique_ptr<net::Joining> join(const std::string& code = "") {
        return std::make_unique<net::Joining>(loop, catalog(), SaveFile::nowhere(),
                                              net::Joining::Plan{hosting->address(), " Guest", code}, [] {});
    }

    // Why it failed, or nothing once the guest is seated.
    std::string outcome(const net::Joining& joining) {
        run_until(loop, "the host's word", [&] { return joining.stage() >= Stage::seated; });
        return joining.failure().why.english();
    }

    net::JoinRequest next_knock() {
        run_until(loop, "a knock", [&] { return hosting->join_request().has_value(); });
        return *hosting->join_request();
    }

    ScopedVariable room{"QIGUAN_ROOM", "test-" + std::to_string(getpid())};
    EventLoop loop;
    std::unique_ptr<net::Hosting> hosting;
};

}  // namespace

TEST_CASE("addresses are read however they are typed") {
    const auto place = [](std::string_view typed) { return must(net::any_address(typed)).place; };
    CHECK(place(" 00-1a-7d-da-71-13 ") == "00:1A:7D:DA:71:13");
    CHECK(place("００：１Ａ：７Ｄ：ＤＡ：７１：１３") == "00:1A:7D:DA:71:13");
    CHECK(place("7777") == "127.0.0.1:7777");
    CHECK(place("localhost：7777") == "localhost:7777");
    CHECK(place("[::1]:7777") == "[::1]:7777");
    CHECK(place("/tmp/a game") == "/tmp/a game");
    for (const char* wrong : {"", "localhost", "70000", "a b:1", "00:1A:7D:DA:71"})
        CHECK_THAT(refusal(net::any_address(wrong)), Catch::Contains("is not a Bluetooth address"));
    CHECK_THAT(refusal(net::bluetooth_address("", "eth0")), Catch::Contains("is not an adapter"));
}

TEST_CASE("the host sees who is joining, and decides") {
    Lobby lobby(GENERATE(net::Address{net::Medium::socket}, *net::tcp_address("0")));
    const auto refused = lobby.join();
    const net::JoinRequest join_request = lobby.next_knock();
    CHECK(join_request.name == "Guest");
    CHECK_THAT(join_request.origin.english(), Catch::Equals("127.0.0.1") || Catch::StartsWith("account "));
    CHECK(std::ranges::count(join_request.check_words.english(), ',') == 3);
    CHECK(refused->check_words() == join_request.check_words);
    lobby.hosting->answer(join_request, false);
    CHECK(lobby.outcome(*refused) == "The host declined.");

    const auto welcome = lobby.join();
    lobby.hosting->answer(lobby.next_knock(), true);
    CHECK(lobby.outcome(*welcome).empty());
    const auto session = lobby.hosting->take_session();
    REQUIRE(session);
    CHECK(lobby.outcome(*lobby.join()) == "The host is already playing with somebody else.");
    CHECK(session->link()->state == LinkState::connected);
}

TEST_CASE("a guest with a code refuses a host without one") {
    Lobby lobby;
    CHECK(lobby.outcome(*lobby.join("tea")) == "The host has set no code. Join without one.");
    CHECK_FALSE(lobby.hosting->join_request());
}

TEST_CASE("somebody in the middle cannot make the check words agree") {
    Lobby lobby;
    Lobby middle;
    const auto guest = middle.join();
    middle.next_knock();
    const net::Joining relayed(lobby.loop, catalog(), SaveFile::nowhere(),
                               {lobby.hosting->address(), "Guest"}, [] {});
    CHECK(lobby.next_knock().check_words != guest->check_words());

    // Nor can a caller pick its share once it has seen the host's.
    const net::KeyExchange late(net::Role::guest, net::Purpose::ask, "", std::string(32, '0'));
    const std::string lines = "qiguan 2 ask " + std::string(32, '0') + " " + std::string(64, '0') +
                              "\nproof 00 " + late.share() + "\n";
    CHECK_THAT(answer_to_bytes(lobby.loop, lobby.hosting->address(), lines),
               Catch::Contains("makes no sense"));
}

TEST_CASE("a false host gets one guess at the code, and the guest does not call again") {
    Lobby lobby({net::Medium::socket}, "tea");
    Relay relay(lobby.loop, lobby.hosting->address(), 1);
    const bool hangs_up = GENERATE(true, false);
    relay.rewrite_to_guest = [&](const std::string& line) {
        if (!line.starts_with("proof")) return line + '\n';
        if (hangs_up) lobby.loop.post([&relay] { relay.cut(Relay::Cut::both_ends); });
        return std::string(hangs_up ? "" : "proof 00\n");
    };
    const net::Joining joining(lobby.loop, catalog(), SaveFile::nowhere(), {relay.address(), "Guest", "tea"},
                               [] {});
    CHECK(lobby.outcome(joining) == (hangs_up ? "The host has gone." : "That is not the host's code."));
    CHECK(joining.failure().goodbye);
}

TEST_CASE("a wrong code holds up the next, even from another caller") {
    const net::Timeouts timeouts{.wrong_code = 150ms};
    Lobby lobby({net::Medium::socket}, "tea", timeouts);
    const auto start = std::chrono::steady_clock::now();
    const auto one = lobby.join("coffee");
    const auto another = lobby.join("milk");
    CHECK(lobby.outcome(*one) == "That is not the host's code.");
    CHECK(lobby.outcome(*another) == "That is not the host's code.");
    CHECK_THAT(lobby.hosting->take_remark().english(), Catch::Contains("gave a wrong code"));
    CHECK(lobby.outcome(*lobby.join("ｔｅａ ")).empty());
    CHECK(std::chrono::steady_clock::now() - start >= 2 * timeouts.wrong_code);
}

TEST_CASE("silent callers keep nobody out") {
    Lobby lobby({net::Medium::socket}, "tea");
    std::vector<Descriptor> silent;
    for (int count = 0; count < 100; ++count) {
        silent.push_back(must(net::dial(lobby.hosting->address(), {})));
        lobby.loop.run_once();
    }
    CHECK(lobby.outcome(*lobby.join("tea")).empty());
}

TEST_CASE("a guest of another version is told who must upgrade, and so is its host") {
    Lobby lobby;
    // Version 1 waits to be greeted, and sends heartbeats meanwhile.
    const auto [line, who] = GENERATE(
        table<std::string, std::string>({{"ping\n", "The guest must upgrade"},
                                         {"qiguan 3 and words of the future\n", "The host must upgrade"}}));
    CHECK_THAT(answer_to_bytes(lobby.loop, lobby.hosting->address(), line),
               Catch::StartsWith("bye fault 2 \"" + who));
    CHECK_THAT(lobby.hosting->take_remark().english(), Catch::Contains(who));
}

TEST_CASE("a host of version 1 is told to upgrade, and so is its guest") {
    EventLoop loop;
    const auto listener = must(net::listen_at(loop, {net::Medium::socket}, nullptr));
    std::unique_ptr<net::Connection> old_host;
    Message told;
    const auto calls = loop.when_readable(listener->socket(), [&] {
        old_host =
            std::make_unique<net::Connection>(loop, std::move(listener->accept()->socket), net::Timeouts{});
        old_host->hand_to({[](net::FieldReader& line) { return Result<void>(line.malformed()); },
                           [&](const net::Hangup& hangup) { told = hangup.why; }});
        old_host->send({"qiguan", "1", "5be1"});
    });
    const net::Joining joining(loop, catalog(), SaveFile::nowhere(),
                               {listener->address(), "", "", prompt_timings}, [] {});
    const std::string advice =
        "The host must upgrade qiguan: it speaks protocol version 1, and the guest's version 2.";
    run_until(loop, "the advice", [&] { return told.english().ends_with(advice); });
    CHECK(joining.failure().why.english() == advice);
}

TEST_CASE("a host on this machine is listed for as long as it waits") {
    Lobby lobby({net::Medium::socket}, "tea");
    CHECK(net::local_hosts() ==
          std::vector<net::DiscoveredHost>{{lobby.hosting->address(), {"主人 A", "othello"}}});
    CHECK(lobby.outcome(*lobby.join("tea")).empty());
    CHECK(net::local_hosts().empty());
}

TEST_CASE("a socket's path is open to other accounts, and never replaces a file or a live host") {
    const TemporaryFolder folder;
    const std::string file = folder.write(std::string(GENERATE(1, 120), 'd') + "/notes", "mine");
    const net::Address address{net::Medium::socket, file + ".socket"};
    EventLoop loop;
    CHECK_THAT(refusal(net::listen_at(loop, {net::Medium::socket, file}, nullptr)),
               Catch::Contains("is not a socket"));
    CHECK(contents_of(file) == "mine");
    CHECK_THAT(refusal(net::dial(address, {})), Catch::StartsWith("Nobody is hosting"));

    auto first = must(net::listen_at(loop, address, nullptr));
    struct stat facts {};
    REQUIRE(stat(address.place.c_str(), &facts) == 0);
    CHECK((facts.st_mode & S_IWOTH) != 0);
    CHECK_THAT(refusal(net::listen_at(loop, address, nullptr)), Catch::Contains("in use"));

    // As if its host had been killed.
    const net::Address stale{net::Medium::socket, file + ".stale"};
    REQUIRE(link(address.place.c_str(), stale.place.c_str()) == 0);
    first.reset();
    CHECK(access(address.place.c_str(), F_OK) != 0);
    CHECK(refusal(net::listen_at(loop, stale, nullptr)) == "accepted");
}

TEST_CASE("a game resumes only with the same partner") {
    LinkedPair pair(start_of("othello"), {.saves = true});
    pair.play("f5");
    const std::string key = pair.guest.saved_link().link_state.rejoin_key;
    std::string save = contents_of(LinkedPair::kill(pair.guest));
    save.replace(save.find(key), key.size(), net::random_hex(net::key_bytes));
    pair.resume(pair.guest, pair.folder.write("stranger", save));
    pair.until("the refusal", [&] { return pair.guest.trouble().find("not your partner") != save.npos; });
    CHECK(pair.host.state() == LinkState::waiting);
}

}  // namespace qiguan::testing
