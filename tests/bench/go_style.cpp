// Tells how much a Go level's opening looks like people's. It takes the first moves of a collection's games,
// and compares the replies that were played with those that the level would play:
//     build/bench/go_style FILE GAMES ENGINE LEVEL...
#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "core/storage/record_file.h"
#include "games/go/game.h"
#include "games/go/go.h"
#include "games/go/rules/notation.h"

namespace qiguan::go {
namespace {

constexpr std::size_t moves_watched = 20;

struct Sample {
    std::unique_ptr<Game> game;
    std::string reply;
};

const Board& board_of(const Game& game) {
    return dynamic_cast<const GoGame&>(game).state().board();
}

// The positions in which the last stone stands alone.
std::vector<Sample> samples_of(const RecordFile& file, std::size_t games) {
    std::vector<Sample> samples;
    for (std::size_t index = 0; index < std::min(file.size(), games); ++index) {
        const auto record = file.read(index);
        const auto game = record ? new_game(kind(), record->setup) : record.failure();
        if (!game) continue;
        const std::vector<MoveTree::Id> line = record->tree.path_to(record->tree.line_end());
        for (const MoveTree::Id id : std::span(line).first(std::min(line.size(), moves_watched))) {
            const Board& board = board_of(**game);
            const auto is_taken = [&](int step) {
                return is_stone(board.at(Vertex(board.last_move() + step)));
            };
            if (is_point(board.last_move()) && std::ranges::none_of(ring, is_taken))
                samples.push_back({(*game)->clone(), record->tree[id].action});
            if (!referee_apply(**game, record->tree[id].seat, record->tree[id].action)) break;
        }
    }
    return samples;
}

void print_style(std::string_view who, std::span<const Sample> samples) {
    double attachments = 0;
    double low_moves = 0;
    for (const auto& [game, reply] : samples) {
        const Board& board = board_of(*game);
        const auto point = read_point(reply, board.size());
        if (!point) continue;
        attachments += static_cast<double>(std::ranges::count(neighbours(*point), board.last_move()));
        low_moves += board.line_of(*point) <= 2 ? 1 : 0;
    }
    const double percent = 100.0 / static_cast<double>(samples.size());
    fmt::print(
        "{}: of {} replies to a lone stone, {:.0f}% attach to it, and {:.0f}% are on the first two lines.\n",
        who, samples.size(), percent * attachments, percent * low_moves);
}

Result<void> compare_styles(const std::string& path, int games, Engine& engine, std::span<char*> levels) {
    const auto file = open_record_file({&kind()}, path);
    if (!file) return file.failure();
    std::vector<Sample> samples = samples_of(*file, games);
    print_style("The players", samples);
    for (const char* level : levels) {
        Random random(1);
        for (auto& [game, reply] : samples) {
            const auto answer =
                engine.think(*game, next_to_act(game->status()),
                             {.level = parse_int(level).value_or(1), .seed = random.next()}, {}, {});
            if (!answer) return answer.failure();
            reply = answer->lines.front().actions.front();
        }
        print_style(fmt::format("Level {}", level), samples);
    }
    return {};
}

}  // namespace
}  // namespace qiguan::go

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    using namespace qiguan;
    const auto& engines = go::kind().engines;
    const auto engine = std::ranges::find(engines, count > 4 ? words[3] : "", &EngineKind::id);
    if (engine == engines.end() || !parse_int(words[2])) {
        fmt::print(stderr, "Usage: go_style FILE GAMES ENGINE LEVEL...\n");
        return 2;
    }
    const auto done = go::compare_styles(words[1], *parse_int(words[2]), *engine->create({}),
                                         std::span(words + 4, count - 4));
    if (!done) fmt::print(stderr, "{}\n", done.error().english());
    return done ? 0 : 1;
}
