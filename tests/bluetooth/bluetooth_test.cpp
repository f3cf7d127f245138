// The real program over a real kernel's RFCOMM. `make check-bluetooth` runs this inside an emulated machine,
// where the host has the virtual adapter hci0 and the guest has hci1.
#include <csignal>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>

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

// Joins a game while bluetoothctl stands in for a desktop, and gives its pairing prompts this answer.
std::string join_when_asked(const std::string& answer) {
    Terminal desktop({{"bluetoothctl"}, {{"PATH", std::getenv("PATH")}, {"TERM", "xterm"}}, "/"});
    desktop.wait_for("Agent registered");
    desktop.type("default-agent\r");
    desktop.wait_for("Default agent request successful");
    const Owner ann("hci0");
    const Owner bo("hci1");
    PipedProcess host(ann.qiguan({"host", "othello", "--code", "tea"}));
    host.send("f5\n");
    host.wait_for("Waiting for a guest");

    PipedProcess guest(bo.qiguan({"join", "--address", host_address(), "--code", "tea"}));
    guest.send("quit\n");
    std::size_t answered = 0;
    desktop.wait_until("the call to end", [&] {
        if (desktop.received().find("(yes/no)", answered) != std::string::npos) {
            desktop.type(answer + "\r");
            answered = desktop.received().size();
        }
        return guest.process().exit_status().has_value();
    });
    CHECK(answered > 0);
    // A host whose guest came and went ends by itself, and a signal could catch it on the way out.
    if (answer == "no") host.process().signal(SIGTERM);
    CHECK(host.finish().status == 0);
    return guest.output() + guest.errors();
}

}  // namespace

// The virtual controller skips a step of every pairing but its first. Once there has been a desktop, that
// makes them all fail, so each of these two tests has a machine to itself.
TEST_CASE("a guest gets in once the host's desktop has agreed to pair", "[pairing]") {
    CHECK_THAT(join_when_asked("yes"), Catch::Contains("played f5"));
}

TEST_CASE("a guest is told why when the host's desktop refuses to pair", "[refusal]") {
    CHECK_THAT(join_when_asked("no"), Catch::Contains("must accept the pairing request"));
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
