// Othello's reasons: corners and the squares beside them, wedges, parity and mobility.
#pragma once

#include "core/game/coach.h"

namespace qiguan::othello {

Coach coach();

}  // namespace qiguan::othello
