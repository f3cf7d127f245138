// The steps that teach the game on its board.
#pragma once

#include <vector>

#include "core/game/game_kind.h"

namespace qiguan::junqi {

std::vector<LessonStep> first_lesson();

}  // namespace qiguan::junqi
