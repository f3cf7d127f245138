// What a problem asks of the side to move, and its text: "kill D4", "live D4 seki", "capture D4 ko".
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "games/go/solver/reader.h"

namespace qiguan::go {

struct Goal {
    enum class Kind : std::uint8_t { kill, live, capture };

    Kind kind = Kind::kill;
    Vertex stone = nowhere;  // one of those at stake
    Fate fate = Fate::dead;  // theirs

    bool operator==(const Goal&) const = default;
};

std::string goal_text(const Goal& goal, int size);
// Nothing unless the text names a stone of the board.
std::optional<Goal> read_goal(std::string_view text, const Board& board);

// Null if the stones are out in the open. A wide reader takes in more moves, to check the usual one.
std::unique_ptr<Reader> reader_for(const Goal& goal, const Board& board, ProofContext& context,
                                   bool wide = false);

}  // namespace qiguan::go
