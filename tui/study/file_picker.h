// Finds a file to open, by walking through folders or by typing its path.
#pragma once

#include <functional>
#include <string>

#include "tui/shell.h"

namespace qiguan::tui {

// `folder` is where it starts, and it is kept up to date, so that the next picker starts there too.
void open_picker(Shell& shell, std::string& folder);
// The same for another purpose, which takes a whole folder too. The picker closes before `take` is called.
void pick_path(Shell& shell, std::string& folder, Message title,
               std::function<void(const std::string&)> take);

}  // namespace qiguan::tui
