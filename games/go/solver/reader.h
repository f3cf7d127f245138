// Reads out what becomes of some stones: a group's life, or a chain's capture.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "games/go/rules/board.h"
#include "games/go/solver/proof_search.h"

namespace qiguan::go {

// From the worst for the stones' owner to the best. In a ko, whoever has the threats wins.
enum class Fate : std::uint8_t { dead, ko, seki, alive };

// So many times may the side with the threats take a ko back at once. A finite number lets a double ko end.
inline constexpr int ko_threats = 2;

class Reader {
public:
    virtual ~Reader() = default;

    // The stones at stake, as they stood at the start.
    virtual const VertexSet& stones() const = 0;
    virtual Stone owner() const = 0;
    // These take the starting board or one that follows from it, with either side to move.
    // The legal moves that matter, the likeliest first, without the pass.
    virtual std::vector<Vertex> moves(const Board& board) const = 0;
    // The attacker wins if the stones can be held to that fate or a worse one. It is less than `alive`.
    virtual Proof prove(const Board& board, Fate most) = 0;

    // Whether a side gets that fate, or one that it likes better. These give nothing if the nodes run out.
    std::optional<bool> reaches(const Board& board, Stone side, Fate fate);
    std::optional<Fate> fate(const Board& board);
    // For the side to move. It stops at the `most`-th.
    std::optional<std::vector<Vertex>> winning_moves(const Board& board, Fate fate,
                                                     std::size_t most = most_points);

    // What follows a winning move: the most stubborn replies and their answers, for as long as a reply needs
    // an answer. It ends with an answer, and has at most so many.
    std::vector<Vertex> continuation(Board board, Fate fate, int answers);
    // The same from a winning side's turn, with its move first. Empty if no winning move is found.
    std::vector<Vertex> winning_line(const Board& board, Fate fate, int answers);

private:
    Proof prove_for(const Board& board, Stone side, Fate fate);
    std::vector<Vertex> stubborn_exchange(const Board& board, Fate fate);
};

Board after_move(Board board, Vertex move);

}  // namespace qiguan::go
