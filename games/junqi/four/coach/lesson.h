// The steps that teach the four-player game on its board.
#pragma once

#include <vector>

#include "core/game/game_kind.h"

namespace qiguan::junqi::four {

std::vector<LessonStep> first_lesson();

}  // namespace qiguan::junqi::four
