#include "games/go/openings/tables.h"

#include "core/base/embed.h"
#include "search/gzip.h"

// Made by `make openings`; see docs/dev/openings.md.
QIGUAN_EMBED(go_statistics, "games/go/openings/statistics.gz");
QIGUAN_EMBED(go_book, "games/go/openings/book.gz");

namespace qiguan::go {

MasterGames master_games() {
    return {search::unpacked_once<go_statistics>,
            msg("Professional games: Andries Brouwer's collection at CWI.")};
}

const Book book{search::unpacked_once<go_book>};

}  // namespace qiguan::go
