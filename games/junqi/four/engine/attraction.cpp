#include "games/junqi/four/engine/attraction.h"

#include <algorithm>
#include <vector>

#include "games/junqi/four/engine/params.h"

namespace qiguan::junqi::four {
namespace {

constexpr int value_iterations = 9;

// A move onto a square is worth `at_least`, or else `toll` and a `share` of what the square is worth from
// there on.
struct Arrival {
    ByKind<float> at_least{};
    ByKind<float> toll{};
    ByKind<float> share{};
};

Arrival arrival_at(const Outlook& outlook, const ByKind<float>& worth, Square square) {
    const Position& position = outlook.state.position();
    Arrival arrival;
    if (position.is_empty(square)) {
        arrival.share.fill(is_headquarters(square) ? 0 : 1);
        return arrival;
    }
    const PieceId piece = position.piece_at(square);
    const Fighter& fighter = outlook.fighters[piece];
    if (!outlook.is_enemy(piece)) {
        arrival.share.fill(is_headquarters(square) ? 0 : params::attraction_past_friend * fighter.mobility);
        return arrival;
    }
    if (is_camp(square)) return arrival;
    const float stays = is_headquarters(square)                       ? params::flag_attraction
                        : outlook.state.deductions()[piece].has_moved ? params::moving_target
                                                                      : 1;
    for (const Kind kind : all_kinds) {
        const Prospect prospect = outlook.prospect(kind, worth[kind], fighter, square, outlook.siege[square]);
        const float gain = prospect.gain + attack_bonus(outlook, fighter);
        arrival.at_least[kind] = stays * gain;
        arrival.toll[kind] = std::min(gain, 0.0F);
        arrival.share[kind] = is_headquarters(square) ? 0 : prospect.wins;
    }
    return arrival;
}

// A piece that stops within an enemy's reach may not get any further.
void allow_for_ambush(std::vector<Arrival>& arrivals, const Outlook& outlook) {
    const Position& position = outlook.state.position();
    for (PieceId piece = 0; piece < no_piece; ++piece) {
        if (!outlook.is_enemy(piece) || !position.may_move(piece)) continue;
        const Fighter& enemy = outlook.fighters[piece];
        ByKind<float> spared;
        for (const Kind kind : all_kinds)
            spared[kind] =
                1 - params::caution *
                        std::max(1 - enemy.beaten_by[kind] - enemy.belief[mine] - enemy.belief[bomb], 0.0F);
        position.for_each_in_reach(position.square_of(piece), false, [&](Square square) {
            if (is_camp(square)) return;
            for (int kind = 0; kind < kind_count; ++kind) arrivals[square].share[kind] *= spared[kind];
        });
    }
}

ByKind<float> worth_of_own_pieces(const Outlook& outlook) {
    const Position& position = outlook.state.position();
    for (const PieceId piece : pieces_of(position.turn()))
        if (position.may_move(piece)) return outlook.fighters[piece].worth;
    return {};
}

}  // namespace

float attack_bonus(const Outlook& outlook, const Fighter& defender) {
    return outlook.battle_bonus + (defender.kind == unknown ? params::information : 0);
}

Attraction attraction_of(const Outlook& outlook) {
    const Position& position = outlook.state.position();
    const ByKind<float> worth = worth_of_own_pieces(outlook);
    const bool has_engineer = position.find(position.turn(), engineer) != no_square;
    std::vector<Arrival> arrivals;
    arrivals.reserve(square_count);
    std::vector<Move> rides;
    std::vector<Move> turning_rides;
    for (const Square from : all_squares) {
        arrivals.push_back(arrival_at(outlook, worth, from));
        if (is_headquarters(from)) continue;
        position.for_each_in_reach(from, false, [&](Square to) { rides.push_back({from, to}); });
        if (has_engineer && !links[from].rails.empty())
            position.for_each_in_reach(from, true, [&](Square to) {
                if (!position.is_empty(to)) turning_rides.push_back({from, to});
            });
    }

    allow_for_ambush(arrivals, outlook);

    Attraction attraction{};
    Attraction arriving;
    for (int iteration = 0; iteration < value_iterations; ++iteration) {
        for (const Square square : all_squares)
            for (int kind = 0; kind < kind_count; ++kind) {
                const Arrival& arrival = arrivals[square];
                arriving[square][kind] =
                    params::attraction_decay *
                    std::max(arrival.at_least[kind],
                             arrival.toll[kind] + arrival.share[kind] * attraction[square][kind]);
            }
        for (const auto [from, to] : rides)
            for (int kind = 0; kind < kind_count; ++kind)
                attraction[from][kind] = std::max(attraction[from][kind], arriving[to][kind]);
        for (const auto [from, to] : turning_rides)
            attraction[from][engineer] = std::max(attraction[from][engineer], arriving[to][engineer]);
    }
    for (const Square square : all_squares)
        for (float& value : attraction[square])
            value += (is_camp(square) ? params::camp : 0) + params::garrison * outlook.siege[square];
    return attraction;
}

}  // namespace qiguan::junqi::four
