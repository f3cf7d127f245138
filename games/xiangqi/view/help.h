// The rules for someone who has never played, and the first lesson.
#pragma once

#include <vector>

#include "core/game/game_kind.h"

namespace qiguan::xiangqi {

std::vector<HelpSection> rules_help();
std::vector<LessonStep> first_lesson();

}  // namespace qiguan::xiangqi
