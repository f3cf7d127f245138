// What the eight points around an empty one say of it: an eye, or a shape that calls for a move.
#pragma once

#include "games/go/rules/board.h"

namespace qiguan::go {

class Shapes {
public:
    // Built on first use.
    static const Shapes& table();

    // A hane, a cut or a block on the edge, which is as urgent for one side as for the other.
    bool is_urgent(Surroundings around) const { return (flags_[around] & urgent) != 0; }
    // Walled in by one colour, with too few enemies on the diagonals to make it false.
    bool is_eye(Surroundings around, Stone colour) const {
        return (flags_[around] & static_cast<int>(colour)) != 0;
    }

private:
    static constexpr std::uint8_t urgent = 4;  // the two bits below it are the colours

    Shapes();

    std::array<std::uint8_t, 1 << 16> flags_{};
};

}  // namespace qiguan::go
