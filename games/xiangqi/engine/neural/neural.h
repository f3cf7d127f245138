// The `neural` engine: a selective search over a trained evaluation, an opening book, and its ten levels.
#pragma once

#include <string_view>

#include "core/game/game_kind.h"

namespace qiguan::xiangqi {

EngineKind neural_engine();

// The files weights.gz and book.txt, as they were when the program was built.
std::string_view built_in_weights();
std::string_view built_in_book();

}  // namespace qiguan::xiangqi
