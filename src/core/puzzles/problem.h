// A puzzle as it is put to the player, wherever it comes from: the built-in set, a review, or a file.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/game/game_kind.h"
#include "core/game/puzzle.h"
#include "core/puzzles/puzzle_progress.h"

namespace qiguan {

struct Problem {
    enum class Source : std::uint8_t { built_in, mistake, file };
    // What is known of the move at a node, without a search.
    enum class Standing : std::uint8_t { unknown, right, wrong };

    Source source = Source::built_in;
    Puzzle puzzle;
    MoveTree tree;                                     // the solutions, and a file's other lines and comments
    std::vector<Standing> standings{Standing::right};  // by node
    std::string mistake;                               // the move that the player made in their game
    std::string title;                                 // a file's own

    // Adds right moves below a node, as far as they are legal in `game`, which is the position there.
    void add_solution(MoveTree::Id node, const Game& game, const std::vector<std::string>& moves);
    // The first right child, or `MoveTree::none`.
    MoveTree::Id right_child(MoveTree::Id node) const;
    std::vector<std::string> solution_from(MoveTree::Id node) const;
};

// A puzzle without an id is one of the player's own, and is given one.
Result<Problem> problem_of(const GameKind& kind, Puzzle puzzle);
// A problem that somebody else wrote. It may have no solution. docs/puzzles.md lists the marks that are read.
Result<Problem> problem_of(const GameKind& kind, const Record& record);

// The positions in which reviews found the player's mistakes, the latest first.
Result<std::vector<Problem>> own_mistakes(const GameKind& kind, const OnDamage& on_damage);

}  // namespace qiguan
