#include <filesystem>
#include <string>

#include "games/go/train/game_corpus.h"
#include "games/go/train/samples.h"
#include "tests/games/go/support.h"
#include "tests/support/sandbox.h"

namespace qiguan::go::train {
namespace {

TEST_CASE("train: resuming a sample file drops a last sample that was cut short") {
    const testing::TemporaryFolder folder;
    const std::string whole = pack({.size = 5}, {}) + pack({.size = 19}, {});
    const std::string path = folder.write("samples", whole + pack({.size = 7}, {}).substr(0, 99));
    CHECK(must(resume_samples(path)) == 2);
    CHECK(std::filesystem::file_size(path) == whole.size());
    CHECK(must(resume_samples(folder / "new")) == 0);
    CHECK_THAT(refusal(resume_samples(folder.write("other", "text"))), Catch::Contains("damaged at byte 0"));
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
