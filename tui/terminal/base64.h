// Base64, in which escape sequences carry bytes.
#pragma once

#include <string>
#include <string_view>

namespace qiguan::tui {

std::string to_base64(std::string_view bytes);

}  // namespace qiguan::tui
