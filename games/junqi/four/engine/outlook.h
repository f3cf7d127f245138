// The root position as the seat to move judges it: what each piece is likely to be, and what it is worth.
#pragma once

#include "games/junqi/four/engine/beliefs.h"

namespace qiguan::junqi::four {

// The lead that wins about three games in four.
inline constexpr double big_lead = 160;

// A piece, and what comes of an attack on it by each kind.
struct Fighter {
    Belief belief;
    ByKind<float> worth;
    ByKind<float> beaten_by;     // the chance that the attacker wins
    ByKind<float> traded_with;   // and that both fall
    ByKind<float> worth_beaten;  // its expected worth, counting only the cases in which it is beaten
    ByKind<float> worth_traded;
    float mobility;  // the chance that it can move
    Kind kind;       // `unknown` unless it is certain

    // Fills in all but `worth`.
    void believe(const Belief& chances);
};

// What an attack by a piece of a known kind comes to. The gains are expectations, in points.
struct Prospect {
    float wins = 0;
    float both = 0;
    float gain = 0;
};

struct Outlook {
    explicit Outlook(const State& known);

    bool is_enemy(PieceId piece) const { return team_of(owner_of(piece)) != team; }
    // What a piece on this square adds to its own worth, by threatening one of the mover's team's flags.
    float menace(PieceId piece, Square square) const { return is_enemy(piece) ? siege[square] : 0; }
    // `defender` stands on `square`, and `worth` is the attacker's.
    Prospect prospect(Kind attacker, float worth, const Fighter& defender, Square square,
                      float defender_menace) const;

    const State& state;
    Team team;
    ByPiece<Fighter> fighters;
    BySquare<float> siege{};
    float lead = 0;          // in material, for the mover's team
    float battle_bonus = 0;  // grows as the quiet limit nears
};

}  // namespace qiguan::junqi::four
