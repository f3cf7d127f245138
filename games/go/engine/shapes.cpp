#include "games/go/engine/shapes.h"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>
#include <vector>

namespace qiguan::go {
namespace {

// After MoGo (Gelly, Wang, Munos and Teytaud, 2006). X and O are the two colours, either way round; x is
// anything but X, o anything but O, and # is off the board.
constexpr std::array<std::string_view, 13> urgent_shapes{
    "XOX/.../???",  // a hane that encloses
    "XO./.../?.?",  // a hane that cannot be cut
    "XO?/X../x.?",  // a turn
    ".O./X../...",  // a diagonal attachment
    "XO?/O.o/?o?",  // an open cut
    "XO?/O.X/???",  // a cut that has been peeped at
    "?X?/O.O/ooo",  // a push between two stones
    "OX?/o.O/???",  // a cut across a knight's move
    "X.?/O.?/###",  // a chase along the edge
    "OX?/X.O/###",  // a block against a cut
    "?X?/x.O/###",  // a block against a connection
    "?XO/x.x/###",  // a descent
    "?OX/X.O/###",  // a cut on the edge
};

bool fits(char symbol, Stone colour, Stone x) {
    if (symbol == '#' || colour == Stone::border) return symbol == '#' && colour == Stone::border;
    switch (symbol) {
        case 'X': return colour == x;
        case 'O': return colour == opposite(x);
        case 'x': return colour != x;
        case 'o': return colour != opposite(x);
        case '.': return colour == Stone::empty;
        default: return true;
    }
}

std::vector<int> matching_patterns(std::string_view shape, int symmetry, Stone x) {
    std::vector<int> codes{0};
    for (int cell = 0; cell < std::ssize(shape); ++cell) {
        if (shape[cell] == '/') continue;
        const Step step = diagram_step(cell, symmetry);
        const auto* place = std::ranges::find(ring, step.y * stride + step.x);
        if (place == ring.end()) continue;
        std::vector<int> longer;
        for (const int code : codes)
            for (int colour = 0; colour < 4; ++colour)
                if (fits(shape[cell], static_cast<Stone>(colour), x))
                    longer.push_back(code | colour << 2 * (place - ring.begin()));
        codes = std::move(longer);
    }
    return codes;
}

bool forms_eye(int around, Stone colour) {
    int enemies = 0;
    bool on_edge = false;
    for (int place = 0; place < std::ssize(ring); ++place) {
        const auto there = static_cast<Stone>(around >> 2 * place & 3);
        const bool diagonal = std::abs(ring[place]) != 1 && std::abs(ring[place]) != stride;
        if (there == Stone::border)
            on_edge = true;
        else if (!diagonal && there != colour)
            return false;
        else if (there == opposite(colour))
            ++enemies;
    }
    return enemies < (on_edge ? 1 : 2);
}

}  // namespace

const PatternTable& PatternTable::table() {
    static const PatternTable shapes;
    return shapes;
}

PatternTable::PatternTable() {
    for (const Stone colour : {Stone::black, Stone::white}) {
        for (int around = 0; around < std::ssize(flags_); ++around)
            if (forms_eye(around, colour)) flags_[around] |= static_cast<int>(colour);
        for (const std::string_view shape : urgent_shapes)
            for (int symmetry = 0; symmetry < symmetry_count; ++symmetry)
                for (const int around : matching_patterns(shape, symmetry, colour)) flags_[around] |= urgent;
    }
}

}  // namespace qiguan::go
