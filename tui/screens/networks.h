// The page of Settings that downloads a stronger network, or goes back to the built-in one.
#pragma once

#include <string>
#include <vector>

#include "tui/screens/published_networks.h"
#include "tui/shell.h"

namespace qiguan::tui {

// `setting` holds the path of the network in use, or nothing for the built-in one.
void open_networks(Shell& shell, const GameKind& kind, std::string setting,
                   std::vector<PublishedNetwork> networks);

}  // namespace qiguan::tui
