// The classic mates, by name.
#pragma once

#include <vector>

#include "core/base/message.h"
#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi {

struct NamedMate {
    const char* id;  // "horse-cannon-mate"
    const char* title;
};

std::vector<NamedMate> named_mates();
// The side to move has no legal move. Null if the mate has no name.
const NamedMate* name_of_mate(const Position& position);

}  // namespace qiguan::xiangqi
