#include "games/junqi/two/rules/ending.h"

#include <algorithm>
#include <bit>

namespace qiguan::junqi {
namespace {

// What a seat's view proves (`least`), and what it cannot rule out (`most`).
struct ConditionBounds {
    EndConditions least;
    EndConditions most;
};

int face_down_movers(const Position& position, Army army) {
    int count = 0;
    for (const Kind kind : all_kinds) count += is_mobile(kind) ? position.hidden({army, kind}) : 0;
    return count;
}

// These depend on which pieces are face down, but not on where each of them lies.
EndConditions public_conditions(const Position& position) {
    EndConditions conditions{.can_act = position.can_act()};
    const bool has_room = (position.face_down() & ~headquarters) != 0;
    for (const Army army : both_armies) {
        conditions.has_flag[army] = position.alive({army, flag}) + position.alive({army, unknown}) > 0;
        conditions.has_mover[army] =
            position.movers(army) != 0 || (has_room && face_down_movers(position, army) > 0);
    }
    return conditions;
}

ConditionBounds bounds_in_flip(const Position& view) {
    ConditionBounds bounds{public_conditions(view), public_conditions(view)};
    for (const Army army : both_armies)
        bounds.least.has_mover[army] =
            view.movers(army) != 0 ||
            face_down_movers(view, army) > std::popcount(view.face_down() & headquarters);
    return bounds;
}

ConditionBounds bounds_in_dark(const Position& view, const Deductions& deductions) {
    const Army enemy = deductions.enemy();
    const Army own = enemy_of(enemy);
    EndConditions least;
    least.has_flag[own] = view.alive({own, flag}) > 0;
    least.has_flag[enemy] = std::ranges::none_of(deductions.hidden_pieces(), [](const HiddenPiece& piece) {
        return piece.at == no_square && piece.may_be(flag);
    });
    least.has_mover[own] = view.movers(own) != 0;
    least.has_mover[enemy] = std::popcount(view.movers(enemy)) > full_army[mine];
    least.can_act = view.turn() == own && view.can_act();

    EndConditions most = least;
    for (const Square square : Squares{view.movers(enemy)}) {
        const KindSet kinds = deductions.at(square).kinds;
        const bool has_room = view.turn() == enemy && view.targets(square) != 0;
        const auto count_in = [&](EndConditions& conditions) {
            conditions.has_mover[enemy] = true;
            conditions.can_act |= has_room;
        };
        if ((kinds & ~mobile_kinds) == 0) count_in(least);
        if ((kinds & mobile_kinds) != 0) count_in(most);
    }
    return {least, most};
}

}  // namespace

Ending ending_of(const EndConditions& conditions, Army turn) {
    if (!conditions.has_flag[red]) return Ending::red_flag_taken;
    if (!conditions.has_flag[blue]) return Ending::blue_flag_taken;
    if (!conditions.has_mover[red])
        return conditions.has_mover[blue] ? Ending::red_immobile : Ending::both_immobile;
    if (!conditions.has_mover[blue]) return Ending::blue_immobile;
    if (!conditions.can_act) return turn == red ? Ending::red_blocked : Ending::blue_blocked;
    return Ending::none;
}

Ending ending_of(const Diagram& diagram) {
    if (!diagram.colours_chosen) return Ending::none;
    return ending_of(public_conditions(diagram.position), diagram.position.turn());
}

Ending ending_by_face_down_pieces(const Diagram& diagram) {
    const Position& position = diagram.position;
    if (!diagram.colours_chosen) return Ending::none;
    EndConditions conditions = public_conditions(position);
    for (const Army army : both_armies) {
        conditions.has_mover[army] = position.movers(army) != 0;
        for (const Square square : Squares{position.face_down() & ~headquarters}) {
            const Unit unit = diagram.face_down[square];
            conditions.has_mover[army] |= unit.kind == unknown || (unit.army == army && is_mobile(unit.kind));
        }
    }
    return ending_of(conditions, position.turn());
}

bool could_end_in(const Position& view, const std::optional<Deductions>& deductions, Ending ending) {
    const auto [least, most] = deductions ? bounds_in_dark(view, *deductions) : bounds_in_flip(view);
    for (const bool red_moves : {least.has_mover[red], most.has_mover[red]})
        for (const bool blue_moves : {least.has_mover[blue], most.has_mover[blue]})
            for (const bool can_act : {least.can_act, most.can_act})
                if (ending_of({least.has_flag, {red_moves, blue_moves}, can_act}, view.turn()) == ending)
                    return true;
    return false;
}

}  // namespace qiguan::junqi
