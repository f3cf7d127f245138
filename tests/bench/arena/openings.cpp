#include "tests/bench/arena/openings.h"

#include <algorithm>

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/os/files.h"
#include "tests/bench/arena/trouble.h"

namespace qiguan::arena {
namespace {

std::vector<std::string> moves_in(const GameKind& kind, std::string line) {
    if (kind.split_moves) return kind.split_moves(line);
    std::ranges::replace(line, ',', ' ');
    const auto words = split_words(line);
    return {words.begin(), words.end()};
}

Result<Opening> read_opening(const Plan& plan, const std::string& line) {
    if (new_game(*plan.kind, {plan.setup.options, line})) return Opening{.position = line};
    const Opening opening{plan.setup.position, moves_in(*plan.kind, line)};
    const auto game = *new_game(*plan.kind, plan.setup);
    for (const std::string& move : opening.moves)
        if (const auto played = referee_play(*game, next_to_act(game->status()), move); !played)
            return played.failure();
    return opening;
}

}  // namespace

Result<std::vector<Opening>> read_openings(const Plan& plan) {
    if (plan.openings_path.empty()) return std::vector<Opening>{{.position = plan.setup.position}};
    const auto bytes = read_file(plan.openings_path);
    if (!bytes) return bytes.failure();
    const std::string text = decode_text(*bytes);

    std::vector<Opening> openings;
    int number = 0;
    for (const std::string_view line : Lines(text)) {
        ++number;
        const std::string first_column(trim(line.substr(0, line.find('\t'))));
        if (first_column.empty() || first_column.starts_with('#')) continue;
        auto opening = read_opening(plan, first_column);
        if (opening)
            openings.push_back(*std::move(opening));
        else if (number > 1)
            return trouble("{}, line {}: {}", plan.openings_path, number, opening.error().english());
    }
    if (openings.empty()) return trouble("{} has no openings.", plan.openings_path);
    Random(plan.seed).shuffle(openings);
    return openings;
}

}  // namespace qiguan::arena
