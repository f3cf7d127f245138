#include "tests/bench/limits/capped.h"

#include <sstream>

#include "tests/support/testing.h"

namespace qiguan::testing {

std::string Repeated::times(std::size_t count) const {
    constexpr std::string_view moves = "MOVES";
    std::string text = head;
    if (const auto at = text.find(moves); at != std::string::npos)
        text.replace(at, moves.size(), std::to_string(4 * count));
    for (std::size_t made = 0; made < count; ++made) text += middle;
    text += tail;
    for (std::size_t made = 0; made < count; ++made) text += closing;
    return text;
}

Command capped(const Home& home, const Words& arguments) {
    Words words{"prlimit", "--as=2000000000", program_path()};
    words.insert(words.end(), arguments.begin(), arguments.end());
    return home.other_command(words);
}

Cost cost_of(const Home& home, const Words& arguments, std::string_view input) {
    Command command = capped(home, arguments);
    command.words.insert(command.words.begin(), {"time", "--quiet", "--output=cost", "--format=%U %S %M"});
    Cost cost{run(command, input)};
    double user = 0;
    double system = 0;
    double kilobytes = 0;
    REQUIRE(std::istringstream(contents_of(home.folder / "cost")) >> user >> system >> kilobytes);
    cost.seconds = user + system;
    cost.megabytes = kilobytes / 1024;
    return cost;
}

}  // namespace qiguan::testing
