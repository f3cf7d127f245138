#include "games/othello/openings/tables.h"

#include "core/base/embed.h"
#include "search/gzip.h"

// Made by `make openings`; see docs/dev/openings.md.
QIGUAN_EMBED(othello_statistics, "games/othello/openings/statistics.gz");
QIGUAN_EMBED(othello_book, "games/othello/openings/book.gz");

namespace qiguan::othello {

MasterGames master_games() {
    return {search::unpacked_once<othello_statistics>,
            msg("Tournament games: the WTHOR base of the French Othello Federation.")};
}

// WTHOR turns every game so that it starts with f5.
const Book book{search::unpacked_once<othello_book>, Book::Orientation::any};

}  // namespace qiguan::othello
