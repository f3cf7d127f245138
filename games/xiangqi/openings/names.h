// The names of the openings, by their ECCO codes.
#pragma once

#include <string_view>

#include "core/base/message.h"

namespace qiguan::xiangqi {

// Both are empty for an empty code. A family's name is short enough to stand above the list of moves.
Message opening_name(std::string_view code);
Message opening_family(std::string_view code);

}  // namespace qiguan::xiangqi
