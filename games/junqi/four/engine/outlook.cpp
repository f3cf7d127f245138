#include "games/junqi/four/engine/outlook.h"

#include <algorithm>

#include "games/junqi/common/engine/material.h"
#include "games/junqi/four/engine/params.h"

namespace qiguan::junqi::four {
namespace {

// By defender, 1 for each attacker that brings about that result.
constexpr ByKind<ByKind<float>> attackers_with(Battle result) {
    ByKind<ByKind<float>> table{};
    for (const Kind defender : all_kinds)
        for (const Kind attacker : all_kinds)
            table[defender][attacker] =
                is_mobile(attacker) && battle_between(attacker, defender) == result ? 1 : 0;
    return table;
}

constexpr auto winning_attackers = attackers_with(Battle::wins);
constexpr auto trading_attackers = attackers_with(Battle::both);

Army side_of(Seat seat) {
    return static_cast<Army>(team_of(seat));
}

// A team counts as one army, of half the pieces of each of its seats.
PieceCounts team_counts(const Position& position, const Beliefs& beliefs) {
    PieceCounts counts{};
    for (PieceId piece = 0; piece < no_piece; ++piece) {
        const Square square = position.square_of(piece);
        if (square == no_square || is_headquarters(square)) continue;
        for (const Kind kind : all_kinds) counts[side_of(owner_of(piece))][kind] += beliefs[piece][kind] / 2;
    }
    return counts;
}

float flag_worth(const Position& position, const Beliefs& beliefs, const ByKind<float>& values, Seat seat) {
    if (position.is_out(ally_of(seat))) return params::last_flag;
    float army = 0;
    for (const PieceId piece : pieces_of(seat))
        for (const Kind kind : all_kinds)
            if (position.square_of(piece) != no_square && kind != flag)
                army += beliefs[piece][kind] * values[kind];
    return params::flag_base + params::flag_army_share * army;
}

// Spreads outwards from the team's flags, along the moves that would lead an enemy to them.
BySquare<float> siege_of(const Position& position, const Beliefs& beliefs, Team team) {
    constexpr int farthest = 5;
    BySquare<float> siege{};
    BySquare<float> onward{};  // what a square passes on to those from which it can be reached
    for (const Square square : all_squares)
        if (!position.is_empty(square) && team_of(position.owner_at(square)) == team)
            onward[square] = params::siege * beliefs[position.piece_at(square)][flag];
    for (int distance = 0; distance < farthest; ++distance) {
        for (const Square square : all_squares)
            if (onward[square] > 0)
                position.for_each_in_reach(
                    square, false, [&](Square from) { siege[from] = std::max(siege[from], onward[square]); });
        for (const Square square : all_squares) {
            if (is_headquarters(square)) {
                siege[square] = 0;
                continue;
            }
            onward[square] = params::siege_decay * siege[square];
            if (position.is_empty(square) || team_of(position.owner_at(square)) != team) continue;
            const float mined = beliefs[position.piece_at(square)][mine];
            onward[square] *=
                is_camp(square) ? 0
                                : mined * params::siege_past_mine + (1 - mined) * params::siege_past_defender;
        }
    }
    return siege;
}

}  // namespace

void Fighter::believe(const Belief& chances) {
    belief = chances;
    beaten_by = traded_with = worth_beaten = worth_traded = {};
    kind = unknown;
    for (const Kind own : all_kinds) {
        if (belief[own] == 0) continue;
        if (belief[own] > 0.999F) kind = own;
        const float chance = belief[own];
        const float prize = chance * worth[own];
        for (int attacker = 0; attacker < kind_count; ++attacker) {
            beaten_by[attacker] += chance * winning_attackers[own][attacker];
            traded_with[attacker] += chance * trading_attackers[own][attacker];
            worth_beaten[attacker] += prize * winning_attackers[own][attacker];
            worth_traded[attacker] += prize * trading_attackers[own][attacker];
        }
    }
    mobility = std::max(1 - belief[mine] - belief[flag], 0.0F);
}

Outlook::Outlook(const State& known) : state(known), team(team_of(known.position().turn())) {
    const Position& position = state.position();
    const Beliefs beliefs = beliefs_of(state);
    const PieceCounts counts = team_counts(position, beliefs);
    Values values = marginal_values(counts);
    lead = 2 * material_lead(counts, side_of(position.turn()));
    siege = siege_of(position, beliefs, team);
    const float waited = std::max(static_cast<float>(position.quiet_plies()) - params::patience, 0.0F);
    if (lead > -params::draw_margin) battle_bonus = params::impatience * waited * waited;

    for (const Seat seat : all_seats) {
        ByKind<float>& worth = values[side_of(seat)];
        worth[flag] = flag_worth(position, beliefs, worth, seat);
        for (const PieceId piece : pieces_of(seat)) {
            const Square square = position.square_of(piece);
            if (square == no_square) continue;
            Fighter& fighter = fighters[piece];
            fighter.worth = worth;
            for (const Kind kind : all_kinds)
                if (is_headquarters(square) && kind != flag) fighter.worth[kind] = 0;
            for (const Square beside : links[square].roads)
                if (!position.is_empty(beside))
                    fighter.worth[mine] += params::guard_mine * beliefs[position.piece_at(beside)][flag];
            fighter.believe(beliefs[piece]);
        }
    }
}

Prospect Outlook::prospect(Kind attacker, float worth, const Fighter& defender, Square square,
                           float defender_menace) const {
    const float wins = defender.beaten_by[attacker];
    const float both = defender.traded_with[attacker];
    // A piece that enters a headquarters is as good as lost.
    const float survives = is_headquarters(square) ? 0 : wins;
    return {wins, both,
            defender.worth_beaten[attacker] + defender.worth_traded[attacker] +
                (wins + both) * defender_menace - (1 - survives) * worth};
}

}  // namespace qiguan::junqi::four
