// Plays a level of the default Xiangqi engine against perfect defence in the basic endings:
//     build/bench/xiangqi_endings [LEVEL [POSITIONS]]
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "games/xiangqi/game.h"
#include "games/xiangqi/rules/move_writer.h"
#include "games/xiangqi/train/endings.h"
#include "games/xiangqi/xiangqi.h"

namespace qiguan::xiangqi::train {
namespace {

constexpr int usual_positions = 20;
constexpr int positions_counted = 2000;

Analysis think(const XiangqiGame& game, int level) {
    return *kind().engines.front().create({})->think(game, Seat::first, {.level = level}, {}, {});
}

bool wins(const Position& start, const EndingTable& table, int level, Random& random) {
    XiangqiGame game(start);
    while (!game.status().outcome) {
        const Seat seat = game.status().turn;
        (void)game.apply(seat, seat == Seat::first
                                   ? think(game, level).lines.front().actions.front()
                                   : write_iccs(table.best_move(game.history().position(), random)));
    }
    const auto winner = game.status().outcome->winner;
    return winner && color_of(*winner) == red;
}

// Red is to move in every position.
void measure(std::string_view material, const EndingTable& table, int level, int wanted) {
    Random random(1);
    std::vector<Position> won;
    std::vector<Position> drawn;
    while (won.size() + drawn.size() < positions_counted)
        if (const Position position = EndingTable::random_position(material, random); position.turn() == red)
            (table.plies_to_mate(position) ? won : drawn).push_back(position);
    fmt::print("{:<6} {:5.1f}% won.", material, 100.0 * static_cast<double>(won.size()) / positions_counted);

    for (auto* positions : {&won, &drawn})
        positions->resize(std::min<std::size_t>(positions->size(), wanted));
    const auto converted =
        std::ranges::count_if(won, [&](const Position& start) { return wins(start, table, level, random); });
    const auto known = std::ranges::count_if(drawn, [&](const Position& start) {
        return think(XiangqiGame(start), level).lines.front().score.lead < 1;
    });
    fmt::print(" It wins {} of {} wins, and scores {} of {} draws below 1\n", converted, won.size(), known,
               drawn.size());
    std::fflush(stdout);
}

}  // namespace
}  // namespace qiguan::xiangqi::train

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    using namespace qiguan;
    using namespace qiguan::xiangqi::train;
    const auto level = count > 1 ? parse_int(words[1]) : highest_level;
    const auto positions = count > 2 ? parse_int(words[2]) : usual_positions;
    if (count > 3 || !level || !positions || *positions < 1) {
        fmt::print(stderr, "usage: xiangqi_endings [LEVEL [POSITIONS]]\n");
        return 2;
    }
    for (const Ending& ending : basic_endings) {
        const EndingTable table(ending.table);
        for (const std::string_view material : split_words(ending.starts))
            measure(material, table, *level, *positions);
    }
}
