#include "games/xiangqi/train/endings.h"

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "games/xiangqi/rules/movegen.h"

namespace qiguan::xiangqi::train {
namespace {

constexpr int mating_score = 1100;
constexpr int score_per_ply = 12;
constexpr int least_winning_score = 350;

constexpr double random_share = 0.2;
constexpr int most_plies = 40;
constexpr int most_drawn_plies = 10;

// Away from the centre file, where they would stand between the generals.
constexpr std::array<std::pair<Role, Square>, 6> idle_guards{{{advisor, square_at(3, 0)},
                                                              {advisor, square_at(5, 0)},
                                                              {elephant, square_at(2, 0)},
                                                              {elephant, square_at(6, 0)},
                                                              {elephant, square_at(0, 2)},
                                                              {elephant, square_at(8, 2)}}};

// A cannon's guards are not idle, since they are its screens.
Position with_idle_guards(Position position, Random& random) {
    const double share = position.pieces(cannon) == 0 ? random.fraction() * 0.8 : 0;
    for (const auto& [role, square] : idle_guards)
        if (!position.at(square) && count(position.pieces(red, role)) < full_army[role] &&
            random.fraction() < share)
            position.put(square, {role, red});
    return position;
}

}  // namespace

EndingTeacher::EndingTeacher(std::span<const Ending> endings) {
    for (const Ending& ending : endings) {
        for (const std::string_view material : split_words(ending.starts))
            starts_.emplace_back(material, tables_.size());
        tables_.emplace_back(ending.table);
    }
}

GameRecord EndingTeacher::play(Random& random) const {
    const auto [material, index] = random.pick(starts_);
    const EndingTable& table = tables_[index];
    Position solved = EndingTable::random_position(material, random);
    Position played = with_idle_guards(solved, random);
    GameRecord game{played};
    for (int drawn_plies = 0; std::ssize(game.moves) < most_plies && drawn_plies < most_drawn_plies;) {
        const auto plies = table.plies_to_mate(solved);
        const MoveList legal = legal_moves(solved);
        game.red_points = plies ? 1 : 0.5;
        if (legal.empty() || solved.attacking_pieces() == 0) break;
        const bool is_random = random.fraction() < random_share;
        const Move move = is_random ? random.pick(legal) : table.best_move(solved, random);
        if (!is_legal(played, move)) break;

        const int score = plies ? std::max(mating_score - score_per_ply * *plies, least_winning_score) : 0;
        game.moves.push_back({move, solved.turn() == red ? score : -score, is_random});
        drawn_plies += plies ? 0 : 1;
        solved.play(move);
        played.play(move);
    }
    return game;
}

}  // namespace qiguan::xiangqi::train
