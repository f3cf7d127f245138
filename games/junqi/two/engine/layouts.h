// The engine's own set-up: a layout that its network likes, and a different one each game.
#pragma once

#include "core/base/random.h"
#include "games/junqi/common/rules/layout.h"
#include "games/junqi/two/network/network.h"

namespace qiguan::junqi {

// A layout that is `temperature` points better is e times as likely.
Layout sample_layout(const Network& network, const Rules& rules, float temperature, Random& random);

}  // namespace qiguan::junqi
