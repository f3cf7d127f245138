// Many books of problems are a single SGF game: an empty board, with each problem set up in a variation.
#pragma once

#include <string>
#include <string_view>

namespace qiguan::sgf {

// Such a book as a collection, with a game for each problem. Empty for any other game, or a broken one.
std::string problems_as_games(std::string_view game);

}  // namespace qiguan::sgf
