// Two real processes, over Unix sockets and TCP.
#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstddef>
#include <optional>
#include <string>
#include <thread>
#include <utility>

#include "tests/e2e/link_games.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

// They see each other's games, and no other on this machine.
struct Friends {
    Friends() {
        const std::string room = host.folder.path().substr(host.folder.path().size() - 6);
        host.environment["QIGUAN_ROOM"] = guest.environment["QIGUAN_ROOM"] = room;
    }

    Home host;
    Home guest;
    Words link{"--socket", host.folder / "socket"};
    Words unasked{"--code", "tea", "--save", "game"};
};

std::string text_between(const std::string& text, const std::string& before, const std::string& after) {
    const std::size_t start = text.find(before) + before.size();
    return text.substr(start, text.find(after, start) - start);
}

}  // namespace

TEST_CASE("two processes play every game to its end over a socket") {
    for (const LinkGame& game : link_games()) {
        const Friends two;
        play_link_game(game, two.host, two.host.command(Words{"host"} + game.config + two.link + two.unasked),
                       two.guest,
                       two.guest.command(Words{"join"} + game.guest_flags + two.link + two.unasked));
    }
}

TEST_CASE("over TCP the host listens on loopback, and is asked about each guest") {
    const Friends two;
    PipedProcess host(
        two.host.command({"host", "othello", "--tcp", "0", "--moves", "f5", "--side", "second"}));
    host.send("decline\naccept\nd6\n");
    host.wait_for("Waiting for a guest");
    const Words join{"join", "--name", "小明", "--tcp", text_between(host.output(), "at 127.0.0.1:", ".")};
    const ProcessResult declined = two.guest.run(join);
    CHECK(declined.status == 1);
    CHECK_THAT(declined.errors, Catch::Contains("The host declined."));

    CHECK_THAT(host.output(), Catch::Contains("小明 (127.0.0.1) asks to join."));
    const std::string words = text_between(declined.output, "Check words: ", "\n");
    CHECK(words == text_between(host.output(), "Check words: ", "\n"));
    CHECK(std::ranges::count(words, ',') == 3);
    CHECK(two.guest.run(join, "resign\n").status == 0);
    CHECK(host.finish().status == 0);
    CHECK(two.guest.run({"info", two.guest.saves().at(0)}).fact("moves") == "2");
    CHECK_THAT(contents_of(two.guest.settings_path()), Catch::Contains("127.0.0.1:" + join.back()));
}

TEST_CASE("a game goes on after both programs were killed") {
    const Friends two;
    {
        PipedProcess host(two.host.command(Words{"host", "junqi", "--mode", "dark", "--layout", "random"} +
                                           two.link + two.unasked));
        PipedProcess guest(two.guest.command(Words{"join", "--layout", "random"} + two.link + two.unasked));
        host.wait_for("Your move");
        host.send("say still here\n");
        guest.wait_for("still here");
        host.process().signal(SIGKILL);
        guest.wait_for("The link was lost.");
    }
    CHECK_THAT(two.host.run({"info", "game"}).fact("position"), Catch::Contains("?"));
    PipedProcess guest(two.guest.command({"open", "game"}));
    guest.wait_for("Nobody is hosting");
    CHECK(two.host.run({"open", "game"}, "resign\n").status == 0);
    const ProcessResult guest_end = guest.finish();
    CHECK(guest_end.status == 0);
    CHECK_THAT(guest_end.output, Catch::Contains("You win!") && Catch::Contains("Verified"));
    CHECK_THAT(two.guest.run({"open", "game"}).output, Catch::Contains("Verified"));
}

