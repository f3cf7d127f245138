#include "games/go/engine/pass_policy.h"

#include <cmath>

namespace qiguan::go {
namespace {

constexpr float sure_ownership = 0.6F;
constexpr double opening_share = 0.4;  // of the board, covered by stones
constexpr int neutral_share = 8;       // a finished board has at most one neutral point in so many
constexpr int most_disputes = 4;

// After a dispute the dead stones are proved dead by taking them. That costs points under Japanese rules, so
// there it waits for a second one.
bool must_prove(const Position& position) {
    return position.disputes() > (position.rules().japanese ? 1 : 0);
}

int result_for(Color side, const Count& count) {
    const double lead = count.margin() * sign_of(stone_of(side));
    return static_cast<int>(lead > 0) - static_cast<int>(lead < 0);
}

}  // namespace

Outlook::Outlook(const Position& position, const Ownership& ownership)
    : position_(position), dead_(ownership.dead_stones(position.board())) {
    const Board& board = position.board();
    const Color mover = color_of(board.turn());
    const FinalBoard ending = final_board_of(board, dead_);
    const PerColor<VertexSet> enclosed = enclosed_by(ending);
    for (const Color side : both_colors) {
        if (side != mover && !is_past_opening(board) && !position.opponent_passed()) continue;
        for (const Vertex point : enclosed[side])
            if (ownership.at(point) * sign_of(stone_of(side)) >= sure_ownership) settled_.insert(point);
    }
    const VertexSet unproved = must_prove(position) ? dead_ & ending.stones[other(mover)] : VertexSet();
    settled_ -= ending.grid.beside(unproved);
    const VertexSet open = (ending.vacant() | dead_) - settled_;
    finished_ = unproved.empty() && !open.meets(dead_) && open.size() * neutral_share <= board.point_count();
}

std::optional<double> Outlook::final_lead() const {
    if (!position_.opponent_passed() || !finished_) return std::nullopt;
    const Board& board = position_.board();
    return count(board, dead_, position_.rules()).margin() * sign_of(board.turn());
}

bool is_past_opening(const Board& board) {
    return static_cast<double>(board.empty_points().size()) <= (1 - opening_share) * board.point_count();
}

Deed counting_deed(const Position& position, Color side, const VertexSet& dead) {
    if (!position.marks()->begun) return {.verb = Deed::Verb::propose, .stones = dead};
    const bool harmed = result_for(side, position.count()) <
                        result_for(side, count(position.board(), dead, position.rules()));
    if (harmed && position.disputes() < most_disputes) return {.verb = Deed::Verb::resume};
    return {.verb = Deed::Verb::accept, .revision = position.revision()};
}

}  // namespace qiguan::go
