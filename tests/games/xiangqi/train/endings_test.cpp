#include "games/xiangqi/train/endings.h"

#include <array>
#include <string>

#include "games/xiangqi/rules/movegen.h"
#include "tests/games/xiangqi/playing.h"

namespace qiguan::xiangqi::train {
namespace {

TEST_CASE("a horse beats an advisor in as many plies as the table says, and not an elephant") {
    const EndingTable against_advisor("Na");
    Position position = must(read_fen("3ak4/9/9/9/9/4N4/9/9/9/3K5 w"));
    Random random(1);
    for (int plies = against_advisor.plies_to_mate(position).value(); plies > 0; --plies) {
        position.play(against_advisor.best_move(position, random));
        REQUIRE(against_advisor.plies_to_mate(position) == plies - 1);
    }
    CHECK((position.turn() == black && legal_moves(position).empty()));

    const EndingTable against_elephant("Nb");
    CHECK_FALSE(against_elephant.plies_to_mate(must(read_fen("2b2k3/9/9/9/9/9/9/4N4/9/4K4 w"))));
    CHECK(against_elephant.plies_to_mate(must(read_fen("5k3/9/9/9/9/9/9/4N4/9/4K4 w"))));
}

TEST_CASE("a soldier beats a bare general, unless it has reached the last rank") {
    const EndingTable table("P");
    CHECK(table.plies_to_mate(must(read_fen("4k4/9/9/4P4/9/9/9/9/9/3K5 w"))));
    CHECK_FALSE(table.plies_to_mate(must(read_fen("P8/4k4/9/9/9/9/9/9/9/3K5 w"))));
}

TEST_CASE("the games of the basic endings are legal, and only Red ever leads") {
    const EndingTeacher teacher(std::array{Ending{"Pa", "P Pa"}});
    Random random(2);
    int wins = 0;
    int with_guards = 0;
    for (int number = 0; number < 100; ++number) {
        const std::string line = write_game(teacher.play(random));
        const GameRecord game = must(read_game(testing::all_lines(line).front()));
        for (int sign = game.start.turn() == red ? 1 : -1; const ScoredMove& turn : game.moves) {
            REQUIRE(sign * turn.score >= 0);
            sign = -sign;
        }
        wins += game.red_points == 1 ? 1 : 0;
        with_guards += count(game.start.pieces(red)) > 2 ? 1 : 0;
    }
    CHECK((wins > 10 && wins < 90));
    CHECK(with_guards > 30);
}

}  // namespace
}  // namespace qiguan::xiangqi::train
