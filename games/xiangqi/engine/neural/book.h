// A few first moves that the engine has found to be as good as each other, so that its games differ.
#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "core/base/random.h"
#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi {

class Book {
public:
    // Each line is moves from the start in ICCS, and stands for its mirror image too. It is read as far as
    // it is legal.
    explicit Book(std::string_view lines);

    // A move is the likelier the more lines it is in. No move if the position is in none.
    Move pick(const Position& position, Random& random) const;

private:
    std::map<std::uint64_t, std::vector<Move>> moves_;
};

}  // namespace qiguan::xiangqi
