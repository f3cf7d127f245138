#include "games/xiangqi/engine/neural/move_picker.h"

#include <array>

#include "games/xiangqi/engine/material.h"

namespace qiguan::xiangqi {
namespace {

constexpr int places = most_moves;
constexpr int usual_logit = -3 * logit_one;
constexpr int victim_weight = 24;
constexpr int even_trade_margin = 60;  // so that a horse for a cannon is an even trade

}  // namespace

bool loses_at_most(const Position& position, Move move, int loss) {
    const Chessman victim = position.at(move.to);
    const int at_worst = role_values[position.at(move.from).role] - (victim ? role_values[victim.role] : 0);
    return at_worst <= loss || static_exchange(position, move) >= -loss;
}

CheckDetector::CheckDetector(const Position& position)
    : position_(position),
      target_(position.general_of(other(position.turn()))),
      sensitive_(check_sensitive_points(position, other(position.turn()))) {}

bool CheckDetector::given_by(Move move) const {
    const Chessman piece = position_.at(move.from);
    const auto attacks_target = [&](const Occupancy& occupancy) {
        return piece.role >= horse && contains(occupancy.attacks(piece, move.to), target_);
    };
    if (!contains(sensitive_, move.from) && !contains(sensitive_, move.to)) {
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
                if (loses_at_most(position_, move, even_trade_margin)) return move;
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
            if (wants_quiet_ && !sort_keys_.empty()) return take_best();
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
        const int score = victim_weight * role_values[position_.at(move.to).role] +
                          histories_.capture_score(position_, move) / 2;
        sort_keys_.push_back(score * places + static_cast<int>(moves_.size()));
        moves_.push_back(move);
    }
}

void StagedPicker::list_quiets() {
    moves_ = legal_moves(position_, whole_board & ~position_.pieces(), checkers_);
    for (const Move move : moves_) histories_.prefetch_quiet(position_, continuations_, move);
    const bool has_policy = checkers_ == 0 && policy_.evaluator != nullptr;
    const Evaluator::Logits logits =
        has_policy ? policy_.evaluator->rate(position_, moves_) : Evaluator::Logits{};
    for (int place = 0; place < std::ssize(moves_); ++place) {
        const Move move = moves_[place];
        const int prior = has_policy ? (logits[place] - usual_logit) * policy_.weight : 0;
        const int promise = histories_.quiet_score(position_, continuations_, move) + prior;
        priors_[place] = prior;
        sort_keys_.add_if(promise * places + place, move != first_ && move != killer_);
    }
}

Move StagedPicker::take_best() {
    return sort_keys_.empty() ? Move{} : moves_[last_ = search::take_highest(sort_keys_) & (places - 1)];
}

}  // namespace qiguan::xiangqi
