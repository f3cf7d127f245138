#include "games/xiangqi/engine/neural/move_picker.h"

#include <array>

#include "games/xiangqi/engine/material.h"

namespace qiguan::xiangqi {
namespace {

constexpr int places = most_moves;
constexpr int victim_weight = 24;
constexpr int even_trade_margin = 60;  // so that a horse for a cannon is an even trade

constexpr int check_bonus = 8000;
// For fleeing from a lesser piece's attack, and against walking into one.
constexpr PerRole<int> threat_bonuses{0, 4000, 4000, 9000, 14'000, 9000, 0};

// What history cannot know about the quiet moves of one position.
class QuietTactics {
public:
    explicit QuietTactics(const Position& position) {
        const Color enemy = other(position.turn());
        const Occupancy& occupancy = position.occupancy();
        Bitboard attacked = 0;
        const auto add_attacks = [&]<Role Kind>() {
            for_each_square(position.pieces(enemy, Kind), [&](Square square) {
                attacked |= occupancy.attacks({Kind, enemy}, square);
            });
        };
        add_attacks.operator()<soldier>();
        dangers_[advisor] = dangers_[elephant] = attacked;
        add_attacks.operator()<advisor>();
        add_attacks.operator()<elephant>();
        dangers_[horse] = dangers_[cannon] = attacked;
        add_attacks.operator()<horse>();
        add_attacks.operator()<cannon>();
        dangers_[chariot] = attacked;

        const Square target = position.general_of(enemy);
        checks_[chariot] = occupancy.chariot_attacks(target);
        checks_[cannon] = occupancy.cannon_attacks(target);
        checks_[horse] = occupancy.horse_origins(target);
    }

    int bonus(Role role, Move move) const {
        const int flight = contains(dangers_[role], move.from) ? threat_bonuses[role] : 0;
        if (contains(dangers_[role], move.to)) return flight - threat_bonuses[role];
        return flight + (contains(checks_[role], move.to) ? check_bonus : 0);
    }

private:
    PerRole<Bitboard> dangers_{};  // the points that lesser pieces attack
    PerRole<Bitboard> checks_{};   // from where it would give check
};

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
    const QuietTactics tactics(position_);
    for (int place = 0; place < std::ssize(moves_); ++place) {
        const Move move = moves_[place];
        const int score = histories_.quiet_score(position_, continuations_, move) +
                          tactics.bonus(position_.at(move.from).role, move);
        sort_keys_.add_if(score * places + place, move != first_ && move != killer_);
    }
}

Move StagedPicker::take_best() {
    return sort_keys_.empty() ? Move{} : moves_[search::take_highest(sort_keys_) & (places - 1)];
}

}  // namespace qiguan::xiangqi
