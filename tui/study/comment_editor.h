// A screen on which to write a text of several lines.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "tui/shell.h"

namespace qiguan::tui {

// `keep` gets the text when the screen closes, even if the program is ending.
void edit_comment(Shell& shell, std::string_view text, std::function<void(const std::string&)> keep);

}  // namespace qiguan::tui
