#include "games/xiangqi/engine/classic/ordering.h"

#include <algorithm>
#include <cstdlib>

#include "games/xiangqi/engine/material.h"

namespace qiguan::xiangqi {
namespace {

constexpr int history_limit = 1 << 14;
constexpr int killer_merit = 2 * history_limit;
constexpr int capture_merit = 8 * history_limit;
constexpr int first_merit = 16 * history_limit;

int merit_of_capture(const Position& position, Move move) {
    const int prey = role_values[position.at(move.to).role];
    const int hunter = role_values[position.at(move.from).role];
    const bool loses = hunter > prey && exchange_gain(position, move) < -score_unit / 2;
    return (loses ? -capture_merit : capture_merit) + 16 * prey - hunter;
}

}  // namespace

int MoveMemory::merit(const Position& position, Move move, int ply) const {
    if (move == killers_[ply][0]) return killer_merit + 1;
    if (move == killers_[ply][1]) return killer_merit;
    return history_[position.turn()][position.at(move.from).role][move.to];
}

void MoveMemory::reward(const Position& position, Move best, const MoveList& tried, int depth, int ply) {
    if (killers_[ply][0] != best) killers_[ply] = {best, killers_[ply][0]};
    const int bonus = std::min(16 * depth * depth, history_limit / 8);
    adjust(position, best, bonus);
    for (const Move move : tried) adjust(position, move, -bonus);
}

// The nearer an entry is to the limit the less it grows, so old lessons fade and nothing overflows.
void MoveMemory::adjust(const Position& position, Move move, int bonus) {
    int& entry = history_[position.turn()][position.at(move.from).role][move.to];
    entry += bonus - entry * std::abs(bonus) / history_limit;
}

MovePicker::MovePicker(const Position& position, Bitboard targets, Move first, const MoveMemory& memory,
                       int ply)
    : moves_(legal_moves(position, targets)) {
    for (std::size_t index = 0; index < moves_.size(); ++index) {
        const Move move = moves_[index];
        if (move == first)
            merits_[index] = first_merit;
        else
            merits_[index] =
                position.at(move.to) ? merit_of_capture(position, move) : memory.merit(position, move, ply);
    }
}

Move MovePicker::next() {
    if (handed_out_ == moves_.size()) return {};
    const auto best =
        std::max_element(merits_.begin() + handed_out_, merits_.begin() + moves_.size()) - merits_.begin();
    std::swap(merits_[handed_out_], merits_[best]);
    std::swap(moves_[handed_out_], moves_[best]);
    return moves_[handed_out_++];
}

bool MovePicker::loses_material() const {
    return merits_[handed_out_ - 1] < -history_limit;
}

}  // namespace qiguan::xiangqi
