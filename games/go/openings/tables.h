// The built-in opening statistics and book, which `make openings` makes. Each is unpacked at its first use.
#pragma once

#include "core/openings/book.h"

namespace qiguan::go {

MasterGames master_games();
extern const Book book;

}  // namespace qiguan::go
