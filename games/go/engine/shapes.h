// A lookup table of 3x3 patterns around an empty point: eyes, and urgent shapes.
#pragma once

#include <array>
#include <cstdint>

#include "games/go/rules/board.h"

namespace qiguan::go {

class PatternTable {
public:
    // Built on first use.
    static const PatternTable& table();

    // A hane, a cut or a block on the edge, which is as urgent for one side as for the other.
    bool is_urgent(Pattern around) const { return (flags_[around] & urgent) != 0; }
    // Surrounded by one colour, with too few enemy stones on the diagonals to be a false eye.
    bool is_eye(Pattern around, Stone colour) const {
        return (flags_[around] & static_cast<int>(colour)) != 0;
    }

private:
    static constexpr std::uint8_t urgent = 4;  // the two bits below it are the colours

    PatternTable();

    std::array<std::uint8_t, 1 << 16> flags_{};
};

}  // namespace qiguan::go
