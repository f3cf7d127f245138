// What a game tells the coach: why a move is bad, and what a move is for. Both are read off the position and
// an engine's lines, and name a motif only where the board bears it out.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/game/engine.h"

namespace qiguan {

struct Motif {
    std::string id;  // for scripts and the player's database: "hanging-piece"
    Message title;
};

// A move that an engine found worse than its best. Both scores are the mover's.
struct Mistake {
    const Game& view;  // the mover's copy, before the move
    PrincipalVariation best;
    PrincipalVariation played;  // the move, and then the best play against it
    // The opponent's own copy found that play. Otherwise it is the mover's guess at it.
    bool reply_was_searched = false;
    // In a game with territory, Analysis::ownership after each of the two moves.
    std::vector<float> ownership_after_best;
    std::vector<float> ownership_after_played;
};

struct Explanation {
    std::string motif;
    Message reason;             // whole sentences: "This leaves the cannon to the chariot."
    std::vector<Point> points;  // what the reason speaks of
    // It starts with the opponent's reply, and goes on until the reason shows on the board.
    std::vector<std::string> refutation;

    bool operator==(const Explanation&) const = default;
};

// What the first move of a line is for.
struct Aim {
    std::string motif;  // empty for a move that forces nothing
    Message idea;       // follows "Try to" or "threatens to", and names no move: "win the horse with a fork"
};

struct Coach {
    std::vector<Motif> motifs;  // all that `explain` and `aim` give
    Explanation (*explain)(const Mistake& mistake) = nullptr;
    Aim (*aim)(const Game& view, const PrincipalVariation& line) = nullptr;
    // A copy with the opponent to move, in which a search finds their threat. Where there can be none, the
    // failure says what is known without one: "You are in check."
    Result<std::unique_ptr<Game>> (*after_null_move)(const Game& view) = nullptr;
    // The Elo rating of each level of the default engine. docs/coach.md has the anchor and the method.
    std::array<int, highest_level> level_ratings{};
    // The rank that people of a level's strength have, in a game that has ranks: "about 12 kyu". There is
    // none under options, of the rules or of the engine, for which it was not measured.
    std::optional<Message> (*rank_of_level)(int level, const Options& rules, const Options& engine) = nullptr;
};

// The best line's lead less the played one's, to one decimal place. 0 if the engine counts no lead.
double lead_lost(const Mistake& mistake);
// The opponent's and the mover's next moves after a mistake, at most so many.
std::vector<std::string> replies_to(const Mistake& mistake, std::size_t most);

}  // namespace qiguan
