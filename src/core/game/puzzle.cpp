#include "core/game/puzzle.h"

#include <fmt/format.h>

#include <memory>
#include <optional>

#include "core/base/text.h"

namespace qiguan {

std::string puzzle_id(const Game& start) {
    constexpr int dropped_bits = 24;
    return fmt::format("{:010x}", start.key().value_or(PositionKey{}).hash >> dropped_bits);
}

std::string puzzle_row(const Puzzle& puzzle) {
    return join({puzzle.id, std::to_string(puzzle.rating), join(puzzle.themes, ","), puzzle.setup.position,
                 join(puzzle.solution, " "), puzzle.goal, one_line(trim(puzzle.source))},
                "\t");
}

Result<Puzzle> read_puzzle_row(std::string_view row) {
    constexpr std::size_t columns = 7;
    const std::vector<std::string_view> fields = split(row, '\t');
    const auto rating = fields.size() == columns ? parse_int(fields[1]) : std::nullopt;
    if (!rating || trim(fields[4]).empty()) return fail("This is no puzzle: {0}", excerpt(row));
    const std::vector<std::string_view> themes = split(fields[2], ',');
    const std::vector<std::string_view> moves = split_words(fields[4]);
    return Puzzle{.id = std::string(fields[0]),
                  .rating = *rating,
                  .themes = {themes.begin(), themes.end()},
                  .setup = {.position = std::string(fields[3])},
                  .solution = {moves.begin(), moves.end()},
                  .goal = std::string(fields[5]),
                  .source = std::string(fields[6])};
}

std::vector<std::string> solver_line(const Game& start, std::span<const std::string> line,
                                     std::size_t moves) {
    const Seat solver = start.status().turn;
    const std::unique_ptr<Game> game = start.clone();
    std::size_t length = 0;
    for (std::size_t ply = 0; ply < line.size() && moves > 0; ++ply) {
        const Status status = game->status();
        if (status.phase != Phase::play || !referee_play(*game, status.turn, line[ply])) break;
        if (status.turn != solver) continue;
        length = ply + 1;
        --moves;
    }
    return {line.begin(), line.begin() + static_cast<std::ptrdiff_t>(length)};
}

}  // namespace qiguan