TEST_CASE("a host that is frozen for longer than its guest's clock does not flag the guest") {
    constexpr std::chrono::seconds clock{6};
    const Friends two;
    PipedProcess host(two.host.command(Words{"host", "othello", "--clock", "0.1"} + two.link + two.unasked));
    PipedProcess guest(two.guest.command(Words{"join"} + two.link + two.unasked));
    guest.send("d6\n");
    host.wait_for("Your move");
    guest.process().signal(SIGSTOP);
    host.send("f5\n");
    host.wait_for("You played f5");
    host.process().signal(SIGSTOP);
    guest.process().signal(SIGCONT);
    guest.wait_for("played f5");
    std::this_thread::sleep_for(clock + std::chrono::seconds(1));
    host.process().signal(SIGCONT);
    host.send("resign\n");
    CHECK(guest.finish().status == 0);
    const ProcessResult facts = two.guest.run({"info", "game"});
    CHECK(facts.fact("moves") + " " + facts.fact("result") + " " + facts.fact("reason") ==
          "2 second resignation");
}

TEST_CASE("a piped guest joins the only host that it finds, and lists several") {
    const Friends two;
    PipedProcess first(two.host.command(Words{"host", "othello", "--name", "Ann"} + two.link + two.unasked));
    PipedProcess second(two.host.command({"host", "go", "--name", "Bo", "--socket", "other"}));
    first.send("f5\n");
    for (PipedProcess* host : {&first, &second}) host->wait_for("Waiting for a guest");
    const ProcessResult undecided = two.guest.run({"join"});
    CHECK(undecided.status == 1);
    CHECK_THAT(undecided.errors, Catch::Contains("Ann: Othello") && Catch::Contains("Bo: Go"));
    second.process().signal(SIGTERM);
    CHECK(second.finish().status == 0);

    // Neither a wrong code nor a caller without one uses up the host's script.
    CHECK_THAT(two.guest.run({"join", "--code", "milk"}).errors, Catch::Contains("not the host's code"));
    CHECK_THAT(two.guest.run({"join"}).errors, Catch::Contains("declined"));
    CHECK_THAT(two.guest.run({"join", "--code", "tea"}, "quit\n").output, Catch::Contains("played f5"));
    eventually("the host to follow its guest out", [&] { return first.process().exit_status() == 0; });
}

TEST_CASE("wrong link flags are wrong usage") {
    const Home home;
    for (const Words& words : {Words{"host", "chess"},
                               {"host", "go", "--tcp", "99999"},
                               {"join", "--address", "00:11"},
                               {"join", "--adapter", "eth0"},
                               {"host", "go", "--address", "00:11:22:33:44:55"}})
        CHECK(home.run(words).status == 2);
    const ProcessResult no_adapter = home.run({"host", "go", "--adapter", "hci99"});
    CHECK(no_adapter.status == 1);
    CHECK_THAT(no_adapter.errors, Catch::Contains("Bluetooth") && Catch::Contains("--tcp"));
}

TEST_CASE("two people find each other from the menus, and finish after one was killed") {
    const Friends two;
    two.host.folder.write("config/qiguan/config", "link.medium = machine\nname = Ann\n");
    Terminal host = two.host.open({});
    std::optional<Terminal> guest(std::in_place, two.guest.command({"--name", "Bo"}));
    guest->wait_for("Join a game");
    guest->type("6");
    guest->wait_for("No host yet");
    host.wait_for("Host a game");
    host.type("53\r");
    guest->wait_for("Othello, on this machine");
    guest->type("\r");
    host.wait_for("Bo (account");
    host.type("\r");
    guest->wait_for("against Ann");
    begin_on_screens(host, *guest);

    guest.emplace(two.guest.command({}));
    host.wait_for("reconnecting");
    guest->wait_for("Continue");
    guest->type("\r");
    guest->wait_for("走错了");
    finish_on_screens(host, *guest);

    guest->press(Keystroke::down);
    guest->type("\r");
    host.wait_for("offers a rematch");
    host.type("y");
    guest->wait_for("swapped");
    guest->type(":resign\r");
    host.wait_for("you 2, opponent 0");
    CHECK(two.host.saves().size() == 2);
}

}  // namespace qiguan::testing
