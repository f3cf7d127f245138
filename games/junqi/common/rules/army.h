// The two armies, the twelve kinds of piece, and who beats whom.
#pragma once

#include <array>
#include <cstdint>

#include "games/junqi/common/rules/board.h"

namespace qiguan::junqi {

enum Army : std::uint8_t { red, blue };

inline constexpr std::array both_armies{red, blue};

template <class Value>
using ByArmy = std::array<Value, 2>;

constexpr Army enemy_of(Army army) {
    return army == red ? blue : red;
}

// The ranked pieces ("soldiers") come first, from the strongest down. The order is that of the letters a to
// l.
enum Kind : std::uint8_t {
    marshal,
    general,
    major_general,
    brigadier,
    colonel,
    major,
    captain,
    lieutenant,
    engineer,
    mine,
    bomb,
    flag,
    unknown,  // an enemy piece in a seat's view of a dark game
};

inline constexpr int kind_count = unknown;
inline constexpr int army_size = 25;
inline constexpr std::array all_kinds{marshal, general,    major_general, brigadier, colonel, major,
                                      captain, lieutenant, engineer,      mine,      bomb,    flag};

template <class Value>
using ByKind = std::array<Value, kind_count>;

inline constexpr ByKind<int> full_army{1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 2, 1};

constexpr bool is_soldier(Kind kind) {
    return kind <= engineer;
}
constexpr bool is_mobile(Kind kind) {
    return kind != mine && kind != flag;
}

// A piece, as the rules see it.
struct Unit {
    Army army = red;
    Kind kind = unknown;

    bool operator==(const Unit&) const = default;
};

// 0 on an army's own back rank, and 5 on its front rank.
constexpr int advance_of(Army army, Square square) {
    return rank_of(army == red ? square : rotated(square));
}

// The result of an attack, for the attacker. With `both`, both pieces are removed.
enum class Battle : std::uint8_t { none, wins, loses, both };

constexpr bool kills_attacker(Battle battle) {
    return battle == Battle::loses || battle == Battle::both;
}
constexpr bool kills_defender(Battle battle) {
    return battle == Battle::wins || battle == Battle::both;
}

enum class Mode : std::uint8_t { open, dark, flip };
enum class FlagTaker : std::uint8_t { engineer_or_bomb, any, weakest };

// The mode and the house rules.
struct Rules {
    Mode mode = Mode::open;
    bool mine_goes = false;  // a mine that wins leaves the board with its attacker
    bool colours_by_two_flips = false;
    FlagTaker flag_taker = FlagTaker::engineer_or_bomb;  // in flip mode
    bool stalling_loses = false;                         // whoever reaches the quiet limit loses
    std::uint8_t quiet_limit = 70;

    constexpr Battle battle(Kind attacker, Kind defender) const {
        if (attacker == bomb || defender == bomb || attacker == defender) return Battle::both;
        if (defender == mine && attacker != engineer) return mine_goes ? Battle::both : Battle::loses;
        return attacker < defender ? Battle::wins : Battle::loses;
    }
    bool operator==(const Rules&) const = default;
};

}  // namespace qiguan::junqi
