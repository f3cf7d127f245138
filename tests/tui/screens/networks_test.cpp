#include "tui/screens/networks.h"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/os/files.h"
#include "tests/support/testing.h"
#include "tests/tui/driver.h"
#include "tests/tui/screens/web_server.h"
#include "tui/screens/settings.h"
#include "tui/translation.h"

namespace qiguan::tui {
namespace {

using testing::WebServer;

// A million times "a", whose SHA-256 is a test vector of FIPS 180-2.
constexpr std::size_t toy_bytes = 1'000'000;
const std::string toy_weights(toy_bytes, 'a');

PinnedFile toy_file(const WebServer& server) {
    return {server.url() + "/toy.bin.gz", toy_bytes,
            "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0"};
}

std::string http_reply(const std::string& body, std::optional<std::size_t> length = toy_bytes) {
    return "HTTP/1.0 200 OK\r\n" + (length ? "Content-Length: " + std::to_string(*length) + "\r\n" : "") +
           "\r\n" + body;
}

Result<void> download_toy(const WebServer& server, const std::string& path) {
    return download(toy_file(server), path, {}, [](std::uint64_t /*bytes*/) {});
}

// The page of networks, with one to download from a server.
struct ToyNetworkPage {
    explicit ToyNetworkPage(const WebServer& server, const Display& display = {},
                            double visits_per_second = 1e9)
        : driver(display),
          mirror("QIGUAN_MIRROR", server.url()),
          network{"Toy", {}, toy_file(server), visits_per_second} {
        open_networks(driver.shell(), *testing::must(find_game(driver.context().catalog, "go")), "go.net",
                      {network});
    }

    void choose() {
        driver.press(Key::Code::end);
        driver.press(Key::Code::enter);
    }
    std::string in_use() { return std::string(driver.context().settings.get("go.net")); }

