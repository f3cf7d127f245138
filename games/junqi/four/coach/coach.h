// The four-player game's reasons. They come from the mover's own copy, so they speak only of what that player
// could know.
#pragma once

#include "core/game/coach.h"

namespace qiguan::junqi::four {

Coach coach();

}  // namespace qiguan::junqi::four
