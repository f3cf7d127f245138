// Generates the engine's opening book.
#pragma once

#include <string>

#include "games/xiangqi/train/self_play.h"

namespace qiguan::xiangqi::train {

// Follows every move that scores nearly as well as the best, for a few plies. Returns the lines of a Book.
std::string explore_openings(Player& analyst, int plies);

}  // namespace qiguan::xiangqi::train