    Driver driver;
    testing::ScopedVariable mirror;
    PublishedNetwork network;
};

TEST_CASE("download: only https will do, or http on loopback") {
    CHECK(testing::must(download_host("https://Example.org:8443/a@b")) == "example.org");
    CHECK(testing::must(download_host("http://127.0.0.1:80/a")) == "127.0.0.1");
    CHECK(testing::must(download_host("http://[::1]/a")) == "[::1]");
    for (const char* url :
         {"http://example.org/a", "http://127.0.0.1:80@example.org/", "http://localhost.example.org/",
          "https://a@example.org/", "file:///a", "ftp://localhost/a", "https:///a", "https", ""})
        CHECK_THAT(testing::refusal(download_host(url)), Catch::Contains("not a plain https address"));
}

TEST_CASE("download: a failed or altered one leaves the folder as it was") {
    const auto [reply, stalls, reason] = GENERATE(table<std::string, bool, std::string>(
        {{http_reply(toy_weights.substr(1) + "b"), false, "not the published file"},
         {http_reply("<html>", 6), false, "not the published file"},
         {http_reply("", toy_bytes + 1), true, "not the published file"},
         {http_reply(toy_weights + toy_weights, std::nullopt), true, "not the published file"},
         {http_reply(toy_weights.substr(1)), false, "from 127.0.0.1 failed"},
         {"HTTP/1.0 404 Not Found\r\n\r\n", false, "404"},
         {"", false, "from 127.0.0.1 failed"}}));
    const WebServer server(reply, stalls);
    const testing::TemporaryFolder folder;
    const std::string path = folder.write("toy", "old");
    CHECK_THAT(testing::refusal(download_toy(server, path)), Catch::Contains(reason));
    CHECK(testing::files_under(folder.path()) == std::vector{path});
    CHECK(testing::contents_of(path) == "old");
}

TEST_CASE("download: it takes over what a crash left, but not what another copy is writing") {
    const WebServer server(http_reply(toy_weights));
    const testing::TemporaryFolder folder;
    const std::string path = folder / "it's $(a) #1";
    const std::string partial = folder.write("it's $(a) #1.part", toy_weights + "left over");
    {
        const Descriptor lock = testing::must(lock_file(partial));
        CHECK_THAT(testing::refusal(download_toy(server, path)), Catch::Contains("Another copy"));
    }
    testing::must(download_toy(server, path));
    CHECK(testing::files_under(folder.path()) == std::vector{path});
    CHECK((testing::contents_of(path) == toy_weights));
}

TEST_CASE("download: a missing curl is named") {
    const WebServer server(http_reply(toy_weights));
    const testing::TemporaryFolder folder;
    const testing::ScopedVariable path("PATH", folder.path());
    CHECK_THAT(testing::refusal(download_toy(server, folder / "toy")),
               Catch::Contains("needs the program curl"));
    CHECK(testing::files_under(folder.path()).empty());
}

TEST_CASE("download: a network is fetched only after a yes, and then used until the built-in one is chosen") {
    const WebServer server(http_reply(toy_weights));
    ToyNetworkPage page(server);
    Driver& driver = page.driver;
    driver.wait_for("1.0 MB, suggested");
    driver.type("\n");
    CHECK(driver.shows("1.0 MB from 127.0.0.1"));
    driver.type("\n");
    CHECK((server.requests() == 0 && page.in_use().empty()));

    driver.type("\ny");
    driver.wait_until([&] { return !page.in_use().empty(); });
    CHECK((testing::contents_of(page.in_use()) == toy_weights));
    CHECK_THAT(testing::contents_of(config_folder() + "/config"), Catch::Contains(page.network.path()));
    driver.click("The built-in network");
    CHECK((page.in_use().empty() && driver.shows("downloaded")));

    page.choose();
    driver.wait_until([&] { return !page.in_use().empty(); });
    driver.click("The built-in network");
    testing::must(write_file(page.network.path(), toy_weights.substr(1) + "b"));
    page.choose();
    driver.wait_for("is damaged");
    CHECK((server.requests() == 1 && page.in_use().empty()));
}

TEST_CASE("download: the screen shows progress, and Esc cancels") {
    const WebServer server(http_reply(toy_weights.substr(0, toy_bytes / 2)), true);
    ToyNetworkPage page(server, {.language = GENERATE("en", "zh")});
    page.choose();
    page.driver.type("y");
    page.driver.wait_for("0.5 MB / 1.0 MB");
    page.driver.press(Key::Code::escape);
    CHECK((page.in_use().empty() && page.driver.shows(tr(msg("The built-in network")))));
    CHECK(testing::files_under(data_folder() + "/networks").empty());
}

TEST_CASE("download: an altered network is reported, and the one in use stays") {
    const WebServer server(http_reply(toy_weights.substr(1) + "b"));
    ToyNetworkPage page(server, {.language = GENERATE("en", "zh")});
    const testing::TemporaryFolder folder;
    testing::must(page.driver.shell().change_setting("go.net", folder.write("own", "weights")));
    page.choose();
    page.driver.type("y");
    page.driver.wait_for(tr(msg("Nothing was changed")));
    CHECK(page.in_use() == folder / "own");
    CHECK(!std::filesystem::exists(page.network.path()));
}

TEST_CASE("download: a faster machine is suggested a larger network") {
    const auto networks = published_networks("go.net");
    CHECK(suggested_network(networks, 0.01) == nullptr);
    CHECK(suggested_network(networks, 2)->name == "KataGo b10c128");
    CHECK(suggested_network(networks, 32)->name == "KataGo b28c512nbt");
    for (const PublishedNetwork& network : networks) CHECK(download_host(network.file.url));
}

TEST_CASE("download: a machine too slow for any of them is advised to keep the built-in network") {
    const WebServer server(http_reply(toy_weights));
    ToyNetworkPage page(server, {}, 1e-9);
    page.driver.wait_for("the built-in network suits");
    CHECK(page.driver.shows("1.0 MB, slow on this machine"));
}

TEST_CASE("download: Go's settings offer it, except to a club's guest") {
    const bool is_guest = GENERATE(false, true);
    Driver driver({.language = GENERATE("en", "zh")});
    driver.context().is_guest = is_guest;
    open_settings(driver.shell());
    driver.click(tr(msg("{0}...", testing::must(find_game(driver.context().catalog, "go"))->title)));
    REQUIRE(driver.shows(tr(msg("Stronger network"))) == !is_guest);
    if (is_guest) return;
    driver.click(tr(msg("Stronger network")));
    for (int row = 0; row < 4; ++row) driver.press(Key::Code::down);
    driver.click("271.4 MB");
    CHECK(driver.shows("QIGUAN_MIRROR"));
}

}  // namespace
}  // namespace qiguan::tui
