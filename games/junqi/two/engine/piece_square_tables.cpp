#include "games/junqi/two/engine/piece_square_tables.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace qiguan::junqi {
namespace {

using SquareValues = std::array<float, square_count>;

// The factor by which a target's value decays for each move of distance.
constexpr float flag_decay = 0.8F;
constexpr float capture_decay = 0.7F;
constexpr float flag_target_value = 10;
// The share of a capture's value that threatening it is worth. A mobile victim may escape.
constexpr float fixed_victim_share = 0.5F;
constexpr float mobile_victim_share = 0.15F;
// The share of a target's value that passes through an occupied point.
constexpr float through_friend = 0.75F;
constexpr float through_stronger = 0.3F;
constexpr float through_wall = 0.15F;
constexpr float through_face_down = 0.4F;
constexpr float camp_bonus = 0.5F;
constexpr float flip_camp_bonus = 2;
// The share of the expected gain from each face-down neighbour that a piece in a camp is credited with.
constexpr float camp_flip_share = 0.3F;
constexpr float negligible = 0.005F;

class TableBuilder {
public:
    TableBuilder(const Position& position, const Beliefs& belief, const Values& values)
        : position_(position), beliefs_(belief), values_(values) {
        for (const Square square : Squares{all_squares}) {
            reach_[0][square] = straight_reach(square, position.occupied());
            reach_[1][square] = engineer_reach(square, position.occupied());
        }
    }

    SquareValues flag_attack_values(Unit unit) const {
        SquareValues targets{};
        if (!position_.may_take_flag(unit)) return targets;
        for (const Square square : Squares{position_.pieces(enemy_of(unit.army))})
            targets[square] = beliefs_[square][flag];
        return propagate(unit, targets, flag_decay);
    }

    SquareValues flag_defence_values(Unit unit) const {
        SquareValues targets{};
        for (const Square home : Squares{position_.find({unit.army, flag})})
            for (const Square square : Squares{adjacency[home].neighbours})
                targets[square] = 1 - (1 - through_stronger) * beliefs_[square][mine];
        SquareValues result = propagate(unit, targets, flag_decay);
        for (const Square square : Squares{all_squares})
            result[square] = std::max(result[square], flag_decay * targets[square]);
        return result;
    }

    // A victim that is close to our flag is worth that much more.
    SquareValues capture_values(Unit unit, const PieceSquareTable& flag_attacks, float battle_bonus) const {
        const Army enemy = enemy_of(unit.army);
        SquareValues targets{};
        for (const Square square : Squares{position_.pieces(enemy) & ~camps}) {
            float gain = battle_bonus;
            for (const Kind kind : all_kinds) {
                if (beliefs_[square][kind] == 0 || kind == flag) continue;
                const Battle battle = position_.rules().battle(unit.kind, kind);
                const bool spent = kills_attacker(battle) || has(headquarters, square);
                const float won = values_[enemy][kind] * piece_weight(kind, square, 1) +
                                  flag_target_value * flag_attacks[enemy][square][kind];
                gain += beliefs_[square][kind] *
                        ((kills_defender(battle) ? won : 0) - (spent ? values_[unit.army][unit.kind] : 0));
            }
            targets[square] = gain * (mobile_victim_share +
                                      (fixed_victim_share - mobile_victim_share) * beliefs_[square][mine]);
        }
        return propagate(unit, targets, capture_decay);
    }

