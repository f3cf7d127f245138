// What a screen adds to a scene: the cursor, advice, and a record's markup.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/game/scene.h"

namespace qiguan::tui {

enum class Tone : std::uint8_t {
    note,
    good,
    bad,
    minor,  // a second choice. Text has no room for such an arrow, and leaves it out
};

struct Label {
    enum class Shape : std::uint8_t { none, triangle, square, circle, cross };

    Point point;
    std::string text;           // of up to three cells
    std::optional<Tone> tone;   // of advice; a record's markup has none
    std::string longer;         // shown in its place where there is room: "-10.5"
    Shape shape = Shape::none;  // drawn in its place in a picture

    bool operator==(const Label&) const = default;
};

// A move. One that ends where it starts places a piece there.
struct Arrow {
    Point from;
    Point to;
    Tone tone = Tone::good;

    bool operator==(const Arrow&) const = default;
};

struct Area {
    std::vector<Point> points;
    Tone tone = Tone::note;

    bool operator==(const Area&) const = default;
};

struct Overlay {
    std::optional<Point> cursor;
    std::optional<Point> picked;
    std::vector<Point> targets;
    std::vector<Point> hint;  // the picks of a move to recommend, which is drawn as one more good arrow
    std::vector<Label> labels;
    std::vector<Arrow> arrows;
    std::vector<Area> areas;

    // A move without picks, as a pass is, has no arrow.
    void add_move(const std::vector<Point>& picks, Tone tone) {
        if (!picks.empty()) arrows.push_back({picks.front(), picks.back(), tone});
    }
    bool operator==(const Overlay&) const = default;
};

}  // namespace qiguan::tui
