// A layout in a file: QQ's binary .jql, or any text that holds one.
#pragma once

#include <string>
#include <string_view>

#include "core/game/game_kind.h"
#include "games/junqi/common/rules/layout.h"

namespace qiguan::junqi {

// Detects which of the two it is.
Result<Layout> read_layout_file(std::string_view bytes);
std::string jql_file(const Layout& layout);

// What the screens and the command line need to offer, keep, read and write layouts.
Layouts layout_support();

}  // namespace qiguan::junqi
