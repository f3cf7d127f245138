// The Host and Join screens, and the board over a link, on every display. The partner has no screen.

#include <chrono>
#include <string>

#include "games/catalog.h"
#include "tests/support/testing.h"
#include "tests/tui/driver.h"
#include "tui/link/host.h"
#include "tui/link/join.h"
#include "tui/translation.h"

namespace qiguan::tui {
namespace {

const std::string longest_name(24, 'W');
// No test should set a real radio searching.
const std::string absent_adapter = "hci99";

net::HostedGame new_match(const GameKind& kind) {
    return testing::must(net::HostedGame::prepare(kind, {.clock = TimeControl{std::chrono::minutes(10)}}));
}

void ask_as(Session& partner, Driver& driver, Request::Verb verb, const std::string& text = "") {
    driver.wait_until([&] { return partner.settled(); });
    testing::must(partner.request({verb, Seat::first, text}));
}

std::string without_spaces(std::string text) {
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
    return text;
}

}  // namespace

TEST_CASE("hosting fits every display, and offers another link when Bluetooth fails") {
    const testing::ScopedVariable room("QIGUAN_ROOM", "screens-" + std::to_string(getpid()));
    Driver driver(GENERATE(from_range(all_displays())));
    open_host(driver.shell());
    driver.type("2jll");
    CHECK(driver.shows("127.0.0.1:7531"));
    for (int row = 0; row < 12; ++row) driver.type("j");

    testing::must(driver.shell().change_setting("link.tcp", "0"));
    wait_for_guest(driver.shell(), {new_match(*catalog().front()),
                                    Seat::first,
                                    {net::Medium::bluetooth, "", absent_adapter},
                                    {longest_name, "tea"}});
    CHECK(driver.shows(tr(msg("Try again"))));
    driver.type("jj\n");
    CHECK(driver.shows("ssh -L"));
    CHECK(driver.context().settings.get("link.medium") == "tcp");
}

TEST_CASE("joining fits every display, and so does every game over a link") {
    const testing::ScopedVariable room("QIGUAN_ROOM", "screens-" + std::to_string(getpid()));
    const Display display = GENERATE(from_range(all_displays()));
    for (const GameKind* kind : catalog()) {
        if (kind->has_allies()) continue;
        Driver driver(display);
        const auto hosting = testing::must(
            net::Hosting::open(driver.context().loop, new_match(*kind), SaveFile::nowhere(),
                               {{net::Medium::socket}, Seat::first, longest_name, "tea"}, [] {}));
        open_join(driver.shell(), absent_adapter);
        driver.type("jjjj\n");
        driver.wait_until([&] { return hosting->join_request().has_value(); });
        // The words are random, and the longest ones wrap.
        const std::string words = without_spaces(tr(hosting->join_request()->check_words));
        driver.wait_until([&] { return without_spaces(driver.screen()).find(words) != std::string::npos; });
        hosting->answer(*hosting->join_request(), false);
        driver.wait_for(tr(msg("The host declined.")));
        driver.type("\n");
        driver.wait_until([&] { return hosting->join_request().has_value(); });
        hosting->answer(*hosting->join_request(), true);
        const auto host = hosting->take_session();

        ask_as(*host, driver, Request::Verb::say, std::string(300, 'x') + " end.");
        driver.wait_for("end.");
        ask_as(*host, driver, Request::Verb::draw);
        driver.wait_for(tr(msg("A question")));
        driver.type("y");
        driver.wait_for(tr(msg("Rematch")));
        CHECK(host->view().status().outcome->reason == "agreement");
        driver.type("\n");
        host->leave();
        driver.wait_for(tr(msg("Your partner has left.")));
    }
}

TEST_CASE("the Join screen offers the last partner, and says why a call fails") {
    Driver driver;
    const testing::TemporaryFolder folder;
    testing::must(driver.shell().change_setting("link.partner", folder / "socket"));
    testing::must(driver.shell().change_setting("link.partner_name", "Ann"));
    open_join(driver.shell(), absent_adapter);
    driver.click("Ann");
    driver.wait_for("Nobody is hosting");
    driver.press(Key::Code::escape);
    driver.click("Type an address");
    driver.type("nowhere\n");
    CHECK(driver.shows("is not a Bluetooth address"));
}

}  // namespace qiguan::tui
