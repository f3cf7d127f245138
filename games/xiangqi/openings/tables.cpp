#include "games/xiangqi/openings/tables.h"

#include "core/base/embed.h"
#include "search/gzip.h"

// Made by `make openings`; see docs/dev/openings.md.
QIGUAN_EMBED(xiangqi_statistics, "games/xiangqi/openings/statistics.gz");
QIGUAN_EMBED(xiangqi_book, "games/xiangqi/openings/book.gz");

namespace qiguan::xiangqi {

MasterGames master_games() {
    return {search::unpacked_once<xiangqi_statistics>,
            msg("Xiangqi games: Yu-Han Tseng and Bo-Nian Chen's dataset (CC BY 4.0).")};
}

const Book book{search::unpacked_once<xiangqi_book>};

}  // namespace qiguan::xiangqi
