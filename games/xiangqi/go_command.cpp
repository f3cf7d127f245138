#include "games/xiangqi/go_command.h"

#include <algorithm>
#include <map>

#include "core/text.h"
#include "games/xiangqi/notation.h"

namespace qiguan::xiangqi {
namespace {

constexpr Milliseconds default_think_time{2000};
constexpr double largest_limit = 1e12;
constexpr std::int64_t deepest_limit = 1000;
// Engines spread a clock over about this many moves.
constexpr std::int64_t moves_in_a_clock = 30;

using Limits = std::map<std::string_view, std::int64_t>;

void set_clock(Budget& budget, const Limits& limits, Seat turn, Milliseconds time_unit) {
    const auto read = [&](std::string_view ucci, std::string_view uci) -> std::optional<Milliseconds> {
        if (limits.contains(ucci)) return limits.at(ucci) * time_unit;
        if (limits.contains(uci)) return Milliseconds(limits.at(uci));
        return std::nullopt;
    };
    const auto clock = read("time", turn == red ? "wtime" : "btime");
    if (!clock) return;
    budget.clock = clock;
    budget.increment = read("increment", turn == red ? "winc" : "binc").value_or(Milliseconds{0});
    // With few moves to the next time control, each may have more of the clock, as if it were an increment.
    if (const auto moves = limits.find("movestogo");
        moves != limits.end() && moves->second < moves_in_a_clock)
        budget.increment += *clock / (moves->second + 1) - *clock / moves_in_a_clock;
}

}  // namespace

Result<GoCommand> read_go(std::string_view arguments, Seat turn, const Budget& defaults,
                          Milliseconds time_unit) {
    GoCommand go{.budget = defaults};
    Limits limits;
    const auto words = split_words(arguments);
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::string_view word = words[at];
        const std::string_view next = at + 1 < words.size() ? words[at + 1] : "";
        if (word == "infinite" || word == "ponder") {
            go.endless = true;
        } else if (read_iccs(word)) {
            go.only_moves.emplace_back(word);
        } else if (word != "searchmoves" && word != "draw" && next != "infinite") {
            const auto number = parse_decimal(next);
            if (!number) return fail("xiangqi|\"{0}\" needs a number after it.", excerpt(word));
            limits[word] = static_cast<std::int64_t>(std::clamp(*number, 0.0, largest_limit));
            ++at;
        }
    }

    Budget& budget = go.budget;
    if (go.endless || !limits.empty()) budget.move_time.reset();
    if (go.endless) return go;
    if (limits.contains("mate")) budget.depth = std::min(2 * limits.at("mate"), deepest_limit);
    if (limits.contains("depth")) budget.depth = std::min(limits.at("depth"), deepest_limit);
    if (limits.contains("nodes")) budget.nodes = limits.at("nodes");
    if (limits.contains("movetime")) budget.move_time = Milliseconds(limits.at("movetime"));
    set_clock(budget, limits, turn, time_unit);
    if (!budget.level && !budget.depth && !budget.nodes && !budget.move_time && !budget.clock)
        budget.move_time = defaults.move_time.value_or(default_think_time);
    return go;
}

}  // namespace qiguan::xiangqi
