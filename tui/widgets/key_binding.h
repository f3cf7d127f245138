// Something that the player can do now. A board screen makes its keys, its key line and its menu from these.
#pragma once

#include <functional>

#include "core/base/message.h"

namespace qiguan::tui {

struct KeyBinding {
    char key = 0;
    Message label;
    std::function<void()> run;
    Message brief;  // for the key line; empty keeps it off
};

}  // namespace qiguan::tui
