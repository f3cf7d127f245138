// The score of a finished game, by area or by territory.
#pragma once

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
    // The sums, in lines for the panel.
    std::vector<Message> arithmetic() const;
    Outcome outcome() const;
};

FinalBoard final_board_of(const Board& board, const VertexSet& dead);
// The points that only one side's living stones reach, without those stones.
PerColor<VertexSet> enclosed_by(const FinalBoard& ending);
Count count(const Board& board, const VertexSet& dead, const Rules& rules);
// "B+3.5", "W+12" or "0", as SGF and GTP have it.
std::string margin_text(double margin);

}  // namespace qiguan::go
