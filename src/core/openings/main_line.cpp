#include "core/openings/main_line.h"

#include <algorithm>
#include <utility>

namespace qiguan {

Result<MainLine> replay_main_line(const GameKind& kind, const Record& record, int most_moves) {
    auto started = new_game(kind, record.setup);
    if (!started) return started.failure();
    MainLine line{.end = *std::move(started)};
    Game& game = *line.end;
    for (MoveTree::Id id = record.tree[MoveTree::root].first_child;
         id != MoveTree::none && line.moves < most_moves; id = record.tree[id].first_child) {
        const MoveTree::Node& node = record.tree[id];
        if (node.action.empty()) continue;
        if (const auto key = game.key())
            line.positions.push_back(
                {key->hash, game.move_code(node.seat, node.action, key->first_symmetry())});
        const auto played = referee_apply(game, node.seat, node.action);
        if (!played) return Failure{bad_move(line.moves + 1, node.action, played.error())};
        line.moves += played->is_move ? 1 : 0;
    }
    if (const auto key = game.key()) line.positions.push_back({key->hash});
    std::ranges::sort(line.positions);
    line.positions.erase(std::ranges::unique(line.positions).begin(), line.positions.end());
    return line;
}

Winner recorded_winner(const GameKind& kind, const Record& record) {
    if (record.outcome) return winner_of(*record.outcome);
    if (kind.stated_winner) return kind.stated_winner(record);
    return record.result == "1-0"       ? Winner::first
           : record.result == "0-1"     ? Winner::second
           : record.result == "1/2-1/2" ? Winner::draw
                                        : Winner::unknown;
}

Winner winner_of(const Outcome& outcome) {
    return !outcome.winner ? Winner::draw : outcome.winner == Team::first ? Winner::first : Winner::second;
}

}  // namespace qiguan
