// Reads a line of play: what it wins, and by which tactic.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi {

// Legal moves, and the position before each and after the last.
struct Line {
    // It stops at the first action that is not legal.
    Line(const Position& start, const std::vector<std::string>& actions);

    std::vector<Move> moves;
    std::vector<Position> positions;
};

// The pieces that change hands in a line, once its exchanges have settled. Like for like is left out.
struct Spoils {
    int balance = 0;            // for the side that was asked about, in the engine's units
    std::vector<Chessman> won;  // the most valuable first
    std::vector<Chessman> lost;
    std::size_t plies = 0;  // until it is settled
};

// Less than this, such as a soldier on its own side, is no gain worth a word.
inline constexpr int least_gain = 90;

Spoils spoils_of(const Line& line, Color side);

struct Tactic {
    enum class Kind : std::uint8_t { capture, fork, discovered_attack, pin, trap, other };

    Kind kind = Kind::other;
    Chessman attacker;  // the piece that takes the victim
    Chessman victim;
    Chessman second;             // a fork's other target, or the piece behind a pin
    std::vector<Square> points;  // where the victim and the second stand before the line's ply `first`
};

// How the side that plays ply `first` of the line comes to take the best of its spoils, which must hold some.
Tactic tactic_of(const Line& line, std::size_t first, const Spoils& spoils);

// Of pieces, of which there must be some. The general counts highest.
Square most_valuable(const Position& position, Bitboard pieces);
// What the piece shields: the general or better pieces that come under attack when it is lifted off.
Bitboard shielded_by(const Position& position, Square square);
// The opponent's pieces that `side` could take with profit if it were to move, and the general if in check.
Bitboard threatened_by(Position position, Color side);

}  // namespace qiguan::xiangqi
