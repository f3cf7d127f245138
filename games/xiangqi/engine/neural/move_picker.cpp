#include "games/xiangqi/engine/neural/move_picker.h"

#include "games/xiangqi/engine/material.h"

namespace qiguan::xiangqi {
namespace {

constexpr int places = most_moves;
constexpr int merit_per_prey = 24;
constexpr int bearable_loss = 60;  // so that a horse for a cannon is an even trade

}  // namespace

bool loses_at_most(const Position& position, Move move, int loss) {
    const Chessman prey = position.at(move.to);
    const int at_worst = role_values[position.at(move.from).role] - (prey ? role_values[prey.role] : 0);
    return at_worst <= loss || exchange_gain(position, move) >= -loss;
}

Checks::Checks(const Position& position)
    : position_(position),
      target_(position.general_of(other(position.turn()))),
      delicate_(delicate_points(position, other(position.turn()))) {}

bool Checks::given_by(Move move) const {
    const Chessman piece = position_.at(move.from);
    const auto attacks_target = [&](const Occupancy& occupancy) {
        return piece.role >= horse && contains(occupancy.attacks(piece, move.to), target_);
    };
    if (!contains(delicate_, move.from) && !contains(delicate_, move.to)) {
        const bool may_reach = file_of(move.to) == file_of(target_) || rank_of(move.to) == rank_of(target_) ||
                               contains(attack_tables.horse_origins[target_][0], move.to);
        return may_reach && attacks_target(position_.occupancy());
    }
    Occupancy after = position_.occupancy();
    after.remove(move.from);
    after.add(move.to);
    return attacks_target(after) ||
           (position_.checkers(other(piece.side), target_, after) & ~bit(move.from)) != 0;
}

Move StagedPicker::next() {
    switch (stage_) {
        case Stage::first:
            stage_ = Stage::list_captures;
            if (first_ && is_legal(position_, first_)) return first_;
            [[fallthrough]];
        case Stage::list_captures:
            list_captures();
            stage_ = Stage::captures;
            [[fallthrough]];
        case Stage::captures:
            while (const Move move = take_best()) {
                if (loses_at_most(position_, move, bearable_loss)) return move;
                losing_.push_back(move);
            }
            stage_ = Stage::list_quiets;
            if (wants_quiet_ && killer_ && killer_ != first_ && !position_.at(killer_.to) &&
                is_legal(position_, killer_))
                return killer_;
            [[fallthrough]];
        case Stage::list_quiets:
            if (wants_quiet_) list_quiets();
            stage_ = Stage::quiets;
            [[fallthrough]];
        case Stage::quiets:
            if (wants_quiet_ && !ranks_.empty()) return take_best();
            stage_ = Stage::losing;
            [[fallthrough]];
        case Stage::losing:
            if (wants_losing_ && losing_given_ < losing_.size()) return losing_[losing_given_++];
    }
    return {};
}

void StagedPicker::list_captures() {
    for (const Move move : legal_moves(position_, position_.pieces(other(position_.turn())), checkers_)) {
        if (move == first_) continue;
        const int merit = merit_per_prey * role_values[position_.at(move.to).role] +
                          lessons_.capture_merit(position_, move) / 2;
        ranks_.push_back(merit * places + static_cast<int>(moves_.size()));
        moves_.push_back(move);
    }
}

void StagedPicker::list_quiets() {
    moves_ = legal_moves(position_, whole_board & ~position_.pieces(), checkers_);
    for (int place = 0; place < std::ssize(moves_); ++place) {
        const Move move = moves_[place];
        ranks_.add_if(lessons_.quiet_merit(position_, context_, move) * places + place,
                      move != first_ && move != killer_);
    }
}

// Finds the best without a branch, since no branch on merits can be predicted.
Move StagedPicker::take_best() {
    if (ranks_.empty()) return {};
    int best = ranks_.back();
    ranks_.pop_back();
    for (int& rank : ranks_) {
        const int lesser = std::min(rank, best);
        best = std::max(rank, best);
        rank = lesser;
    }
    return moves_[best & (places - 1)];
}

}  // namespace qiguan::xiangqi
