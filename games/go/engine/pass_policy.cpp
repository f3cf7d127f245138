#include "games/go/engine/pass_policy.h"

namespace qiguan::go {
namespace {

constexpr float sure_ownership = 0.6F;
constexpr double opening_share = 0.4;  // of the board, covered by stones
constexpr int neutral_share = 8;       // a finished board has at most one neutral point in so many
constexpr int most_disputes = 4;

// After a dispute, the engine proves stones dead by capturing them. That costs points under Japanese rules,
// so there it waits for a second dispute.
bool must_capture_dead(const Position& position) {
    return position.disputes() > (position.rules().by_territory() ? 1 : 0);
}

}  // namespace

PassPolicy::PassPolicy(const Position& position, const Ownership& ownership)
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
    const VertexSet to_capture =
        must_capture_dead(position) ? dead_ & ending.stones[other(mover)] : VertexSet();
    settled_ -= ending.grid.adjacent(to_capture);
    const VertexSet open = (ending.vacant() | dead_) - settled_;
    finished_ =
        to_capture.empty() && !open.meets(dead_) && open.size() * neutral_share <= board.point_count();
}

std::optional<double> PassPolicy::final_lead() const {
    if (!position_.opponent_passed() || !finished_) return std::nullopt;
    const Board& board = position_.board();
    return count(board, dead_, position_.rules()).lead_of(board.turn());
}

bool is_past_opening(const Board& board) {
    return static_cast<double>(board.empty_points().size()) <= (1 - opening_share) * board.point_count();
}

Action counting_action(const Position& position, Color side, const VertexSet& dead) {
    if (!position.marks()->begun) return {.type = Action::Type::propose, .stones = dead};
    const bool harmed = result_of(position.count().lead_of(stone_of(side))) <
                        result_of(count(position.board(), dead, position.rules()).lead_of(stone_of(side)));
    if (harmed && position.disputes() < most_disputes) return {.type = Action::Type::resume};
    return {.type = Action::Type::accept, .revision = position.revision()};
}

}  // namespace qiguan::go
