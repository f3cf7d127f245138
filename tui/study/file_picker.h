// Finds a file to open, by walking through folders or by typing its path.
#pragma once

#include <string>

#include "tui/shell.h"

namespace qiguan::tui {

// `folder` is where it starts, and it is kept up to date, so that the next picker starts there too.
void open_picker(Shell& shell, std::string& folder);

}  // namespace qiguan::tui
