#include "games/xiangqi/train/games.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "games/xiangqi/engine/score.h"
#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/move_writer.h"
#include "games/xiangqi/rules/movegen.h"

namespace qiguan::xiangqi::train {

std::string write_playout(const Playout& playout) {
    std::string line = write_fen(playout.start) + "\t";
    for (const Turn& turn : playout.turns)
        line += fmt::format("{}{}{} ", write_iccs(turn.move), turn.strays ? '?' : ':', turn.score);
    return line + fmt::format("\t{}\n", static_cast<int>(2 * playout.red_points));
}

Result<Playout> read_playout(std::string_view line) {
    const auto fields = split(line, '\t');
    const auto half_points = fields.size() == 3 ? parse_int(fields[2]) : std::nullopt;
    if (!half_points || *half_points < 0 || *half_points > 2)
        return Failure{Message::verbatim("it has no result")};
    auto position = read_fen(fields[0]);
    if (!position) return position.failure();

    constexpr std::size_t move_length = 4;
    Playout playout{*position, {}, *half_points / 2.0};
    for (const std::string_view word : split_words(fields[1])) {
        const auto move = read_iccs(word.substr(0, move_length));
        const auto score = word.size() > move_length ? parse_int(word.substr(move_length + 1)) : std::nullopt;
        if (!move || !score || *score < -mate_score || *score > mate_score || !is_legal(*position, *move))
            return Failure{Message::verbatim(
                fmt::format("turn {} is not a legal move and a score", playout.turns.size() + 1))};
        playout.turns.push_back({*move, *score, word[move_length] == '?'});
        position->play(*move);
    }
    return playout;
}

}  // namespace qiguan::xiangqi::train
