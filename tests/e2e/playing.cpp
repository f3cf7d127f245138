#include "tests/e2e/playing.h"

#include <string_view>

#include "core/base/text.h"

namespace qiguan::testing {

std::string PlayerHome::saved_state() const {
    if (saves().empty()) return "";
    const std::string save = contents_of(saves().back());
    for (const std::string_view line : Lines(save))
        if (const auto [key, rest] = split_first_word(line); key == "state") return std::string(rest);
    return "";
}

void PlayerHome::wait_for_state(Terminal& terminal, const std::string& state) const {
    terminal.wait_until("a save at \"" + state + '"', [&] { return saved_state().starts_with(state); });
}

std::string PlayerHome::saved_fact(const std::string& key) const {
    REQUIRE_FALSE(saves().empty());
    return run({"info", saves().back()}).fact(key);
}

void PlayerHome::open_with_cannon(Terminal& terminal) const {
    terminal.wait_for(your_move);
    terminal.type(":h2e2\r");
    terminal.wait_for("Black played");
    REQUIRE(saved_state() == "2 playing first");
}

}  // namespace qiguan::testing
