// The trained files, apart from the engine so that new ones cost little to compile.
#include "core/base/embed.h"
#include "games/xiangqi/engine/neural/neural.h"

QIGUAN_EMBED(xiangqi_weights, "games/xiangqi/network/weights.gz");
QIGUAN_EMBED(xiangqi_book, "games/xiangqi/engine/neural/book.txt");

namespace qiguan::xiangqi {

std::string_view built_in_weights() {
    return xiangqi_weights();
}

std::string_view built_in_book() {
    return xiangqi_book();
}

}  // namespace qiguan::xiangqi
