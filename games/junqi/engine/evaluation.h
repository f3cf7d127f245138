// Material and prospects as one whole number, for the alpha-beta search of open and flip mode.
#pragma once

#include "games/junqi/engine/piece_square_tables.h"

namespace qiguan::junqi {

// Scores are for the side to move.
inline constexpr int score_per_point = 32;

// A position with its evaluation, kept up move by move.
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
    explicit Evaluation(const Position& root);

    const Node& root() const { return root_; }
    Node after(const Node& node, Move move) const;
    Node after_flip(const Node& node, Square square, Unit unit) const;
    static Node after_pass(const Node& node);

    int score(const Node& node) const;
    // The side that thinks plays for a win, so it counts a draw as a small loss.
    int draw_score(Army turn) const;
    // Roughly what a move gains, for ordering and pruning.
    int gain(const Position& position, Move move) const;
    // The points beside an army's flag, from which nothing can stop an attacker but its death.
    Bits doorstep(Army army) const { return doorsteps_[army]; }
    // The enemies that will take the flag of the side to move, unless it kills them now.
    Bits intruders(const Position& position) const;

private:
    int placement(Unit unit, Square square) const { return placements_[unit.army][square][unit.kind]; }

    int safety_of(const Position& position) const;
    float exposure_of(const Position& position, Army army) const;

    Node root_;
    Prospects prospects_;
    ByArmy<Bits> doorsteps_{};
    ByArmy<ByKind<int>> values_{};
    ByArmy<std::array<ByKind<std::int16_t>, square_count>> placements_{};
};

}  // namespace qiguan::junqi
