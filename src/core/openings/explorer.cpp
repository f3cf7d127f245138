#include "core/openings/explorer.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "core/openings/opening_table.h"

namespace qiguan {

void Tally::add(Winner winner) {
    *this += {1, winner == Winner::first, winner == Winner::draw, winner == Winner::second};
}

Tally& Tally::operator+=(const Tally& more) {
    games += more.games;
    first_wins += more.first_wins;
    draws += more.draws;
    second_wins += more.second_wins;
    return *this;
}

std::vector<ExplorerRow> explorer_rows(const Game& game, std::span<const CountedMove> counted) {
    const auto key = game.key();
    if (!key || counted.empty()) return {};
    const Seat seat = next_to_act(game.status());
    std::map<MoveCode, ExplorerRow> by_lowest_image;
    for (Choice& choice : game.choices(seat)) {
        const MoveCode move = game.move_code(seat, choice.action, key->first_symmetry());
        if (move == no_move) continue;
        MoveCode lowest = move;
        for (int symmetry = key->first_symmetry() + 1; key->symmetries >> symmetry != 0; ++symmetry)
            if (key->symmetries >> symmetry & 1)
                lowest = std::min(lowest, game.move_code(seat, choice.action, symmetry));
        const auto found = std::ranges::find(counted, move, &CountedMove::move);
        const Tally tally = found == counted.end() ? Tally() : found->tally;
        ExplorerRow& row = by_lowest_image[lowest];
        row.variants.push_back({std::move(choice.action), move, tally.games});
        row.tally += tally;
    }
    std::vector<ExplorerRow> rows;
    for (auto& [lowest, row] : by_lowest_image) {
        std::ranges::stable_sort(row.variants, std::greater(), &ExplorerRow::Variant::games);
        if (row.tally.games > 0) rows.push_back(std::move(row));
    }
    std::ranges::stable_sort(rows, std::greater(), [](const ExplorerRow& row) { return row.tally.games; });
    return rows;
}

std::vector<ExplorerRow> master_moves(const GameKind& kind, const Game& game) {
    const auto key = game.key();
    if (!key || !kind.master_games) return {};
    return explorer_rows(game, find_in_table(kind.master_games->statistics(), key->hash).moves);
}

}  // namespace qiguan
