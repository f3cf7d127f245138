// Solves a small ending by retrograde analysis, to teach the network and to measure the engine.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/base/random.h"
#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi::train {

// Red attacks, and Black has only advisors and elephants. So Black never wins, and the rules on perpetual
// check and chase change nothing. The move limit is ignored.
class EndingTable {
public:
    // `material` has the FEN letters of all but the generals, as in "Raabb". The table includes what captures
    // leave of it.
    explicit EndingTable(std::string_view material);

    // Nothing for a draw. Pieces of Red's that the table lacks are ignored.
    std::optional<int> plies_to_mate(const Position& position) const;
    // The quickest win or the slowest loss. Black keeps a draw if there is one. There must be a legal move.
    Move best_move(Position position, Random& random) const;

    // A legal position with all of that material, which is the table's or part of it.
    static Position random_position(std::string_view material, Random& random);

private:
    // A piece's digit in the index is the place of its point in `squares`, or one more once it is captured.
    struct Slot {
        Chessman piece;
        std::vector<Square> squares;
        std::array<std::uint8_t, square_count> digits;
    };

    static std::vector<Slot> slots_of(std::string_view material);
    std::uint32_t index_of(const Position& position) const;
    // Nothing for an illegal position, or one whose index is another.
    std::optional<Position> position_at(std::uint32_t index) const;
    void solve();

    static constexpr std::uint8_t drawn = UINT8_MAX;

    std::vector<Slot> slots_;
    std::vector<std::uint8_t> plies_;
};

}  // namespace qiguan::xiangqi::train
