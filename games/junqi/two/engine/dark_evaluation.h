// The evaluation of dark mode, in points, for the side to move at the root.
#pragma once

#include <algorithm>

#include "games/junqi/two/engine/piece_square_tables.h"
#include "games/junqi/two/rules/state.h"

namespace qiguan::junqi {

// The value of winning. It is small enough that a slim chance at the flag does not outweigh a whole army.
inline constexpr float win_value = 300;

class DarkEvaluation {
public:
    DarkEvaluation(const State& state, const Beliefs& belief, float contempt);

    // The material lead at the root. The search adds what changes from there.
    float lead() const { return lead_; }
    float cost_of_draw() const { return std::max(lead() + contempt_, 0.0F); }
    // The bonus for any battle now, since it resets the count towards the quiet limit.
    float battle_bonus() const { return battle_bonus_; }

    float own_worth(Kind kind, Square square) const { return worths_[own_][square][kind]; }
    float enemy_worth(const Belief& belief, Square square) const;
    // The expected gain from attacking a piece with our best-suited kind. It grows as more is known of the
    // piece, which rewards scouting with small pieces.
    float information_value(const Belief& belief) const;

private:
    Army own_;
    float contempt_;
    float lead_ = 0;
    float battle_bonus_ = 0;
    PieceSquareTable worths_{};
    search::FixedList<ByKind<float>, kind_count> gains_;  // of each kind that we have, against each kind
};

}  // namespace qiguan::junqi
