// The score of a finished game, by area or by territory.
#pragma once

#include <string>
#include <vector>

#include "core/game/game.h"
#include "games/go/counting/grid.h"
#include "games/go/rules/ruleset.h"

namespace qiguan::go {

struct Count {
    Rules rules;
    PerColor<VertexSet> territory;  // empty points, and the points under dead stones
    PerColor<int> stones;           // living stones by area; prisoners and dead enemies by territory

    double total(Color side) const;
    // Black's lead.
    double margin() const { return total(Color::first) - total(Color::second); }
    double lead_of(Stone colour) const { return margin() * sign_of(colour); }
    // How each total is made up, as lines for the side panel.
    std::vector<Message> breakdown() const;
    Outcome outcome() const;
};

FinalBoard final_board_of(const Board& board, const VertexSet& dead);
// For each side, the points that only its living stones reach, excluding the stones themselves.
PerColor<VertexSet> enclosed_by(const FinalBoard& ending);
Count count(const Board& board, const VertexSet& dead, const Rules& rules);
// 1 for a win, 0.5 for a draw and 0 for a loss.
constexpr float result_of(double lead) {
    return lead == 0 ? 0.5F : static_cast<float>(lead > 0);
}

// "B+3.5", "W+12" or "0", as SGF and GTP have it.
std::string margin_text(double margin);

}  // namespace qiguan::go
