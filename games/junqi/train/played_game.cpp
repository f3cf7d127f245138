#include "games/junqi/train/played_game.h"

#include <fmt/format.h>

#include <cmath>
#include <cstddef>

#include "core/base/text.h"
#include "games/junqi/two/rules/notation.h"
#include "train/trainer.h"

namespace qiguan::junqi {
namespace {

constexpr float value_steps = 1000;

std::optional<float> read_value(std::string_view text) {
    const auto steps = parse_int(text);
    return steps ? std::optional(static_cast<float>(*steps) / value_steps) : std::nullopt;
}

// "a6-a7:120", with `?` for `:` if the move is random.
Result<PlayedGame::Ply> read_ply(std::string_view word) {
    const std::size_t mark = word.find_first_of(":?");
    const auto move = read_move(word.substr(0, mark));
    if (!move || mark == word.npos) return train::error("\"{}\" is not a ply.", word);
    return PlayedGame::Ply{*move, read_value(word.substr(mark + 1)), word[mark] == '?'};
}

}  // namespace

std::string line_of(const PlayedGame& game) {
    const Rules& rules = game.start.position.rules();
    std::string line = fmt::format("{:d}\t{}\t{}\t", rules.mine_goes, static_cast<int>(rules.flag_taker),
                                   text_of(game.start));
    for (const auto& ply : game.plies)
        line += fmt::format("{}{}{} ", text_of(ply.move), ply.is_random ? '?' : ':',
                            ply.value ? std::to_string(std::lround(*ply.value * value_steps)) : "");
    return line + fmt::format("\t{}\n", std::lround(game.result * value_steps));
}

Result<PlayedGame> read_played_game(Mode mode, std::string_view line) {
    const auto fields = split(line, '\t');
    const auto result = fields.size() == 5 ? read_value(fields[4]) : std::nullopt;
    if (!result) return train::error("The line is cut short.");
    const Rules rules{.mode = mode,
                      .mine_goes = fields[0] == "1",
                      .flag_taker = static_cast<FlagTaker>(parse_int(fields[1]).value_or(0))};
    const auto start = read_diagram(fields[2], rules);
    if (!start) return start.failure();
    PlayedGame game{.start = *start, .result = *result};
    for (const std::string_view word : split_words(fields[3])) {
        const auto ply = read_ply(word);
        if (!ply) return ply.failure();
        game.plies.push_back(*ply);
    }
    return game;
}

}  // namespace qiguan::junqi
