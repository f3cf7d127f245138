// Plays an Othello level against a model of a careless beginner, to show how gentle it is:
//     build/bench/othello_beginner LEVEL GAMES
// The beginner never looks ahead. It likes to turn many discs, and takes a corner when it notices one.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/random.h"
#include "core/base/text.h"
#include "games/othello/game.h"
#include "games/othello/othello.h"
#include "games/othello/rules/notation.h"

namespace qiguan::othello {
namespace {

constexpr double corner_overlooked = 0.2;
constexpr double whim_in_discs = 3;

Square beginners_square(const Board& board, Random& random) {
    const bool takes_corner = (board.moves() & corners) && random.fraction() >= corner_overlooked;
    std::pair best{0.0, Square::none};
    for (const Square square : Each{takes_corner ? board.moves() & corners : board.moves()})
        best = std::max(best, {count(board.flips(square)) + whim_in_discs * random.fraction(), square});
    return best.second;
}

// The level's points.
Result<double> play_beginner(int level, Seat seat, Random& random) {
    const auto engine = kind().engines.front().create({});
    Position position;
    while (!position.is_over()) {
        if (position.must_pass()) position.pass();
        if (position.turn != color_of(seat)) {
            position.play(beginners_square(position.board, random));
            continue;
        }
        const auto analysis =
            engine->think(OthelloGame(position), seat, {.level = level, .seed = random.next()}, {}, {});
        if (!analysis) return analysis.failure();
        position.play(*parse_square(analysis->lines.front().actions.front()));
    }
    const auto winner = outcome_of(position).winner;
    return !winner ? 0.5 : *winner == team_of(color_of(seat)) ? 1.0 : 0.0;
}

}  // namespace
}  // namespace qiguan::othello

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    using namespace qiguan;
    const int level = count == 3 ? parse_int(words[1]).value_or(0) : 0;
    const int games = count == 3 ? parse_int(words[2]).value_or(0) : 0;
    if (level < lowest_level || level > highest_level || games < 1) {
        fmt::print(stderr, "Usage: othello_beginner LEVEL GAMES\n");
        return 2;
    }
    Random random(1);
    double points = 0;
    for (int game = 0; game < games; ++game) {
        const auto won = othello::play_beginner(level, game % 2 == 0 ? Seat::first : Seat::second, random);
        if (!won) {
            fmt::print(stderr, "{}\n", won.error().english());
            return 1;
        }
        points += *won;
    }
    const double share = points / games;
    fmt::print("Level {} scores {:.1f}% +/- {:.1f}% of {} games.\n", level, 100 * share,
               196 * std::sqrt(share * (1 - share) / games), games);
}
