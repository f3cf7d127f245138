// What a newcomer is told: the rules, some strategy, and a first lesson.
#pragma once

#include <vector>

#include "core/game/game_kind.h"

namespace qiguan::othello {

std::vector<HelpSection> rules_help();
std::vector<LessonStep> first_lesson();

}  // namespace qiguan::othello
