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

}  // namespace

std::vector<InputTable> input_tables(Mode mode) {
    std::vector tables{placement_inputs, guard_inputs, mover_inputs, fact_inputs};
    if (mode == Mode::dark)
        tables.insert(tables.end(), {dark_clash_inputs, look_inputs, certainty_inputs});
    else
        tables.insert(tables.end(), {clash_inputs, siege_inputs, chase_inputs});
    if (mode == Mode::flip)
        tables.insert(tables.end(), {pool_inputs, face_down_inputs, freedom_inputs, claim_inputs,
                                     refuge_inputs, control_inputs, footing_inputs, free_camp_inputs,
                                     leader_inputs, survivor_inputs, sapper_inputs});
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

}  // namespace qiguan::junqi
