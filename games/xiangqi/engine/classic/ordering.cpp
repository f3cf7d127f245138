#include "games/xiangqi/engine/classic/ordering.h"

#include <algorithm>
#include <utility>

#include "games/xiangqi/engine/material.h"

namespace qiguan::xiangqi {
namespace {

constexpr int history_limit = HistoryScore::limit;
constexpr int killer_score = 2 * history_limit;
constexpr int capture_score = 8 * history_limit;
constexpr int tt_move_score = 16 * history_limit;

int score_of_capture(const Position& position, Move move) {
    const int victim = role_values[position.at(move.to).role];
    const int attacker = role_values[position.at(move.from).role];
    const bool loses = attacker > victim && static_exchange(position, move) < -score_unit / 2;
    return (loses ? -capture_score : capture_score) + 16 * victim - attacker;
}

}  // namespace

int QuietHistory::score_of(const Position& position, Move move, int ply) const {
    if (move == killers_[ply][0]) return killer_score + 1;
    if (move == killers_[ply][1]) return killer_score;
    return history_[position.turn()][position.at(move.from).role][move.to];
}

void QuietHistory::record_cutoff(const Position& position, Move best, const MoveList& tried, int depth,
                                 int ply) {
    if (killers_[ply][0] != best) killers_[ply] = {best, killers_[ply][0]};
    const int bonus = std::min(16 * depth * depth, history_limit / 8);
    auto& scores = history_[position.turn()];
    scores[position.at(best.from).role][best.to].add(bonus);
    for (const Move move : tried) scores[position.at(move.from).role][move.to].add(-bonus);
}

MovePicker::MovePicker(const Position& position, Bitboard targets, Move first, const QuietHistory& history,
                       int ply)
    : moves_(legal_moves(position, targets)) {
    for (std::size_t index = 0; index < moves_.size(); ++index) {
        const Move move = moves_[index];
        if (move == first)
            scores_[index] = tt_move_score;
        else
            scores_[index] = position.at(move.to) ? score_of_capture(position, move)
                                                  : history.score_of(position, move, ply);
    }
}

Move MovePicker::next() {
    if (yielded_ == moves_.size()) return {};
    const auto best =
        std::max_element(scores_.begin() + yielded_, scores_.begin() + moves_.size()) - scores_.begin();
    std::swap(scores_[yielded_], scores_[best]);
    std::swap(moves_[yielded_], moves_[best]);
    return moves_[yielded_++];
}

bool MovePicker::loses_material() const {
    return scores_[yielded_ - 1] < -history_limit;
}

}  // namespace qiguan::xiangqi