    // From a camp a piece can turn up its neighbours in safety, and take those that it beats.
    SquareValues camp_values(Unit unit) const {
        SquareValues result{};
        const Bitboard face_down = position_.face_down();
        const Army enemy = enemy_of(unit.army);
        float victims = 0;
        for (const Kind kind : all_kinds) {
            const Battle battle = position_.rules().battle(unit.kind, kind);
            if (kind == flag || battle == Battle::loses) continue;
            const float gain =
                values_[enemy][kind] - (battle == Battle::both ? values_[unit.army][unit.kind] : 0);
            victims += std::max(gain, 0.0F) * static_cast<float>(position_.hidden({enemy, kind}));
        }
        if (face_down != 0) victims /= static_cast<float>(std::popcount(face_down));
        for (const Square square : Squares{camps}) {
            const auto beside = static_cast<float>(std::popcount(adjacency[square].neighbours & face_down));
            result[square] =
                (face_down != 0 ? flip_camp_bonus : camp_bonus) + camp_flip_share * victims * beside;
        }
        return result;
    }

private:
    float transparency(Unit unit, Square square) const {
        if (has(headquarters, square)) return 0;
        if (has(position_.face_down(), square)) return through_face_down;
        if (!has(position_.face_up(), square)) return 1;
        const Belief& belief = beliefs_[square];
        if (position_.army_at(square) == unit.army) return through_friend * (1 - belief[mine] - belief[flag]);
        if (has(camps, square)) return through_wall;
        float open = 0;
        for (const Kind kind : all_kinds) {
            if (belief[kind] == 0) continue;
            const bool wins = kind != flag && position_.rules().battle(unit.kind, kind) == Battle::wins;
            open += belief[kind] * (wins ? 1 : is_mobile(kind) ? through_stronger : through_wall);
        }
        return open;
    }

    // Moves are reversible, so a point's value is propagated to the points that it reaches, until nothing
    // changes.
    SquareValues propagate(Unit unit, SquareValues entering, float decay) const {
        SquareValues open{};
        Bitboard changed = 0;
        for (const Square square : Squares{all_squares}) {
            open[square] = transparency(unit, square);
            if (entering[square] > negligible) changed |= bit(square);
        }
        SquareValues standing{};
        while (changed != 0) {
            for (const Square to : Squares{std::exchange(changed, 0)}) {
                const float worth = decay * entering[to];
                for (const Square from : Squares{reach_[unit.kind == engineer ? 1 : 0][to] & ~headquarters}) {
                    if (worth <= standing[from]) continue;
                    standing[from] = worth;
                    if (open[from] * worth <= std::max(entering[from], negligible)) continue;
                    entering[from] = open[from] * worth;
                    changed |= bit(from);
                }
            }
        }
        return standing;
    }

    const Position& position_;
    const Beliefs& beliefs_;
    const Values& values_;
    std::array<std::array<Bitboard, square_count>, 2> reach_{};  // of other pieces, and of engineers
};

}  // namespace

Beliefs known_beliefs(const Position& position) {
    Beliefs belief{};
    for (const Square square : Squares{position.face_up()})
        if (position.kind_at(square) != unknown) belief[square][position.kind_at(square)] = 1;
    return belief;
}

PieceSquareTables piece_square_tables(const Position& position, const Beliefs& belief, const Values& values,
                                      ByArmy<float> battle_bonus) {
    const TableBuilder builder(position, belief, values);
    search::FixedList<Unit, 2 * kind_count> units;
    for (const Army army : both_armies)
        for (const Kind kind : all_kinds)
            if (is_mobile(kind) && position.alive({army, kind}) + position.alive({army, unknown}) > 0)
                units.push_back({army, kind});

    const auto add = [](PieceSquareTable& table, Unit unit, const SquareValues& result, float weight = 1) {
        for (const Square square : Squares{all_squares})
            table[unit.army][square][unit.kind] += weight * result[square];
    };
    PieceSquareTables tables;
    for (const Unit unit : units) {
        const SquareValues flag_attack = builder.flag_attack_values(unit);
        add(tables.flag_attack, unit, flag_attack);
        add(tables.worth, unit, flag_attack, flag_target_value);
        add(tables.worth, unit, builder.camp_values(unit));
        add(tables.guard, unit, builder.flag_defence_values(unit));
    }
    // The hidden army cannot see our pieces either, so it gets no values for captures.
    for (const Unit unit : units)
        if (position.alive({unit.army, unknown}) == 0)
            add(tables.worth, unit,
                builder.capture_values(unit, tables.flag_attack, battle_bonus[unit.army]));
    return tables;
}

}  // namespace qiguan::junqi
