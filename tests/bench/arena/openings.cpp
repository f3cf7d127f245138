#include "tests/bench/arena/openings.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/os/files.h"
#include "tests/bench/arena/failure.h"

namespace qiguan::arena {
namespace {

std::vector<std::string> moves_in(const GameKind& kind, std::string line) {
    if (kind.split_moves) return kind.split_moves(line);
    std::ranges::replace(line, ',', ' ');
    const auto words = split_words(line);
    return {words.begin(), words.end()};
}

Result<Opening> read_opening(const ArenaConfig& config, const std::string& line) {
    if (new_game(*config.kind, {config.setup.options, line})) return Opening{.position = line};
    Opening opening{config.setup.position, moves_in(*config.kind, line)};
    const auto game = *new_game(*config.kind, config.setup);
    for (const std::string& move : opening.moves)
        if (const auto played = referee_play(*game, next_to_act(game->status()), move); !played)
            return played.failure();
    return opening;
}

}  // namespace

Result<std::vector<Opening>> read_openings(const ArenaConfig& config) {
    if (config.openings_path.empty()) return std::vector<Opening>{{.position = config.setup.position}};
    const auto bytes = read_file(config.openings_path);
    if (!bytes) return bytes.failure();
    const std::string text = decode_text(*bytes);

    std::vector<Opening> openings;
    int number = 0;
    for (const std::string_view line : Lines(text)) {
        ++number;
        const std::string first_column(trim(line.substr(0, line.find('\t'))));
        if (first_column.empty() || first_column.starts_with('#')) continue;
        auto opening = read_opening(config, first_column);
        if (opening)
            openings.push_back(*std::move(opening));
        else if (number > 1)
            return failure_of("{}, line {}: {}", config.openings_path, number, opening.error().english());
    }
    if (openings.empty()) return failure_of("{} has no openings.", config.openings_path);
    Random(config.seed).shuffle(openings);
    return openings;
}

}  // namespace qiguan::arena
