// What a position looks like, with no word on how to draw it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/options.h"
#include "core/game/seat.h"

namespace qiguan {

// Counted from the top left, as the first seat sees the board.
struct Point {
    int x = 0;
    int y = 0;

    bool operator==(const Point&) const = default;
};

struct Piece {
    std::optional<Seat> army;  // whose colour it wears; nothing while it lies face down
    std::string letters;       // in ASCII: "R", "Gen9", "X"; empty if the viewer may not know the piece
    std::string hanzi;         // empty for stones and discs
    Message name;              // "horse"
    bool guessed = false;      // the letters are only the viewer's guess
    bool exposed = false;      // the viewer's own, and known to the opponent
    std::string shared_hanzi;  // the one that both sides use, where colour tells them apart; may be empty
    std::string initial;       // for a tile with room for one character: "9"
    std::string hanzi_initial;

    bool operator==(const Piece&) const = default;
};

// What the rules have to say of a point.
struct Cell {
    std::string name;  // "h2"
    std::optional<Piece> piece;
    std::optional<Seat> territory;
    bool last_from = false;
    bool last_to = false;
    bool changed = false;  // a disc that the last move turned, a stone that it took
    bool path = false;     // on the way of the move under the cursor, or else of the last move
    bool danger = false;   // a general in check, a group in atari
    bool dead = false;
    bool liftable = false;  // choosing it picks the piece up, and a second point must follow
    int number = 0;         // of the move that placed the stone, if it is to be shown

    bool operator==(const Cell&) const = default;
};

struct SidePanel {
    Message name;              // "Red"
    std::optional<Seat> army;  // the colour that this seat plays, once known
    Message summary;           // "8 discs"
    Message pieces_caption;    // "taken"; empty if the game lists no pieces
    std::vector<Piece> pieces;

    bool operator==(const SidePanel&) const = default;
};

// An action that is no pick on the board (a pass), or a menu of them (a guess for the piece in focus).
struct Shortcut {
    char key = 0;  // the play screen leaves these free: a, m, p, r
    Message label;
    std::string action;
    std::vector<Shortcut> menu;

    bool operator==(const Shortcut&) const = default;
};

// Who looks at the scene, and where.
struct ViewOptions {
    std::optional<Seat> seat;  // who holds the cursor
    std::optional<Point> cursor;
    std::optional<Point> picked;
    Options preferences;  // values of GameKind::preferences; a missing one is off
};

struct Scene {
    int width = 0;
    int height = 0;
    std::vector<Cell> cells;  // row by row
    PerSeat<SidePanel> sides;
    Message variant;            // for the title: "19x19  area scoring, komi 7.5"
    Message remark;             // under the move list: the opening's name
    Message at_cursor;          // for the status line: "c6 turns 1."
    std::vector<Message> help;  // for the panel: the count so far, what a hidden piece can be
    std::vector<Shortcut> shortcuts;
    bool show_choices = false;  // mark every legal point before anything is picked up
    bool has_ends = false;      // each seat has its own end, which belongs at the bottom

    bool contains(Point point) const {
        return point.x >= 0 && point.x < width && point.y >= 0 && point.y < height;
    }
    int index(Point point) const { return point.y * width + point.x; }
    Point point(int index) const { return {index % width, index / width}; }
    Cell& at(Point point) { return cells[index(point)]; }
    const Cell& at(Point point) const { return cells[index(point)]; }
    bool operator==(const Scene&) const = default;
};

}  // namespace qiguan
