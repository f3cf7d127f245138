#include "games/xiangqi/engine/classic/evaluation.h"

#include <algorithm>
#include <array>

#include "games/xiangqi/engine/material.h"

namespace qiguan::xiangqi {
namespace {

constexpr int tempo = 8;
constexpr int chariot_mobility = 3;
constexpr int cannon_mobility = 1;
constexpr std::array horse_mobility{-45, -22, -8, 0, 7, 13, 18, 22, 25};

// As the board empties, horses gain freedom and cannons lose screens. Half-points per captured piece.
constexpr int horse_gain_in_halves = 3;
constexpr int cannon_loss_in_halves = 3;

constexpr int bare_cannon = 70;     // nothing between it and the general, so nothing may step between
constexpr int pinning_cannon = 22;  // two pieces between, and neither may leave
constexpr int palace_point_held = 5;
constexpr int hanging_piece = 14;
constexpr int attacked_by_lesser = 24;
constexpr int protected_piece = 6;

// How much each piece adds to an attack once it is over the river or attacks the palace.
constexpr PerRole<int> attack_weights{0, 0, 0, 3, 4, 2, 2};
constexpr int heaviest_attack = 14;

// In drawish endings the lead is scaled by this many sixteenths.
constexpr int full_scale = 16;
constexpr int hopeless_scale = 1;
constexpr int drawish_scale = 4;

struct SideEvaluation {
    int score = 0;
    int attack = 0;
    Bitboard covered = 0;
    Bitboard covered_by_cheap = 0;  // by soldiers, advisors and elephants
    Bitboard covered_by_minor = 0;  // by those, horses and cannons
    PerRole<int> counts{};
};

int cannon_pressure(const Position& position, Square square, Square target) {
    const bool same_file = file_of(square) == file_of(target);
    if (!same_file && rank_of(square) != rank_of(target)) return 0;
    const Bitboard line = same_file ? file_points(file_of(square)) : rank_points(rank_of(square));
    const Bitboard between = line & (bit(std::max(square, target)) - (bit(std::min(square, target)) << 1));
    const int screens = count(between & position.pieces());
    if (screens == 0 && between != 0) return same_file ? bare_cannon : bare_cannon / 2;
    return screens == 2 ? pinning_cannon : 0;
}

template <Role Kind>
void add_pieces(SideEvaluation& terms, const Position& position, Color side) {
    const Occupancy& occupancy = position.occupancy();
    for (const Square square : Squares(position.pieces(side, Kind))) {
        const Bitboard attacks = occupancy.attacks({Kind, side}, square);
        terms.score += piece_square_values[side][Kind][square];
        terms.covered |= attacks;
        ++terms.counts[Kind];
        if constexpr (attack_weights[Kind] > 0)
            if (across_river(side, square) || (attacks & palaces[other(side)]) != 0)
                terms.attack += attack_weights[Kind];
        if constexpr (Kind == horse) terms.score += horse_mobility[count(attacks & ~position.pieces(side))];
        if constexpr (Kind == chariot)
            terms.score += chariot_mobility * count(attacks & ~position.pieces(side));
        if constexpr (Kind == cannon)
            terms.score += cannon_mobility * count(occupancy.chariot_attacks(square) & ~position.pieces()) +
                           cannon_pressure(position, square, position.general_of(other(side)));
    }
}

SideEvaluation evaluate_side(const Position& position, Color side, int pieces_gone) {
    SideEvaluation terms;
    add_pieces<soldier>(terms, position, side);
    add_pieces<advisor>(terms, position, side);
    add_pieces<elephant>(terms, position, side);
    terms.covered_by_cheap = terms.covered;
    add_pieces<horse>(terms, position, side);
    add_pieces<cannon>(terms, position, side);
    terms.covered_by_minor = terms.covered;
    add_pieces<chariot>(terms, position, side);
    add_pieces<general>(terms, position, side);
    terms.score +=
        pieces_gone *
        (terms.counts[horse] * horse_gain_in_halves - terms.counts[cannon] * cannon_loss_in_halves) / 2;
    return terms;
}

// One side's bonus for threats, protected pieces, palace control and the attack on the general.
int pressure(const Position& position, Color side, const SideEvaluation& ours, const SideEvaluation& theirs) {
    const Bitboard minors = position.pieces(horse) | position.pieces(cannon);
    const Bitboard enemies = position.pieces(other(side));
    const Bitboard by_lesser =
        (minors & ours.covered_by_cheap) | (position.pieces(chariot) & ours.covered_by_minor);
    const Bitboard hanging = ours.covered & ~theirs.covered & ~position.pieces(general);
    const int threats =
        attacked_by_lesser * count(by_lesser & enemies) + hanging_piece * count(hanging & enemies);
    const int protection = protected_piece * count(minors & position.pieces(side) & ours.covered);

    const int attack = std::min(ours.attack, heaviest_attack);
    const int guards_missing = 3 * (2 - theirs.counts[advisor]) + 2 * (2 - theirs.counts[elephant]);
    const int control = palace_point_held * count(ours.covered & palaces[other(side)]);
    return threats + protection + control + attack * (attack + 3 * guards_missing) / 3;
}

// Many endings with a piece more are known draws, because advisors and elephants hold off a small attack.
int winning_scale(const SideEvaluation& ahead, const SideEvaluation& behind) {
    const PerRole<int>& ours = ahead.counts;
    const PerRole<int>& theirs = behind.counts;
    const int attackers = ours[chariot] + ours[horse] + ours[cannon] + ours[soldier];
    if (attackers != 1) return attackers == 0 ? hopeless_scale : full_scale;

    const int guards = theirs[advisor] + theirs[elephant];
    const int defence = guards + 2 * (theirs[horse] + theirs[cannon]) + 4 * theirs[chariot];
    if (ours[chariot] == 1) return defence >= 4 ? drawish_scale : full_scale;
    if (ours[cannon] == 1 && ours[advisor] == 0) return hopeless_scale;
    return defence >= (ours[soldier] == 1 ? 1 : 2) ? drawish_scale : full_scale;
}

}  // namespace

int classic_evaluation(const Position& position) {
    const Color side = position.turn();
    const int pieces_gone = 32 - count(position.pieces());
    const SideEvaluation ours = evaluate_side(position, side, pieces_gone);
    const SideEvaluation theirs = evaluate_side(position, other(side), pieces_gone);
    const int lead = ours.score + pressure(position, side, ours, theirs) - theirs.score -
                     pressure(position, other(side), theirs, ours);
    return tempo + lead * (lead > 0 ? winning_scale(ours, theirs) : winning_scale(theirs, ours)) / full_scale;
}

}  // namespace qiguan::xiangqi
