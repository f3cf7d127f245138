// What keeps a guest inside the club. The process gives up, for good, every system call but the few that
// drawing, thinking and talking to the club need. So no screen, present or future, can open or even look for
// a file, start a program, signal or suspend a process, or open a socket.
#pragma once

#include "core/base/result.h"

namespace qiguan::club {

// Applies to every thread. Call it once the terminal's description, the locale and the fonts have been read.
Result<void> confine_process();

}  // namespace qiguan::club
