#include "tests/bench/arena/results.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstddef>
#include <fstream>
#include <optional>
#include <string_view>

#include "core/base/text.h"
#include "core/os/files.h"
#include "tests/bench/arena/failure.h"

namespace qiguan::arena {
namespace {

constexpr std::string_view columns =
    "game\tpoints\treason\tcpu_1\twall_1\tthoughts_1\tcpu_2\twall_2\tthoughts_2\tdeal\tposition\tmoves";

std::optional<GameResult> parse_result(std::string_view line, int index) {
    const auto fields = split(line, '\t');
    if (fields.size() != split(columns, '\t').size() || parse_int(fields[0]) != index + 1)
        return std::nullopt;
    const auto points = parse_decimal(fields[1]);
    if (points != 0 && points != 0.5 && points != 1) return std::nullopt;
    GameResult game{.points = *points, .reason = std::string(fields[2])};
    for (std::size_t side = 0; side < game.usage.size(); ++side) {
        const auto cpu = parse_decimal(fields[3 + 3 * side]);
        const auto wall = parse_decimal(fields[4 + 3 * side]);
        const auto searches = parse_int(fields[5 + 3 * side]);
        if (!cpu || !wall || !searches) return std::nullopt;
        game.usage[side] = {Seconds(*cpu), Seconds(*wall), *searches};
    }
    return game;
}

}  // namespace

Result<std::vector<GameResult>> resume_results(const ArenaConfig& config) {
    std::vector<GameResult> games;
    const std::string& path = config.results_path;
    if (path.empty()) return games;
    const std::string heading = fmt::format("# arena {}\n{}\n", config.signature, columns);
    auto text = access(path.c_str(), F_OK) == 0 ? read_file(path) : "";
    if (!text) return text.failure();
    if (text->empty()) *text = heading;
    if (!text->starts_with(heading))
        return failure_of("{} holds another match: {}", path, printable(text->substr(0, text->find('\n'))));

    text->resize(text->rfind('\n') + 1);
    for (const std::string_view line : Lines(std::string_view(*text).substr(heading.size()))) {
        const auto game = parse_result(line, static_cast<int>(games.size()));
        if (!game) return failure_of("{}: the line of game {} is damaged.", path, games.size() + 1);
        games.push_back(*game);
    }
    if (const auto written = write_file(path, *text); !written) return written.failure();
    return games;
}

Result<void> append_result(const ArenaConfig& config, int index, const GameResult& game) {
    if (config.results_path.empty()) return {};
    std::string line = fmt::format("{}\t{:g}\t{}", index + 1, game.points, game.reason);
    for (const Usage& usage : game.usage)
        line += fmt::format("\t{:.4f}\t{:.4f}\t{}", usage.cpu.count(), usage.wall.count(), usage.searches);
    line += fmt::format("\t{}\t{}\t{}\n", game.setup.deal, printable(game.setup.position),
                        printable(join(game.actions, ",")));
    std::ofstream file(config.results_path, std::ios::app);
    if (!(file << line << std::flush)) return failure_of("Cannot write to {}.", config.results_path);
    return {};
}

}  // namespace qiguan::arena
