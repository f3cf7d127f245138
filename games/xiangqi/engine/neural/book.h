// The opening book: first moves that the engine rates about equally, so that its games vary.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "core/base/random.h"
#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi {

// book.txt, as it was when the program was built.
std::string_view built_in_book();

class Book {
public:
    // Each line lists ICCS moves from the start, and covers its mirror image too. It ends at an illegal move.
    explicit Book(std::string_view lines);

    // A random move, weighted by the number of lines that contain it. `Move{}` if the position is not in the
    // book.
    Move pick(const Position& position, Random& random) const;

private:
    std::map<std::uint64_t, std::vector<Move>> moves_;
};

}  // namespace qiguan::xiangqi
