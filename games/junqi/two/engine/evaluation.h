// The static evaluation of open and flip mode: material, piece-square tables and flag safety.
#pragma once

#include <array>
#include <cstdint>

#include "games/junqi/two/engine/piece_square_tables.h"

namespace qiguan::junqi {

// Scores are for the side to move.
inline constexpr int score_per_point = 32;

// A position with its evaluation terms, updated incrementally.
struct Node {
    Position position;
    int material = 0;  // all three for Red
    int placement = 0;
    int safety = 0;
    bool flag_lost = false;  // by the side to move
};

// The evaluation of one root, shared by the threads that search it.
class Evaluation {
public:
    Evaluation(const Position& root, float contempt);

    const Node& root() const { return root_; }
    Node after(const Node& node, Move move) const;
    Node after_flip(const Node& node, Square square, Unit unit) const;
    static Node after_pass(const Node& node);

    int score(const Node& node) const;
    // Includes contempt: the side to move at the root counts a draw as a small loss.
    int draw_score(Army turn) const;
    // Roughly what a move gains, for ordering and pruning.
    int gain(const Position& position, Move move) const;
    // The points beside an army's flag. An enemy there takes the flag unless it is captured at once.
    Bitboard flag_neighbours(Army army) const { return flag_neighbours_[army]; }
    // The enemy pieces that threaten to take the flag of the side to move.
    Bitboard flag_attackers(const Position& position) const;

private:
    int placement(Unit unit, Square square) const { return placements_[unit.army][square][unit.kind]; }

    int safety_of(const Position& position) const;
    float exposure_of(const Position& position, Army army) const;

    Node root_;
    float contempt_;
    PieceSquareTables tables_;
    ByArmy<Bitboard> flag_neighbours_{};
    ByArmy<ByKind<int>> values_{};
    ByArmy<std::array<ByKind<std::int16_t>, square_count>> placements_{};
};

}  // namespace qiguan::junqi
