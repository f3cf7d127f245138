// Junqi's own record: PGN's syntax, with the options as tags and the two layouts before the first move.
#pragma once

#include "core/game/record_format.h"

namespace qiguan::junqi {

RecordFormat text_record_format();

}  // namespace qiguan::junqi
