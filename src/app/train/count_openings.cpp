#include "app/train/count_openings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "core/openings/main_line.h"
#include "core/openings/opening_table.h"
#include "core/storage/record_file.h"

namespace qiguan::app {
namespace {

constexpr int counted_plies = 40;
// A position that only one game reached is no part of opening theory, and most are such.
constexpr std::ptrdiff_t fewest_games_counted = 2;

using MoveAndWinner = std::pair<KeyedMove, Winner>;

std::map<std::uint64_t, TablePosition> tally_positions(std::vector<MoveAndWinner> played) {
    std::ranges::sort(played);
    std::map<std::uint64_t, TablePosition> positions;
    for (auto first = played.begin(), last = first; first != played.end(); first = last) {
        const std::uint64_t hash = first->first.hash;
        last = std::find_if(first, played.end(),
                            [hash](const MoveAndWinner& one) { return one.first.hash != hash; });
        if (last - first < fewest_games_counted) continue;
        std::vector<CountedMove>& moves = positions[hash].moves;
        for (const auto& [keyed, winner] : std::span(first, last)) {
            if (moves.empty() || moves.back().move != keyed.move) moves.push_back({keyed.move});
            moves.back().tally.add(winner);
        }
    }
    return positions;
}

}  // namespace

Result<std::string> count_openings(const GameKind& kind, std::span<const std::string> paths) {
    std::vector<MoveAndWinner> played;
    std::size_t games = 0;
    std::size_t left_out = 0;
    for (const std::string& path : paths) {
        const auto file = open_record_file({&kind}, path);
        if (!file) return file.failure();
        for (std::size_t index = 0; index < file->size(); ++index) {
            const auto record = file->read(index);
            const auto line = record ? replay_main_line(kind, *record, counted_plies) : record.failure();
            const Winner winner = line ? recorded_winner(kind, *record) : Winner::unknown;
            ++(winner == Winner::unknown ? left_out : games);
            if (winner == Winner::unknown) continue;
            for (const KeyedMove& keyed : line->positions)
                if (keyed.move != no_move) played.emplace_back(keyed, winner);
        }
    }
    const auto positions = tally_positions(std::move(played));
    fmt::print("{}: {} games, {} positions; {} games are unreadable or have no result\n", kind.id, games,
               positions.size(), left_out);
    return write_table(positions);
}

}  // namespace qiguan::app
