// The rules in words, and a first lesson.
#pragma once

#include <vector>

#include "core/game/game_kind.h"

namespace qiguan::go {

std::vector<HelpSection> rules_help();
std::vector<LessonStep> first_lesson();

}  // namespace qiguan::go
