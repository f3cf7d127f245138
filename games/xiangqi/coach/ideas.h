// What a move is for when it wins nothing by force, in words that name no point.
#pragma once

#include "core/base/message.h"
#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi {

struct Idea {
    Message text;            // follows "Try to": "free the horse"
    bool is_pointed = true;  // it takes, threatens or hampers something, and so is worth a warning
};

Idea idea_of(const Position& before, Move move);

}  // namespace qiguan::xiangqi
