// Just past each limit of src/core/base/limits.h comes a refusal that names it, and just inside there is
// room.
#include <fmt/format.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "search/gzip.h"
#include "tests/bench/limits/shapes.h"
#include "tests/games/go/models.h"
#include "tests/net/scripted_peer.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

void report(const std::string& name, const Cost& cost) {
    fmt::print("{:<44}{:5.2f} s {:4.0f} MB\n", name, cost.seconds, cost.megabytes);
}

// An empty `words` expects no refusal.
void expect(const std::string& name, const Cost& cost, const std::string& words) {
    const std::string said = cost.finished.errors + cost.finished.output.substr(0, 300);
    report(name, cost);
    CAPTURE(name, said.substr(0, 600));
    CHECK((words.empty() ? cost.finished.status == 0 : said.find(words) != std::string::npos));
}

void try_both_sides(const std::string& name, const Repeated& shape, std::size_t most,
                    const std::string& words) {
    const Home home;
    const auto cost = [&](std::size_t count) {
        return cost_of(home, {"info", home.folder.write("input", shape.times(count))});
    };
    expect(name + ", just inside", cost(most - 1), "");
    expect(name + ", just past", cost(most + 1), words);
}

TEST_CASE("a file of 64 MiB") {
    const std::size_t most = limits::file_bytes / shapes::many_sgf.middle.size();
    try_both_sides("64 MiB of SGF", shapes::many_sgf, most, "64 MiB");
    const Home home;
    expect("a file without end", cost_of(home, {"info", "/dev/zero"}), "64 MiB");
    expect("positions without end", cost_of(home, {"solve", "/dev/zero"}), "64 MiB");
}

TEST_CASE("64 MiB of separators") {
    const Home home;
    for (const auto& [name, shape] : shapes::separators) {
        const std::size_t room = limits::file_bytes - 1024;
        const Cost cost =
            cost_of(home, {"info", home.folder.write("input", shape.times(room / shape.middle.size()))});
        report(name, cost);
        CAPTURE(name);
        CHECK(cost.finished.status <= 1);
        CHECK_THAT(cost.finished.errors, !Catch::Contains("memory"));
    }
}

TEST_CASE("2,000,000 moves") {
    using namespace shapes;
    for (const auto& [name, shape] : {std::pair("a save", long_save),
                                      {"PGN", long_pgn},
                                      {"WXF", long_wxf},
                                      {"UBB", long_ubb},
                                      {"Junqi", long_junqi},
                                      {"SGF", long_sgf},
                                      {"GIB", long_gib}})
        try_both_sides(fmt::format("2,000,000 moves of {}", name), shape, limits::tree_moves / 4, "2000000");
}

TEST_CASE("100,000 nested variations") {
    try_both_sides("100,000 variations of SGF", shapes::nested_sgf, limits::nested_variations, "100000");
    try_both_sides("100,000 variations of PGN", shapes::nested_pgn, limits::nested_variations, "100000");
}

TEST_CASE("a network of 1 GiB") {
    const Home home;
    const auto cost = [&](const std::string& path) {
        return cost_of(home, {"engine", "go", "--net", path}, "genmove b\n");
    };
    std::string padded = go::tiny_model();
    padded.resize(limits::weights_bytes, ' ');
    const std::string path = home.folder.write("network", search::gzip(std::exchange(padded, {})));
    const Cost inside = cost(path);
    expect("a network that unpacks to 1 GiB", inside, "");
    CHECK_THAT(inside.finished.output, Catch::StartsWith("= "));

    home.folder.write("network", "");
    std::filesystem::resize_file(path, limits::weights_bytes + 1);
    expect("a network past 1 GiB", cost(path), "MiB");
    home.folder.write("network", search::gzip(std::string(limits::weights_bytes + 1, ' ')));
    expect("a network that unpacks past 1 GiB", cost(path), "MiB");
    expect("a network without end", cost("/dev/zero"), "zero: This is not a file");
}

// Sends the lines to a real host, and gives the awaited answer, or else the reason why it hung up.
std::string answer_to(const std::string& lines, const std::string& awaited = "nothing") {
    const Home home;
    const std::string socket = home.folder / "socket";
    PipedProcess host(capped(home, {"host", "othello", "--socket", socket, "--code", "word"}));
    eventually("the socket", [&] { return std::filesystem::exists(socket); });
    EventLoop loop;
    ScriptedPeer guest(loop);
    guest.call({net::Medium::socket, socket}, net::Purpose::code, "word");
    loop.run_until([&] { return guest.is_connected() || guest.hangup; });
    REQUIRE(guest.is_connected());
    guest.send("join Guest");
    loop.run_until([&] { return !guest.last("sync").empty() || guest.hangup; });

    const auto start = std::chrono::steady_clock::now();
    guest.send(trim(lines));
    loop.run_until([&] { return !guest.last(awaited).empty() || guest.hangup; });
    std::string answer = guest.hangup ? "bye " + guest.hangup->why.english() : guest.last(awaited);
    fmt::print("{:.3f} s: {}\n",
               std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(), answer);
    return answer;
}

std::string chatter(std::size_t messages, std::size_t characters) {
    std::string lines;
    for (std::size_t number = 1; number <= messages; ++number)
        lines += fmt::format("say {:012} {}\n", number, std::string(characters, 'a'));
    return lines;
}

TEST_CASE("the wire and chat") {
    using Catch::Contains;
    CHECK_THAT(answer_to(std::string(limits::wire_line_bytes - 1, 'a')), Contains("makes no sense"));
    CHECK_THAT(answer_to(std::string(limits::wire_line_bytes + 1, 'a')), Contains("4096"));

    const std::string last_heard = fmt::format("heard {:012}", limits::chat_per_second);
    CHECK_THAT(answer_to(chatter(limits::chat_per_second, limits::chat_characters), last_heard),
               !Contains("bye"));
    CHECK_THAT(answer_to(chatter(1, limits::chat_characters + 1)), Contains("say"));
    CHECK_THAT(answer_to(chatter(limits::chat_per_second + 1, 1)), Contains("flood"));
}

}  // namespace
}  // namespace qiguan::testing
