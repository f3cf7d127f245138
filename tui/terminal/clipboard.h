// Copies through the terminal itself (OSC 52), so that it works over SSH.
#pragma once

#include <string>
#include <string_view>

#include "core/base/result.h"

namespace qiguan::tui {

// The escape sequence. Refuses more text than terminals take.
Result<std::string> clipboard_code(std::string_view text);

}  // namespace qiguan::tui
