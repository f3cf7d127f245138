// Every account on a machine can read a command line with ps, so secrets must not stay in it.
#pragma once

#include <string>
#include <vector>

#include "app/arguments.h"

namespace qiguan::app {

// Returns a copy of the words, and erases from the originals the values that tell a code or a hidden piece.
std::vector<std::string> take_command_line(int argc, char** argv);
// Fills in the code from --code-file or $QIGUAN_CODE, and the layout from $QIGUAN_LAYOUT, where no flag gave
// them.
Result<void> read_secrets(Arguments& arguments, const Catalog& catalog);

}  // namespace qiguan::app
