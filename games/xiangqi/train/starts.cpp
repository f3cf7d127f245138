#include "games/xiangqi/train/starts.h"

#include <algorithm>
#include <iterator>

#include "games/xiangqi/engine/material.h"
#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/history.h"
#include "games/xiangqi/rules/move_writer.h"
#include "games/xiangqi/rules/movegen.h"
#include "games/xiangqi/xiangqi.h"
#include "train/records.h"

namespace qiguan::xiangqi::train {
namespace {

constexpr double master_share = 0.75;
constexpr int most_master_plies = 60;
constexpr int most_plies_off_record = 2;

constexpr double removal_share = 0.6;  // of the others, to cover handicap games and endings
constexpr int fewest_random_plies = 2;
constexpr int most_random_plies = 8;

// Removes pieces, mostly the same from both sides, so that most such games are still balanced.
Position with_pieces_removed(const Position& full, Random& random) {
    const double loss = 0.15 + 0.55 * random.fraction();
    Position position;
    for (const Square square : Squares(full.pieces(red))) {
        const Role role = full.at(square).role;
        const bool goes = random.fraction() < loss;
        for (const Color side : both_colors)
            if (role == general || goes == (random.fraction() < 0.08))
                position.put(square_at(file_of(square), rank_for(side, square)), {role, side});
    }
    return position;
}

// The moves lose no material at once, if there is a choice, so that the game stays in doubt.
void play_at_random(History& history, int plies, Random& random) {
    for (; plies > 0 && !history.outcome(); --plies) {
        const MoveList legal = legal_moves(history.position());
        MoveList safe;
        for (const Move move : legal) safe.add_if(move, static_exchange(history.position(), move) >= 0);
        history.play(random.pick(safe.empty() ? legal : safe));
    }
}

}  // namespace

Result<void> Starts::add_games(const std::string& path) {
    return qiguan::train::visit_records(kind(), path, [&](const Record& record) {
        if (!record.setup.position.empty() && record.setup.position != start_fen) return true;
        std::vector<Move>& moves = games_.emplace_back();
        for (const std::string& action : qiguan::train::main_line_actions(record))
            if (const auto move = read_iccs(action)) moves.push_back(*move);
        return true;
    });
}

Position Starts::draw(Random& random) const {
    static const Position full = *read_fen(start_fen);
    for (;;) {
        Position position = full;
        int random_plies = fewest_random_plies + random.below(most_random_plies - fewest_random_plies + 1);
        if (!games_.empty() && random.fraction() < master_share) {
            const std::vector<Move>& moves = random.pick(games_);
            // The lesser of two, since a game from an early position covers the later ones too.
            const int plies = std::min({random.below(most_master_plies), random.below(most_master_plies),
                                        static_cast<int>(moves.size())});
            for (int ply = 0; ply < plies; ++ply) position.play(moves[ply]);
            random_plies = 1 + random.below(most_plies_off_record);
        } else if (random.fraction() < removal_share) {
            position = with_pieces_removed(full, random);
        }
        if (!check_position(position)) continue;
        History history(position);
        play_at_random(history, random_plies, random);
        if (!history.outcome()) return history.position();
    }
}

}  // namespace qiguan::xiangqi::train
