// What pieces are worth in a dark game, to the side that thinks, in points.
#pragma once

#include "games/junqi/engine/piece_square_tables.h"
#include "games/junqi/rules/state.h"

namespace qiguan::junqi {

// Small enough that a slim chance at the flag does not outweigh a whole army.
inline constexpr float game_worth = 300;

class DarkEvaluation {
public:
    DarkEvaluation(const State& state, const BoardOdds& odds);

    // The material lead at the root. The search adds what changes from there.
    float lead() const { return lead_; }
    // What a battle now is worth for keeping the quiet limit away.
    float urge() const { return urge_; }

    float own_worth(Kind kind, Square square) const { return worths_[own_][square][kind]; }
    float enemy_worth(const Odds& odds, Square square) const;
    // What we can hope to win from a piece by choosing its attacker. It grows with what is known of the
    // piece, and so pays a small piece for scouting.
    float leverage(const Odds& odds) const;

private:
    Army own_;
    float lead_ = 0;
    float urge_ = 0;
    Chart worths_{};
    search::FixedList<ByKind<float>, kind_count> gains_;  // of each kind that we have, against each kind
};

}  // namespace qiguan::junqi
