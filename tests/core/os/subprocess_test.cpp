#include "core/os/subprocess.h"

#include <chrono>
#include <cstddef>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "tests/support/testing.h"

namespace qiguan {
namespace {

using testing::must;
using testing::refusal;

constexpr auto never = Subprocess::Clock::time_point::max();

std::string last_refusal(Subprocess& process) {
    for (;;)
        if (const auto line = process.receive(never); !line) return refusal(line);
}

TEST_CASE("a subprocess gets lines and gives lines, however they end") {
    const auto process = must(Subprocess::start(R"(read -r line; printf '%s\r\n\n' "<$line>")"));
    process->send("a  b");
    CHECK(must(process->receive(never)) == "<a  b>");
    CHECK(must(process->receive(never)) == "");
    CHECK(refusal(process->receive(never)) == "It ended with status 0.");
}

TEST_CASE("a wait for a subprocess ends at the deadline, at a stop, and when it is abandoned") {
    const auto process = must(Subprocess::start("sleep 1000"));
    // More than a pipe holds, to one that does not read.
    process->send(std::string(std::size_t{1} << 20, 'x'));
    CHECK(!must(process->receive(Subprocess::Clock::now() + std::chrono::milliseconds(5))));
    std::stop_source stop;
    const std::jthread stopper([&] { stop.request_stop(); });
    CHECK(!must(process->receive(never, stop.get_token())));
    const std::jthread closer([&] { process->abandon(); });
    CHECK(refusal(process->receive(never)) == "It was closed.");
}

TEST_CASE("the end of a subprocess is told with its last errors, which stay text") {
    const auto process =
        must(Subprocess::start(R"(seq 5000 >&2; printf '\033[2Jlast\n' >&2; kill -SEGV $$)"));
    CHECK(last_refusal(*process) == "It was killed by signal 11.");
    const std::vector<std::string> errors = process->last_errors();
    REQUIRE(errors.size() == 4);
    CHECK(errors[2] == "5000");
    CHECK_THAT(errors[3], Catch::EndsWith("[2Jlast") && !Catch::Contains("\033"));
}

TEST_CASE("a flood on either stream is refused") {
    const auto process = must(Subprocess::start(GENERATE("yes", "yes >&2; true", "cat /dev/zero")));
    CHECK(last_refusal(*process) == "It floods its output.");
}

TEST_CASE("a quoted word reaches a command as it is") {
    const std::string word = GENERATE("plain", "", "it's $(a) `b` \\ \"c\" *");
    CHECK(must(must(Subprocess::start("printf '<%s>\\n' " + shell_quoted(word)))->receive(never)) ==
          "<" + word + ">");
}

}  // namespace
}  // namespace qiguan
