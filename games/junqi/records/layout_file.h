// A layout in a file: QQ's binary .jql, or any text that holds one.
#pragma once

#include <string>
#include <string_view>

#include "games/junqi/rules/layout.h"

namespace qiguan::junqi {

// Detects which of the two it is.
Result<Layout> read_layout_file(std::string_view bytes);
std::string jql_file(const Layout& layout);

}  // namespace qiguan::junqi
