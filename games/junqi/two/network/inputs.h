// The networks' inputs. They describe a position as one army, the viewer, sees it.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "games/junqi/two/network/material.h"
#include "games/junqi/two/rules/exposure.h"
#include "search/fixed_list.h"

namespace qiguan::junqi {

// A hidden piece is an input for each kind that it may be, weighted by the chance.
struct Input {
    int index;
    float weight;
};

// Room for a hidden piece of any kind on 25 points, and at one end of every line of the board.
using Inputs = search::FixedList<Input, 3072>;

// A range of inputs, as a stack of grids. In training, a grid's rows and columns share what they learn.
struct InputTable {
    int first;
    int grids;
    int rows;
    int columns;

    constexpr int end() const { return first + grids * rows * columns; }
    constexpr int operator()(int grid, int row, int column) const {
        return first + (grid * rows + row) * columns + column;
    }
};

enum Side : std::uint8_t { viewer_side, enemy_side };

// Which of two pieces that face each other may attack: the viewer's, the enemy's or both.
enum Contact : std::uint8_t { no_contact, viewer_may_attack, enemy_may_attack, both_may_attack };
// A contact, and the result of its battle.
inline constexpr int clash_count = 9;

enum Fact : std::uint8_t {
    material_fact,
    flags_face_each_other,
    mines_go,
    any_takes_flag,
    weakest_takes_flag,
    viewer_to_move,
    own_flag_shown,
    fact_count,
};

// The tables of every mode.
inline constexpr InputTable placement_inputs{0, 2, role_count, square_count};  // by side
inline constexpr InputTable guard_inputs{placement_inputs.end(), 2, role_count, role_count};
inline constexpr InputTable mover_inputs{guard_inputs.end(), 2, 1, army_size + 1};
inline constexpr InputTable fact_inputs{mover_inputs.end(), 1, 1, fact_count};
// Of open and flip mode.
inline constexpr InputTable clash_inputs{fact_inputs.end(), clash_count, role_count, role_count};
inline constexpr InputTable siege_inputs{clash_inputs.end(), 2, 4, 4};  // a side's mines, against engineers
// A piece's distance from its nearest prey, and from its nearest hunter.
inline constexpr int distance_count = 6;
inline constexpr InputTable chase_inputs{siege_inputs.end(), 2, role_count, distance_count* distance_count};
// Of flip mode.
inline constexpr InputTable pool_inputs{chase_inputs.end(), 2, 1, role_count};
inline constexpr InputTable face_down_inputs{pool_inputs.end(), 1, 1, square_count / 2 + 1};
// For each piece: its safe moves, the face-down pieces that it commands, and its free camps and near hunters.
inline constexpr InputTable freedom_inputs{face_down_inputs.end(), 2, role_count, 3 * 6};
inline constexpr InputTable claim_inputs{freedom_inputs.end(), 2, role_count, 2 * 6};
inline constexpr InputTable refuge_inputs{claim_inputs.end(), 2, role_count, 3 * 4};
// Counts of face-down pieces: by the strongest piece of each side that reaches them, and by where those
// stand.
inline constexpr InputTable control_inputs{refuge_inputs.end(), 2, 4, 4};
inline constexpr InputTable footing_inputs{control_inputs.end(), 1, 3, 3};
// For each free camp: which sides reach it, and the face-down pieces around it.
inline constexpr InputTable free_camp_inputs{footing_inputs.end(), 1, 4, 9};
// For each side: its two best soldiers, its best one and their number, and its means against the mines.
inline constexpr int no_role = role_count;
inline constexpr InputTable leader_inputs{free_camp_inputs.end(), 2, no_role + 1, no_role + 1};
inline constexpr InputTable survivor_inputs{leader_inputs.end(), 2, no_role + 1, 8};
inline constexpr InputTable sapper_inputs{survivor_inputs.end(), 2, 4, 4 * 3};
// Of dark mode. A clash also depends on whose turn it is, and on whether the viewer's piece is unseen.
inline constexpr InputTable dark_clash_inputs{fact_inputs.end(), 4 * clash_count, role_count, role_count};
inline constexpr InputTable look_inputs{dark_clash_inputs.end(), 1, look_count, role_count};
inline constexpr InputTable certainty_inputs{look_inputs.end(), 1, 1, role_count};

std::vector<InputTable> input_tables(Mode mode);

// Turns the board so that the viewer is at the bottom, and mirrors each half so that its flag is on the left.
// In flip mode no half is anyone's, so the board is folded into one quarter.
class Orientation {
public:
    Orientation(Mode mode, Army viewer, const ByArmy<Bitboard>& flags);

    Square operator()(Square square) const { return (*squares_)[square]; }
    bool flags_face_each_other() const { return flags_face_each_other_; }

private:
    const std::array<Square, square_count>* squares_;
    bool flags_face_each_other_;
};

inline Contact contact_between(Bitboard movers, Square viewers, Square enemys) {
    return static_cast<Contact>((has(movers, viewers) && !has(camps, enemys) ? viewer_may_attack : 0) |
                                (has(movers, enemys) && !has(camps, viewers) ? enemy_may_attack : 0));
}

inline int clash_of(const Rules& rules, Contact contact, Kind viewers, Kind enemys) {
    const Battle battle =
        contact == enemy_may_attack ? rules.battle(enemys, viewers) : rules.battle(viewers, enemys);
    return 3 * (contact - 1) + static_cast<int>(battle) - 1;
}

// The inputs that concern no one piece, and that every mode has.
void add_facts(Inputs& inputs, const Position& position, const Material& material,
               const Orientation& orientation, Army viewer);

}  // namespace qiguan::junqi
