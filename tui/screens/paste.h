// Text that is pasted where no line is being typed.
#pragma once

#include <string>

#include "tui/shell.h"

namespace qiguan::tui {

// Offers to open the text as what it is, or says that it is nothing known. It changes nothing unasked.
void offer_paste(Shell& shell, const std::string& text);

}  // namespace qiguan::tui
