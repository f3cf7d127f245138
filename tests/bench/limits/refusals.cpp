// Just past each limit of src/core/limits.h comes a refusal that names it, and just inside there is room.
#include <fmt/core.h>
#include <sys/socket.h>

#include <filesystem>

#include "core/limits.h"
#include "net/streams/stream.h"
#include "search/gzip.h"
#include "tests/bench/limits/shapes.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

// An empty `words` expects no refusal.
void expect(const std::string& name, const Cost& cost, const std::string& words) {
    const std::string said = cost.finished.errors + cost.finished.output.substr(0, 300);
    fmt::print("{:<44}{:5.2f} s {:4.0f} MB\n", name, cost.seconds, cost.megabytes);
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
    for (const std::string head :
         {"\\HS\n\\HE\n\\GS\n", "f5d6\n", "FORMAT WXF\n", "(;GM[1]", "[Game \"Junqi\"]\n"}) {
        const std::string path =
            home.folder.write("input", head + std::string(limits::file_bytes - head.size(), '\n'));
        const Cost cost = cost_of(home, {"info", path});
        fmt::print("{:<44}{:5.2f} s {:4.0f} MB\n", "64 MiB of empty lines after " + head.substr(0, 3),
                   cost.seconds, cost.megabytes);
        CHECK(cost.finished.status <= 1);
        CHECK_THAT(cost.finished.errors, !Catch::Contains("memory"));
    }
    expect("a file without end", cost_of(home, {"info", "/dev/zero"}), "64 MiB");
    expect("positions without end", cost_of(home, {"solve", "/dev/zero"}), "64 MiB");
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
    const std::string path = home.folder.write("network", "");
    std::filesystem::resize_file(path, limits::weights_bytes + 1);
    expect("a network past 1 GiB", cost(path), "MiB");
    home.folder.write("network", search::gzip(std::string(limits::weights_bytes + 1, ' ')));
    expect("a network that unpacks past 1 GiB", cost(path), "MiB");
    expect("a network without end", cost("/dev/zero"), "not a file");
}

// Sends the lines to a real host, and gives what it answers until it hangs up.
std::string answer_to(const std::string& lines) {
    const Home home;
    const std::string socket = home.folder / "socket";
    Piped host(capped(home, {"host", "othello", "--socket", socket, "--code", "word"}));
    eventually("the socket", [&] { return std::filesystem::exists(socket); });
    const Descriptor guest = must(net::dial({net::Medium::socket, socket}, {}));
    std::string answer;
    const auto listen_for = [&](std::string_view word) {
        eventually(std::string(word), [&] {
            std::array<char, 4096> buffer{};
            answer.append(buffer.data(),
                          std::max<ssize_t>(recv(guest.get(), buffer.data(), buffer.size(), 0), 0));
            return answer.find(word) != std::string::npos;
        });
    };
    const auto say = [&](std::string_view text) {
        send(guest.get(), text.data(), text.size(), MSG_NOSIGNAL);
    };
    say("qiguan 1 join Guest word\nsecret 0123 4567\nready\n");
    listen_for("state");
    const auto start = std::chrono::steady_clock::now();
    say(lines);
    listen_for("bye fault");
    answer.erase(0, answer.find("bye fault"));
    fmt::print("{:.3f} s: {}",
               std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(), answer);
    return answer;
}

TEST_CASE("the wire and chat") {
    using Catch::Contains;
    CHECK_THAT(answer_to(std::string(limits::wire_line_bytes + 1, 'a')), Contains("4096"));
    CHECK_THAT(answer_to("say 0123456789ab " + std::string(limits::chat_characters + 1, 'a') + '\n'),
               Contains("say"));
    std::string chatter;
    for (std::size_t count = 0; count <= limits::chat_per_second; ++count)
        chatter += fmt::format("say {:012} hello\n", count);
    CHECK_THAT(answer_to(chatter), Contains("flood"));
}

}  // namespace
}  // namespace qiguan::testing
