// Xiangqi's reasons: mates, tactics that win a piece, and what a quiet move is for.
#pragma once

#include "core/game/coach.h"

namespace qiguan::xiangqi {

Coach coach();

}  // namespace qiguan::xiangqi
