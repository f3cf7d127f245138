#include "games/xiangqi/engine/neural/book.h"

#include "core/base/embed.h"
#include "core/base/text.h"
#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/move_writer.h"
#include "games/xiangqi/rules/movegen.h"

QIGUAN_EMBED(xiangqi_book, "games/xiangqi/engine/neural/book.txt");

namespace qiguan::xiangqi {

std::string_view built_in_book() {
    return xiangqi_book();
}

Book::Book(std::string_view lines) {
    const Position start = *read_fen(start_fen);
    for (const std::string_view line : Lines(lines))
        for (const bool in_mirror : {false, true}) {
            Position position = start;
            for (const std::string_view word : split_words(line)) {
                Move move = read_iccs(word).value_or(Move{});
                if (in_mirror) move = mirrored(move);
                if (!move || !is_legal(position, move)) break;
                moves_[position.key()].push_back(move);
                position.play(move);
            }
        }
}

Move Book::pick(const Position& position, Random& random) const {
    const auto found = moves_.find(position.key());
    return found == moves_.end() ? Move{} : random.pick(found->second);
}

}  // namespace qiguan::xiangqi
