#include "games/othello/records/margin.h"

#include <cmath>
#include <string>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "games/othello/rules/notation.h"

namespace qiguan::othello {
namespace {

// A komi may carry a margin past 64, but a number beyond this is no result at all.
constexpr double widest_stated_margin = 2 * square_count;

Margin forfeit(Color winner, bool on_time) {
    return {winner == Color::first ? 1.0 * square_count : -1.0 * square_count, !on_time, on_time};
}

// "+2.000" and "-64:r" (GGF), "W+10" and "B+R" (SGF), "34-30" and "1-0" (PGN).
std::optional<Margin> parse_margin(const std::string& result) {
    if (result == "draw" || result == "1/2-1/2") return Margin{};
    if (result == "1-0" || result == "0-1")
        return forfeit(result[0] == '1' ? Color::first : Color::second, false);
    if (result.starts_with("b+") || result.starts_with("w+")) {
        const Color winner = result[0] == 'b' ? Color::first : Color::second;
        const auto discs = parse_decimal(result.substr(2));
        if (!discs) return forfeit(winner, result[2] == 't');
        return Margin{winner == Color::first ? *discs : -*discs};
    }
    if (const auto discs = parse_decimal(split(result, ':').front()))
        return Margin{*discs, result.ends_with(":r"), result.ends_with(":t")};
    const auto counts = split(result, '-');
    const auto black = parse_decimal(trim(counts.front()));
    const auto white = parse_decimal(trim(counts.back()));
    if (counts.size() != 2 || !black || !white) return std::nullopt;
    return Margin{*black - *white};
}

std::optional<int> played_out_margin(const Record& record) {
    auto position = parse_position(record.setup.position);
    if (!position) return std::nullopt;
    for (const MoveTree::Id id : record.tree.path_to(record.tree.line_end())) {
        if (const auto set_up = position_set_up(record.tree[id].action)) {
            position = *set_up;
            continue;
        }
        const auto square = parse_square(record.tree[id].action);
        if (position->must_pass()) position->pass();
        if (!square || !position->check(color_of(record.tree[id].seat), *square)) return std::nullopt;
        position->play(*square);
    }
    return position->is_over() ? std::optional(position->final_score()) : std::nullopt;
}

}  // namespace

std::optional<Margin> margin_of(const Record& record) {
    const auto stated = parse_margin(to_lower(trim(record.result).substr(0, limits::field_bytes)));
    if (stated && std::abs(stated->discs) <= widest_stated_margin) return stated;
    if (const auto discs = played_out_margin(record)) return Margin{static_cast<double>(*discs)};
    if (!record.outcome) return std::nullopt;
    if (!record.outcome->winner) return Margin{};
    return forfeit(color_of(*record.outcome->winner), record.outcome->reason.starts_with("time"));
}

}  // namespace qiguan::othello
