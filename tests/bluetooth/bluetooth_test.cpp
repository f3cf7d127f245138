// The real program over a real kernel's RFCOMM. `make check-bluetooth` runs this inside an emulated machine,
// where the host has the virtual adapter hci0 and the guest has hci1.
#include <chrono>
#include <csignal>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>

#include "core/base/text.h"
#include "tests/e2e/link_games.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

std::string as_root(const std::string& script) {
    const ProcessResult finished = run({{"sh", "-c", script}, {{"PATH", std::getenv("PATH")}}, "/"});
    INFO(script << '\n' << finished.errors);
    REQUIRE(finished.status == 0);
    return finished.output;
}

std::string adapter_call(const std::string& adapter, const std::string& verb, const std::string& property) {
    return "dbus-send --system --print-reply=literal --dest=org.bluez /org/bluez/" + adapter +
           " org.freedesktop.DBus.Properties." + verb + " string:org.bluez.Adapter1 string:" + property;
}

void set_adapter(const std::string& adapter, const std::string& property, bool on) {
    as_root(adapter_call(adapter, "Set", property) +
            (on ? " variant:boolean:true" : " variant:boolean:false"));
}

bool adapter_is(const std::string& adapter, const std::string& property) {
    return as_root(adapter_call(adapter, "Get", property)).find("true") != std::string::npos;
}

std::string host_address() {
    const char* address = std::getenv("BT_ADDR0");
    if (!address) FAIL("This suite runs only under make check-bluetooth.");
    return address;
}

std::string guest_address() {
    return std::getenv("BT_ADDR1");
}

// Somebody who is not root, and is in no group.
struct Owner : Home {
    explicit Owner(std::string own_adapter) : adapter(std::move(own_adapter)) {
        host_address();
        as_root("chown -R nobody " + folder.path());
    }

    // The home menu takes no --adapter, and uses the first.
    Command qiguan(const Words& arguments) const {
        const bool has_command = !arguments.front().starts_with("--");
        return other_command(
            Words{"setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups", program_path()} +
            arguments + (has_command ? Words{"--adapter", adapter} : Words{}));
    }

    std::string complaint(const Words& arguments) const {
        const ProcessResult finished = testing::run(qiguan(arguments));
        CHECK(finished.status == 1);
        return finished.errors;
    }

    std::string adapter;
};

// bluetoothctl stands in for a desktop's pairing agent.
struct Desktop : Terminal {
    Desktop() : Terminal({{"bluetoothctl"}, {{"PATH", std::getenv("PATH")}, {"TERM", "xterm"}}, "/"}) {
        wait_for("Agent registered");
        type("default-agent\r");
        wait_for("Default agent request successful");
    }

    // Gives a new prompt the answer, unless that is empty.
    void attend(const std::string& answer) {
        if (received().find("(yes/no)", seen) == std::string::npos) return;
        if (!answer.empty()) type(answer + "\r");
        seen = received().size();
        ++prompts;
    }

    std::size_t seen = 0;
    int prompts = 0;
};

// A host who has played f5, and waits.
struct WaitingHost {
    WaitingHost() {
        host.send("f5\n");
        host.wait_for("Waiting for a guest");
    }

    // All that a guest is told who joins and then leaves.
    std::string join(Desktop* desktop = nullptr, const std::string& answer = "") {
        PipedProcess guest(bo.qiguan({"join", "--address", host_address(), "--code", "tea"}));
        guest.send("quit\n");
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(90);
        while (!guest.process().exit_status() && std::chrono::steady_clock::now() < deadline) {
            const auto pause = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
            const auto has_paused = [&] { return std::chrono::steady_clock::now() > pause; };
            if (!desktop) {
                eventually("a pause", has_paused);
                continue;
            }
            desktop->wait_until("a pause", has_paused);
            desktop->attend(answer);
        }
        return guest.output() + guest.errors();
    }

    const Owner ann{"hci0"};
    const Owner bo{"hci1"};
    PipedProcess host{ann.qiguan({"host", "othello", "--code", "tea"})};
};

}  // namespace

// The virtual controller skips a step of every pairing but its first, so each of these tests has a machine to
// itself.
TEST_CASE("a guest gets in once the desktop has agreed to pair, and is not asked again", "[pairing]") {
    Desktop desktop;
    CHECK_THAT(WaitingHost().join(&desktop, "yes"), Catch::Contains("played f5"));
    const int prompts = desktop.prompts;
    CHECK(prompts > 0);
    eventually("the radio link to close",
               [] { return as_root("ls /sys/class/bluetooth").find(':') == std::string::npos; });
    CHECK_THAT(WaitingHost().join(&desktop, "no"), Catch::Contains("played f5"));
    CHECK(desktop.prompts == prompts);
}

