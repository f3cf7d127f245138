// What each mark on a board means, for Help.
#pragma once

#include <vector>

#include "core/base/message.h"
#include "tui/terminal/style.h"

namespace qiguan::tui {

struct MarkMeaning {
    Message mark;
    Message meaning;
};

// The marks that this display draws.
std::vector<MarkMeaning> mark_legend(const DisplayOptions& display);

}  // namespace qiguan::tui
