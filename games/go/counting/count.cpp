#include "games/go/counting/count.h"

#include <cmath>
#include <optional>

#include "games/go/counting/territory.h"
#include "games/go/rules/notation.h"

namespace qiguan::go {

double Count::total(Color side) const {
    return territory[side].size() + stones[side] +
           (side == Color::second ? rules.komi + rules.compensation() : 0);
}

std::vector<Message> Count::breakdown() const {
    std::vector<Message> lines;
    for (const Color side : both_colors) {
        lines.push_back(total(side) == 1
                            ? msg("go|{0}: 1 point", side_name(side))
                            : msg("go|{0}: {1} points", side_name(side), points_text(total(side))));
        const int land = territory[side].size();
        const bool one = stones[side] == 1;
        const Message rest = rules.by_territory()
                                 ? (one ? msg("1 prisoner") : msg("{0} prisoners", stones[side]))
                                 : (one ? msg("count|1 stone") : msg("count|{0} stones", stones[side]));
        lines.push_back(msg("  {0} territory + {1}", land, rest));
    }
    const std::string komi = points_text(rules.komi);
    if (rules.compensation() > 0)
        lines.push_back(msg("  + {0} komi + {1} for handicap", komi, rules.compensation()));
    else if (rules.komi != 0)
        lines.push_back(msg("  + {0} komi", komi));
    return lines;
}

Outcome Count::outcome() const {
    if (margin() == 0) return {std::nullopt, "score", msg("The scores are equal: a draw."), breakdown()};
    const Color winner = margin() > 0 ? Color::first : Color::second;
    const double lead = std::abs(margin());
    return {team_of(winner), "score",
            rules.set == RuleSet::chinese
                ? msg("either|{0} wins by {1}.", side_name(winner), points_text(lead), stones_worth(lead))
                : msg("go|{0} wins by {1}.", side_name(winner), points_text(lead)),
            breakdown()};
}

FinalBoard final_board_of(const Board& board, const VertexSet& dead) {
    return {Grid(board.size(), board.size()), board.diagram().stones, dead};
}

PerColor<VertexSet> enclosed_by(const FinalBoard& ending) {
    const VertexSet black = ending.reach(Color::first);
    const VertexSet white = ending.reach(Color::second);
    return {black - white - ending.living(Color::first), white - black - ending.living(Color::second)};
}

Count count(const Board& board, const VertexSet& dead, const Rules& rules) {
    const FinalBoard ending = final_board_of(board, dead);
    Count result{rules, rules.by_territory() ? territory_of(ending).points : enclosed_by(ending)};
    for (const Color side : both_colors)
        result.stones[side] = rules.by_territory()
                                  ? board.captures_by(side) + (ending.stones[other(side)] & dead).size()
                                  : ending.living(side).size();
    return result;
}

std::string margin_text(double margin) {
    if (margin == 0) return "0";
    return (margin > 0 ? "B+" : "W+") + points_text(std::abs(margin));
}

}  // namespace qiguan::go
