// The networks' inputs in open and flip mode, where both sides know the same.
#pragma once

#include "games/junqi/two/network/inputs.h"

namespace qiguan::junqi {

// The viewer is the side to move.
void add_open_inputs(Inputs& inputs, const Position& position, const Material& material);

}  // namespace qiguan::junqi