TEST_CASE("a guest is told why when the desktop refuses to pair", "[refusal]") {
    Desktop desktop;
    CHECK_THAT(WaitingHost().join(&desktop, "no"), Catch::Contains("must accept the pairing request"));
}

TEST_CASE("a guest is told why when nobody answers the desktop's prompt", "[unanswered]") {
    Desktop desktop;
    CHECK_THAT(WaitingHost().join(&desktop), Catch::Contains("did not accept the pairing request in time"));
    CHECK(desktop.prompts > 0);
}

TEST_CASE("a guest gets in after the desktop's agent has come and gone", "[departed]") {
    { const Desktop desktop; }
    eventually("the agent to go", [] { return !adapter_is("hci0", "Pairable"); });
    CHECK_THAT(WaitingHost().join(), Catch::Contains("played f5"));
    CHECK_FALSE(adapter_is("hci0", "Pairable"));
}

TEST_CASE("every game is played to its end over Bluetooth", "[bluetooth]") {
    // The first guest searches, and the others know the address.
    Words way;
    for (const LinkGame& game : link_games()) {
        const Owner host("hci0");
        const Owner guest("hci1");
        const Words unasked{"--code", "tea", "--save", "game"};
        play_link_game(game, host, host.qiguan(Words{"host"} + game.config + unasked), guest,
                       guest.qiguan(Words{"join"} + game.guest_flags + way + unasked));
        way = {"--address", host_address()};
    }
    CHECK_FALSE(adapter_is("hci0", "Discoverable"));
}

TEST_CASE("two people at their screens play on through every kind of break", "[bluetooth]") {
    const Owner ann("hci0");
    const Owner bo("hci1");
    std::optional<Terminal> host(std::in_place, ann.qiguan({"--name", "安安"}));
    Terminal guest(bo.qiguan({"join", "--name", "Bo"}));
    guest.wait_for("Looking for Bluetooth devices");
    host->wait_for("Host a game");
    host->type("53\r");
    host->wait_for(host_address());
    guest.wait_for("Othello, over Bluetooth from BlueZ");
    CHECK(guest.shows("安安"));
    guest.type("\r");
    host->wait_for("Bo (" + guest_address() + ") asks to join.");
    host->type("\r");
    begin_on_screens(*host, guest);

    const auto both_show = [&](const std::string& text) {
        host->wait_for(text);
        guest.wait_for(text);
    };
    for (const char* adapter : {"hci0", "hci1"}) {
        INFO(adapter << " is switched off and on");
        set_adapter(adapter, "Powered", false);
        both_show("reconnecting");
        (adapter == ann.adapter ? *host : guest).wait_for("Bluetooth is off");
        set_adapter(adapter, "Powered", true);
        both_show("Bluetooth: connected");
    }

    // Only the heartbeats can tell that a peer has frozen.
    host->process().signal(SIGSTOP);
    guest.wait_for("reconnecting");
    host.emplace(ann.qiguan({"open", ann.saves().at(0)}));
    both_show("Bluetooth: connected");
    finish_on_screens(*host, guest);
    CHECK_THAT(contents_of(bo.settings_path()), Catch::Contains(host_address()));
}

// It stops bluetoothd, so it comes last.
TEST_CASE("each Bluetooth failure says what to do", "[bluetooth]") {
    const Owner host("hci0");
    const Owner guest("hci1");
    using Catch::Contains;
    CHECK_THAT(Owner("hci5").complaint({"host", "go"}), Contains("no Bluetooth adapter hci5"));
    CHECK_THAT(guest.complaint({"join", "--address", "00:11:22:33:44:55"}), Contains("does not answer"));
    set_adapter("hci0", "Discoverable", true);
    CHECK_THAT(guest.complaint({"join", "--address", host_address()}), Contains("is not hosting"));
    {
        PipedProcess first(host.qiguan({"host", "go", "--code", "tea"}));
        first.wait_for("Waiting for a guest");
        CHECK_THAT(guest.complaint({"join", "--address", host_address(), "--code", "milk"}),
                   Contains("code"));
        CHECK_THAT(host.complaint({"host", "othello"}), Contains("Another qiguan"));
    }
    set_adapter("hci1", "Powered", false);
    CHECK_THAT(guest.complaint({"join"}), Contains("bluetoothctl power on"));
    as_root("echo 1 | tee /sys/class/bluetooth/hci1/rfkill*/soft");
    CHECK_THAT(guest.complaint({"host", "go"}), Contains("rfkill unblock"));

    // Asked more politely, it would switch the adapters off as it goes.
    as_root("kill -KILL $(cat /run/bluetoothd.pid)");
    CHECK_THAT(host.complaint({"host", "go"}), Contains("systemctl start bluetooth"));
}

}  // namespace qiguan::testing
