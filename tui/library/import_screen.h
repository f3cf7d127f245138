// Adds a file or a folder to the library, with a progress bar and a list of what was left out.
#pragma once

#include <string>

#include "tui/shell.h"

namespace qiguan::tui {

void open_import(Shell& shell, const std::string& path);

}  // namespace qiguan::tui
