// Counts the mates of a table that the Xiangqi engine finds in a second each, or that a level does:
//     build/bench/xiangqi_mates FILE [LEVEL]
// A row is a FEN, a tab, and a number of moves in which the side to move is known to mate, if one is known.
// A mate counts only if the engine announces it and the rules find mate at the end of its line.
#include <fmt/format.h>

#include <cstdio>
#include <ctime>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/text.h"
#include "core/game/color.h"
#include "core/os/files.h"
#include "games/xiangqi/xiangqi.h"

namespace qiguan {
namespace {

bool delivers_mate(Game& game, Engine& engine, const SearchLimits& limits) {
    const Seat attacker = game.status().turn;
    for (Status status = game.status(); !status.outcome; status = game.status()) {
        const auto analysis = engine.think(game, status.turn, limits, {}, {});
        if (!analysis) return false;
        const PrincipalVariation& best = analysis->lines.front();
        if (status.turn == attacker && best.score.mate.value_or(0) <= 0) return false;
        for (const std::string& move : best.actions)
            if (!referee_apply(game, game.status().turn, move)) return false;
    }
    const Outcome outcome = *game.status().outcome;
    return outcome.winner == team_of(color_of(attacker)) && outcome.reason.ends_with("mate");
}

Result<void> count_mates(const std::string& path, const SearchLimits& limits) {
    const auto table = read_file(path);
    if (!table) return table.failure();
    const auto engine = xiangqi::kind().engines.front().create({});
    int tried = 0;
    int found = 0;
    for (const std::string_view row : Lines(*table)) {
        const auto fields = split(row, '\t');
        if (fields.size() < 2 || !parse_int(fields[1])) continue;
        ++tried;
        const auto game = new_game(xiangqi::kind(), {.position = std::string(fields[0])});
        if (game && delivers_mate(**game, *engine, limits))
            ++found;
        else
            fmt::print("missed: mate in {}, {} {}\n", fields[1], fields[0], game.error().english());
    }
    fmt::print("found {} of {} mates, in {:.0f} s of CPU\n", found, tried,
               static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
    return {};
}

}  // namespace
}  // namespace qiguan

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    using namespace qiguan;
    const auto level = count == 3 ? parse_int(words[2]) : std::nullopt;
    if (count != (level ? 3 : 2)) {
        fmt::print(stderr, "usage: xiangqi_mates FILE [LEVEL]\n");
        return 2;
    }
    const auto counted =
        count_mates(words[1], level ? SearchLimits{.level = level}
                                    : SearchLimits{.move_time = Milliseconds(1000), .cpu_time = true});
    if (!counted) fmt::print(stderr, "xiangqi_mates: {}\n", counted.error().english());
    return counted ? 0 : 1;
}
