#include "games/xiangqi/protocol/go_command.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>

#include "core/base/text.h"
#include "games/xiangqi/engine/iterative_deepening.h"
#include "games/xiangqi/rules/move_writer.h"

namespace qiguan::xiangqi {
namespace {

constexpr Milliseconds default_think_time{2000};
constexpr double largest_limit = 1e12;
constexpr std::int64_t deepest_limit = 1000;

// Any other word is passed over, as UCI prescribes.
constexpr std::array<std::string_view, 14> limit_words{
    "depth", "nodes", "mate", "movetime",  "movestogo", "wtime",        "btime",
    "winc",  "binc",  "time", "increment", "opptime",   "oppincrement", "oppmovestogo"};

using Limits = std::map<std::string_view, std::int64_t>;

void set_clock(SearchLimits& limits, const Limits& given, Color turn, Milliseconds time_unit) {
    const auto read = [&](std::string_view ucci, std::string_view uci) -> std::optional<Milliseconds> {
        if (given.contains(ucci)) return given.at(ucci) * time_unit;
        if (given.contains(uci)) return Milliseconds(given.at(uci));
        return std::nullopt;
    };
    const auto clock = read("time", turn == red ? "wtime" : "btime");
    if (!clock) return;
    limits.clock = clock;
    limits.increment = read("increment", turn == red ? "winc" : "binc").value_or(Milliseconds{0});
    // With few moves to the next time control each may use more of the clock, so add the extra to the
    // increment.
    if (const auto moves = given.find("movestogo"); moves != given.end() && moves->second < moves_to_plan_for)
        limits.increment += *clock / (moves->second + 1) - *clock / moves_to_plan_for;
}

}  // namespace

Result<GoCommand> read_go(std::string_view arguments, Color turn, const SearchLimits& defaults,
                          Milliseconds time_unit) {
    GoCommand go{.limits = defaults};
    Limits given;
    const auto words = split_words(arguments);
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::string_view word = words[at];
        const std::string_view next = at + 1 < words.size() ? words[at + 1] : "";
        if (word == "infinite" || word == "ponder") {
            go.endless = true;
            go.ponders |= word == "ponder";
        } else if (read_iccs(word)) {
            go.only_moves.emplace_back(word);
        } else if (std::ranges::count(limit_words, word) > 0 && next != "infinite") {
            const auto number = parse_decimal(next);
            if (!number) return fail("xiangqi|\"{0}\" needs a number after it.", excerpt(word));
            given[word] = static_cast<std::int64_t>(std::clamp(*number, 0.0, largest_limit));
            ++at;
        }
    }

    SearchLimits& limits = go.limits;
    const bool is_infinite = std::ranges::count(words, "infinite") > 0;
    go.ponders &= !is_infinite;
    if (is_infinite || !given.empty()) limits.move_time.reset();
    if (is_infinite) return go;
    if (given.contains("mate")) limits.depth = std::min(2 * given.at("mate"), deepest_limit);
    if (given.contains("depth")) limits.depth = std::min(given.at("depth"), deepest_limit);
    if (given.contains("nodes")) limits.nodes = given.at("nodes");
    if (given.contains("movetime")) limits.move_time = Milliseconds(given.at("movetime"));
    set_clock(limits, given, turn, time_unit);
    if (!limits.level && !limits.depth && !limits.nodes && !limits.move_time && !limits.clock)
        limits.move_time = defaults.move_time.value_or(default_think_time);
    return go;
}

}  // namespace qiguan::xiangqi
