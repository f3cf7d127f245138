// From the command line's flags to a link.
#pragma once

#include "app/arguments.h"
#include "tui/link/connect_common.h"

namespace qiguan::app {

// Whether any flag names a link.
bool names_link(const Arguments& arguments);
// Bluetooth, unless the flags say otherwise. A refusal is wrong usage.
Result<net::Address> address_from(const Arguments& arguments);
tui::LinkOptions link_options_from(const Arguments& arguments, const Settings& settings);

}  // namespace qiguan::app
