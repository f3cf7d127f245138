#include "games/go/train/positions.h"

#include <cstddef>
#include <cstring>
#include <string>
#include <vector>

#include "games/go/train/game_corpus.h"
#include "tests/games/go/support.h"

namespace qiguan::go::train {
namespace {

TEST_CASE("train: a chunk holds positions of one size, and is written only when it is full") {
    Features small{.size = 5};
    small.globals.front() = 0.5F;
    small.cells[24] = 77;
    Chunker chunker;
    CHECK(chunker.add(std::vector(Chunker::positions_per_chunk - 1, small)).empty());
    CHECK(chunker.add({Features{.size = 9}}).empty());

    const std::string chunk = chunker.add({small, small});
    constexpr std::size_t position_bytes = sizeof small.globals + 25 * sizeof(Planes);
    REQUIRE(chunk.size() == 1 + Chunker::positions_per_chunk * position_bytes);
    Features last{.size = chunk.front()};
    std::memcpy(last.globals.data(), &chunk[chunk.size() - position_bytes], sizeof last.globals);
    std::memcpy(last.cells.data(), &chunk[chunk.size() - 25 * sizeof(Planes)], 25 * sizeof(Planes));
    CHECK((last.size == 5 && last.globals == small.globals && last.cells == small.cells));

    CHECK(chunker.add(std::vector(Chunker::positions_per_chunk - 1, small)) == chunk);
}

TEST_CASE("train: an excluded game gives no position, whatever its record says of it") {
    Random random(3);
    const std::string game = "(;SZ[9]PB[One];B[aa];W[bb];B[cc];W[dd])";
    const GameCorpus with_another(game, "(;SZ[9];B[aa];W[bb];B[cc];W[ee])");
    CHECK(with_another.position(random, 0.5).value().board().last_move() == vertex_at(1, 1));
    CHECK_FALSE(GameCorpus(game, "(;SZ[9]PB[Another];B[aa];W[bb];B[cc];W[dd])").position(random, 0.5));
}

}  // namespace
}  // namespace qiguan::go::train
