// The record of a four-player game.
#pragma once

#include "core/game/record_format.h"

namespace qiguan::junqi::four {

RecordFormat text_record_format();

}  // namespace qiguan::junqi::four
