#include "games/junqi/engine/piece_square_tables.h"

#include <algorithm>
#include <utility>

namespace qiguan::junqi {
namespace {

using Field = std::array<float, square_count>;

// What is left of a prize for each move that it lies further off.
constexpr float flag_fade = 0.8F;
constexpr float hunt_fade = 0.7F;
constexpr float flag_prize = 10;
// The share of a capture that being next to it is worth. A piece that can move may get away.
constexpr float fixed_prey_share = 0.5F;
constexpr float mobile_prey_share = 0.15F;
// How much of a prize shows through a point that is in the way.
constexpr float through_friend = 0.75F;
constexpr float through_stronger = 0.3F;
constexpr float through_wall = 0.15F;
constexpr float through_face_down = 0.4F;
constexpr float camp_bonus = 0.5F;
constexpr float flip_camp_bonus = 2;
// Of the prey that a face-down piece may turn out to be, for a piece beside it.
constexpr float camp_harvest = 0.3F;
constexpr float negligible = 0.005F;

class Surveyor {
public:
    Surveyor(const Position& position, const BoardOdds& odds, const Values& values)
        : position_(position), odds_(odds), values_(values) {
        for (const Square square : Squares{all_squares}) {
            reach_[0][square] = straight_reach(square, position.occupied());
            reach_[1][square] = engineer_reach(square, position.occupied());
        }
    }

    Field flag_field(Unit unit) const {
        Field prizes{};
        if (!position_.may_take_flag(unit)) return prizes;
        for (const Square square : Squares{position_.pieces(enemy_of(unit.army))})
            prizes[square] = odds_[square][flag];
        return spread(unit, prizes, flag_fade);
    }

    Field guard_field(Unit unit) const {
        Field prizes{};
        for (const Square home : Squares{position_.find({unit.army, flag})})
            for (const Square square : Squares{links[home].neighbours})
                prizes[square] = 1 - (1 - through_stronger) * odds_[square][mine];
        Field field = spread(unit, prizes, flag_fade);
        for (const Square square : Squares{all_squares})
            field[square] = std::max(field[square], flag_fade * prizes[square]);
        return field;
    }

    // A victim that is close to our flag is worth that much more.
    Field hunt_field(Unit unit, const Chart& raids, float urge) const {
        const Army enemy = enemy_of(unit.army);
        Field prizes{};
        for (const Square square : Squares{position_.pieces(enemy) & ~camps}) {
            float gain = urge;
            for (const Kind kind : all_kinds) {
                if (odds_[square][kind] == 0 || kind == flag) continue;
                const Battle battle = position_.rules().battle(unit.kind, kind);
                const bool spent = kills_attacker(battle) || has(headquarters, square);
                const float won = values_[enemy][kind] * share_of(kind, square, 1) +
                                  flag_prize * raids[enemy][square][kind];
                gain += odds_[square][kind] *
                        ((kills_defender(battle) ? won : 0) - (spent ? values_[unit.army][unit.kind] : 0));
            }
            prizes[square] =
                gain * (mobile_prey_share + (fixed_prey_share - mobile_prey_share) * odds_[square][mine]);
        }
        return spread(unit, prizes, hunt_fade);
    }

    // From a camp a piece can turn up its neighbours in safety, and take those that it beats.
    Field station_field(Unit unit) const {
        Field field{};
        const Bits face_down = position_.face_down();
        const Army enemy = enemy_of(unit.army);
        float prey = 0;
        for (const Kind kind : all_kinds) {
            const Battle battle = position_.rules().battle(unit.kind, kind);
            if (kind == flag || battle == Battle::loses) continue;
            const float gain =
                values_[enemy][kind] - (battle == Battle::both ? values_[unit.army][unit.kind] : 0);
            prey += std::max(gain, 0.0F) * static_cast<float>(position_.hidden({enemy, kind}));
        }
        if (face_down != 0) prey /= static_cast<float>(std::popcount(face_down));
        for (const Square square : Squares{camps}) {
            const auto beside = static_cast<float>(std::popcount(links[square].neighbours & face_down));
            field[square] = (face_down != 0 ? flip_camp_bonus : camp_bonus) + camp_harvest * prey * beside;
        }
        return field;
    }

private:
    float openness(Unit unit, Square square) const {
        if (has(headquarters, square)) return 0;
        if (has(position_.face_down(), square)) return through_face_down;
        if (!has(position_.face_up(), square)) return 1;
        const Odds& odds = odds_[square];
        if (position_.army_at(square) == unit.army) return through_friend * (1 - odds[mine] - odds[flag]);
        if (has(camps, square)) return through_wall;
        float open = 0;
        for (const Kind kind : all_kinds) {
            if (odds[kind] == 0) continue;
            const bool wins = kind != flag && position_.rules().battle(unit.kind, kind) == Battle::wins;
            open += odds[kind] * (wins ? 1 : is_mobile(kind) ? through_stronger : through_wall);
        }
        return open;
    }

    // Every move can be made backwards, so a point's worth flows out to the points that it reaches.
    Field spread(Unit unit, Field entering, float fade) const {
        Field open{};
        Bits changed = 0;
        for (const Square square : Squares{all_squares}) {
            open[square] = openness(unit, square);
            if (entering[square] > negligible) changed |= bit(square);
        }
        Field standing{};
        while (changed != 0) {
            for (const Square to : Squares{std::exchange(changed, 0)}) {
                const float worth = fade * entering[to];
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
    const BoardOdds& odds_;
    const Values& values_;
    std::array<std::array<Bits, square_count>, 2> reach_{};  // of other pieces, and of engineers
};

}  // namespace

BoardOdds known_odds(const Position& position) {
    BoardOdds odds{};
    for (const Square square : Squares{position.face_up()})
        if (position.kind_at(square) != unknown) odds[square][position.kind_at(square)] = 1;
    return odds;
}

Prospects prospects_of(const Position& position, const BoardOdds& odds, const Values& values,
                       ByArmy<float> urge) {
    const Surveyor surveyor(position, odds, values);
    search::FixedList<Unit, 2 * kind_count> units;
    for (const Army army : both_armies)
        for (const Kind kind : all_kinds)
            if (is_mobile(kind) && position.alive({army, kind}) + position.alive({army, unknown}) > 0)
                units.push_back({army, kind});

    const auto add = [](Chart& chart, Unit unit, const Field& field, float weight = 1) {
        for (const Square square : Squares{all_squares})
            chart[unit.army][square][unit.kind] += weight * field[square];
    };
    Prospects prospects;
    for (const Unit unit : units) {
        const Field raid = surveyor.flag_field(unit);
        add(prospects.raid, unit, raid);
        add(prospects.worth, unit, raid, flag_prize);
        add(prospects.worth, unit, surveyor.station_field(unit));
        add(prospects.guard, unit, surveyor.guard_field(unit));
    }
    // A hidden piece does not know its prey either, so only its way to the flag is feared.
    for (const Unit unit : units)
        if (position.alive({unit.army, unknown}) == 0)
            add(prospects.worth, unit, surveyor.hunt_field(unit, prospects.raid, urge[unit.army]));
    return prospects;
}

}  // namespace qiguan::junqi
