// The weights of the evaluation and the search. Values are in points, of which a marshal starts with
// about 60.
#pragma once

namespace qiguan::junqi::four::params {

// A flag is worth this, and a share of the army that would leave with it. A team's last flag is worth the
// game.
inline constexpr float flag_base = 50;
inline constexpr float flag_army_share = 1;
inline constexpr float last_flag = 1000;
// The extra worth of a mine beside its flag.
inline constexpr float guard_mine = 10;

// An enemy beside one of the team's flags is worth this much more. That shrinks with each move that it is
// away, and with each piece in its way.
inline constexpr float siege = 130;
inline constexpr float siege_decay = 0.33F;
inline constexpr float siege_past_defender = 0.3F;
inline constexpr float siege_past_mine = 0.2F;
// The search tries an enemy's quiet move only if it adds this much to the siege.
inline constexpr float least_raid = 3;

// The share of a target's worth that is left one move further away.
inline constexpr float attraction_decay = 0.5F;
inline constexpr float attraction_past_friend = 0.5F;
// A target that can move may be gone by then.
inline constexpr float moving_target = 0.8F;
// The share of a flag's worth that draws pieces to it, since its owner will have time to answer.
inline constexpr float flag_attraction = 0.25F;
// The chance that an enemy which could destroy a piece on its way does so.
inline constexpr float caution = 0.5F;
inline constexpr float camp = 0.8F;
// The share of the siege that a defender earns by standing on the point.
inline constexpr float garrison = 0.05F;

// For what any battle tells of a hidden piece.
inline constexpr float information = 5;
// After so many quiet plies a team that plays for a win values any battle, by the square of the plies since.
inline constexpr float patience = 20;
inline constexpr float impatience = 0.02F;
// It plays for a draw only when it is further behind than this.
inline constexpr float draw_margin = 120;

// The chance that an attack which would pay is made: by an enemy that cannot see its victim, at the least; by
// a bomb on a piece that has won a battle; on a flag; by the ally; and by the mover a round later, when the
// victim may have fled.
inline constexpr float blind_will = 0.4F;
inline constexpr float bomb_will = 0.6F;
inline constexpr float flag_will = 0.8F;
inline constexpr float ally_will = 0.5F;
inline constexpr float follow_up_will = 0.35F;

}  // namespace qiguan::junqi::four::params
