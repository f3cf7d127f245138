#include "games/junqi/two/network/inputs.h"

#include <algorithm>
#include <bit>

namespace qiguan::junqi {
namespace {

constexpr float material_unit = 200;  // points
constexpr Bitboard right_side =
    bit(square_at(3, 0)) | bit(square_at(3, rank_count - 1));  // of the headquarters

using SquareMap = std::array<Square, square_count>;

// By bits: rotated, mirrored in the viewer's half, mirrored in the enemy's half.
constexpr auto oriented_squares = [] {
    std::array<SquareMap, 8> maps{};
    for (int way = 0; way < 8; ++way)
        for (const Square square : Squares{all_squares}) {
            const Square seen = (way & 1) != 0 ? rotated(square) : square;
            const bool is_mirrored = (way & (rank_of(seen) < rank_count / 2 ? 2 : 4)) != 0;
            maps[way][square] = is_mirrored ? square_at(file_count - 1 - file_of(seen), rank_of(seen)) : seen;
        }
    return maps;
}();

constexpr auto folded_squares = [] {
    SquareMap map{};
    for (const Square square : Squares{all_squares})
        map[square] = square_at(std::min(file_of(square), file_count - 1 - file_of(square)),
                                std::min(rank_of(square), rank_count - 1 - rank_of(square)));
    return map;
}();

// A piece in a camp turns up its neighbours in safety. One outside fears them, and wants a free camp.
int surroundings_of(const Position& position, Square square) {
    const Bitboard neighbours = adjacency[square].neighbours;
    const int face_down = std::popcount(neighbours & position.face_down());
    if (has(camps, square)) return face_down;
    return 9 + 3 * std::min(std::popcount(neighbours & camps & ~position.occupied()), 2) +
           std::min(face_down, 2);
}

void add_flip_inputs(Inputs& inputs, const Position& position, const Material& material) {
    inputs.push_back({face_down_inputs(0, 0, (std::popcount(position.face_down()) + 1) / 2), 1});
    if (position.face_down() == 0) return;
    for (const Army army : both_armies) {
        const Side side = army == position.turn() ? viewer_side : enemy_side;
        for (const Kind kind : all_kinds)
            inputs.add_if({pool_inputs(side, 0, material.role({army, kind})),
                           static_cast<float>(position.hidden({army, kind}))},
                          position.hidden({army, kind}) > 0);
        for (const Square square : Squares{position.movers(army)})
            inputs.push_back({surroundings_inputs(side, material.role({army, position.kind_at(square)}),
                                                  surroundings_of(position, square)),
                              1});
    }
}

using Circles = std::array<Bitboard, distance_count - 1>;

// The points within one, two, three and five steps of each point, and then all of them.
const std::array<Circles, square_count> circles = [] {
    const auto widened = [](Bitboard circle) {
        for (const Square square : Squares{circle}) circle |= adjacency[square].neighbours;
        return circle;
    };
    std::array<Circles, square_count> all{};
    for (const Square square : Squares{all_squares}) {
        const Bitboard one = widened(bit(square));
        const Bitboard three = widened(widened(one));
        all[square] = {one, widened(one), three, widened(widened(three)), all_squares};
    }
    return all;
}();

int distance_to(Bitboard targets, Square square) {
    int distance = 0;
#pragma GCC unroll 5
    for (const Bitboard circle : circles[square]) distance += (circle & targets) == 0 ? 1 : 0;
    return distance;
}

// A bomb hunts the enemy's best soldier. An engineer hunts mines, and then the flag.
void add_chases(Inputs& inputs, const Position& position, const Material& material) {
    ByArmy<ByKind<Bitboard>> pieces{};
    for (const Army army : both_armies)
        for (const Square square : Squares{position.pieces(army)})
            pieces[army][position.kind_at(square)] |= bit(square);
    for (const Army army : both_armies) {
        const Side side = army == position.turn() ? viewer_side : enemy_side;
        const ByKind<Bitboard>& enemies = pieces[enemy_of(army)];
        const Bitboard enemy_movers = position.movers(enemy_of(army));
        ByKind<Bitboard> prey{};
        ByKind<Bitboard> hunters{};
        Bitboard stronger = 0;
        for (int kind = marshal; kind <= engineer; ++kind) {
            hunters[kind] = stronger != 0 ? stronger : enemies[bomb] & enemy_movers;
            if (stronger == 0) prey[bomb] = enemies[kind] & enemy_movers;
            stronger |= enemies[kind] & enemy_movers;
            prey[kind] = enemy_movers & ~stronger & ~enemies[bomb];
        }
        prey[engineer] = enemies[mine] != 0 ? enemies[mine] : enemies[flag];
        hunters[bomb] = stronger & ~prey[bomb];
        for (const Square square : Squares{position.movers(army)}) {
            const Kind kind = position.kind_at(square);
            inputs.push_back({chase_inputs(side, material.role({army, kind}),
                                           distance_count * distance_to(prey[kind] & ~camps, square) +
                                               distance_to(hunters[kind], square)),
                              1});
        }
    }
}

// Pieces that face each other, and the guards of those that could be taken.
void add_clashes(Inputs& inputs, const Position& position, const Material& material) {
    const Army viewer = position.turn();
    const Bitboard movers = position.movers(red) | position.movers(blue);
    const auto role_at = [&](Square square) { return material.role(position.unit_at(square)); };
    Bitboard threatened = 0;
    for (const Square ours : Squares{position.pieces(viewer)})
        for (const Square theirs :
             Squares{straight_reach(ours, position.occupied()) & position.pieces(enemy_of(viewer))}) {
            const Contact contact = contact_between(movers, ours, theirs);
            if (contact == no_contact) continue;
            const int clash =
                clash_of(position.rules(), contact, position.kind_at(ours), position.kind_at(theirs));
            inputs.push_back({clash_inputs(clash, role_at(ours), role_at(theirs)), 1});
            if ((contact & viewer_may_attack) != 0 && position.battle({ours, theirs}) == Battle::wins)
                threatened |= bit(theirs);
            if ((contact & enemy_may_attack) != 0 && position.battle({theirs, ours}) == Battle::wins)
                threatened |= bit(ours);
        }
    for (const Square square : Squares{threatened}) {
        const Army army = position.army_at(square);
        for (const Square guard :
             Squares{straight_reach(square, position.occupied()) & position.movers(army)})
            inputs.push_back(
                {guard_inputs(army == viewer ? viewer_side : enemy_side, role_at(square), role_at(guard)),
                 1});
    }
}

}  // namespace

std::vector<InputTable> input_tables(Mode mode) {
    std::vector tables{placement_inputs, guard_inputs, mover_inputs, fact_inputs};
    if (mode == Mode::dark)
        tables.insert(tables.end(), {dark_clash_inputs, look_inputs, certainty_inputs});
    else
        tables.insert(tables.end(), {clash_inputs, siege_inputs, chase_inputs});
    if (mode == Mode::flip) tables.insert(tables.end(), {pool_inputs, face_down_inputs, surroundings_inputs});
    return tables;
}

Orientation::Orientation(Mode mode, Army viewer, const ByArmy<Bitboard>& flags) {
    const auto is_on_right = [&](Army army) { return ((flags[army] & right_side) != 0) == (viewer == red); };
    const int way =
        (viewer == blue ? 1 : 0) | (is_on_right(viewer) ? 2 : 0) | (is_on_right(enemy_of(viewer)) ? 4 : 0);
    squares_ = mode == Mode::flip ? &folded_squares : &oriented_squares[way];
    flags_face_each_other_ = mode != Mode::flip && is_on_right(red) == is_on_right(blue);
}

void add_facts(Inputs& inputs, const Position& position, const Material& material,
               const Orientation& orientation, Army viewer) {
    const Rules& rules = position.rules();
    const auto add = [&](Fact fact, bool holds) { inputs.add_if({fact_inputs(0, 0, fact), 1}, holds); };
    inputs.push_back({fact_inputs(0, 0, material_fact), material.lead(viewer) / material_unit});
    add(flags_face_each_other, orientation.flags_face_each_other());
    add(mines_go, rules.mine_goes);
    add(any_takes_flag, rules.mode == Mode::flip && rules.flag_taker == FlagTaker::any);
    add(weakest_takes_flag, rules.mode == Mode::flip && rules.flag_taker == FlagTaker::weakest);
    add(viewer_to_move, rules.mode == Mode::dark && position.turn() == viewer);
    add(own_flag_shown, rules.mode == Mode::dark && position.alive({viewer, marshal}) == 0);
    inputs.push_back({mover_inputs(viewer_side, 0, std::popcount(position.movers(viewer))), 1});
    inputs.push_back({mover_inputs(enemy_side, 0, std::popcount(position.movers(enemy_of(viewer)))), 1});
}

void add_open_inputs(Inputs& inputs, const Position& position, const Material& material) {
    const Mode mode = position.rules().mode;
    ByArmy<Bitboard> flags{};
    for (const Square square : Squares{position.face_up() & headquarters})
        if (position.kind_at(square) == flag) flags[position.army_at(square)] = bit(square);
    const Orientation orientation(mode, position.turn(), flags);
    add_facts(inputs, position, material, orientation, position.turn());
    for (const Army army : both_armies) {
        const Side side = army == position.turn() ? viewer_side : enemy_side;
        inputs.push_back(
            {siege_inputs(side, position.alive({army, mine}), position.alive({enemy_of(army), engineer})),
             1});
        for (const Square square : Squares{position.pieces(army)})
            inputs.push_back(
                {placement_inputs(side, material.role({army, position.kind_at(square)}), orientation(square)),
                 1});
    }
    add_clashes(inputs, position, material);
    add_chases(inputs, position, material);
    if (mode == Mode::flip) add_flip_inputs(inputs, position, material);
}

}  // namespace qiguan::junqi
