// The mode and the house rules, as the menus, the command line and the saves know them.
#pragma once

#include <vector>

#include "core/base/options.h"
#include "games/junqi/common/rules/army.h"

namespace qiguan::junqi {

inline constexpr int shortest_quiet_limit = 2;
inline constexpr int longest_quiet_limit = 200;

std::vector<Option> rule_options();

// A missing option has its default.
Rules rules_of(const Options& options);
Message name_of(Mode mode);

}  // namespace qiguan::junqi
