#include "games/xiangqi/train/game_record.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <optional>

#include "core/base/text.h"
#include "games/xiangqi/engine/score.h"
#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/move_writer.h"
#include "games/xiangqi/rules/movegen.h"
#include "train/trainer.h"

namespace qiguan::xiangqi::train {

std::string write_game(const GameRecord& game) {
    std::string line = write_fen(game.start) + "\t";
    for (const ScoredMove& turn : game.moves)
        line += fmt::format("{}{}{} ", write_iccs(turn.move), turn.is_random ? '?' : ':', turn.score);
    return line + fmt::format("\t{}\n", static_cast<int>(2 * game.red_points));
}

Result<GameRecord> read_game(std::string_view line) {
    const auto fields = split(line, '\t');
    const auto half_points = fields.size() == 3 ? parse_int(fields[2]) : std::nullopt;
    if (!half_points || *half_points < 0 || *half_points > 2) return qiguan::train::error("it has no result");
    auto position = read_fen(fields[0]);
    if (!position) return position.failure();

    constexpr std::size_t move_length = 4;
    GameRecord game{*position, {}, *half_points / 2.0};
    for (const std::string_view word : split_words(fields[1])) {
        const auto move = read_iccs(word.substr(0, move_length));
        const auto score = parse_int(word.substr(std::min(word.size(), move_length + 1)));
        if (!move || !score || *score < -mate_score || *score > mate_score || !is_legal(*position, *move))
            return qiguan::train::error("turn {} is not a legal move and a score", game.moves.size() + 1);
        game.moves.push_back({*move, *score, word[move_length] == '?'});
        position->play(*move);
    }
    return game;
}

}  // namespace qiguan::xiangqi::train
