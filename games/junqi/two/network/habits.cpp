#include "games/junqi/two/network/habits.h"

#include <algorithm>
#include <bit>

namespace qiguan::junqi {
namespace {

constexpr int folded_files = 3;
constexpr int back_ranks = 2;
constexpr int stages = 5;  // of the game, by the count of the army's dead

// Few mines ever fall, so the pieces that a given position lacks are seldom mines.
constexpr float missing_mine_evidence = -3;

// Where each group of clues starts. The first are those of HiddenPiece::conduct.
constexpr int home_clues = act_count * look_count;
constexpr int advance_clues = home_clues + folded_files * rank_count / 2;
constexpr int idle_clues = advance_clues + rank_count;
constexpr int fallen_clues = idle_clues + 2 * stages;
constexpr int flag_side_clues = fallen_clues + 2;
constexpr int wall_clues = flag_side_clues + 2 * back_ranks * folded_files;
constexpr int camp_clues = wall_clues + 4;
static_assert(camp_clues + 2 == clue_count);

// In a game that began from a position, a piece that has not moved is taken to be at home on the back ranks.
Square home_of(const HiddenPiece& piece, Army army) {
    const bool could_be_home =
        !piece.has_moved && piece.at != no_square && advance_of(army, piece.at) < back_ranks;
    return piece.home == no_square && could_be_home ? piece.at : piece.home;
}

void add_home_clues(Clues& clues, const Deductions& deductions, Square home) {
    const int rank = advance_of(deductions.enemy(), home);
    const int folded = rank * folded_files + std::min(file_of(home), file_count - 1 - file_of(home));
    clues.push_back(home_clues + folded);
    if (rank >= back_ranks) return;
    Bitboard flags = 0;
    int wall = 0;
    for (const HiddenPiece& other : deductions.hidden_pieces()) {
        const Square others = home_of(other, deductions.enemy());
        if (others == no_square) continue;
        if (other.may_be(flag)) flags |= bit(others);
        if (other.may_be(mine) && has(adjacency[home].neighbours, others)) ++wall;
    }
    if (has(headquarters, home)) clues.push_back(wall_clues + wall);
    if (std::has_single_bit(flags))
        clues.push_back(flag_side_clues + 2 * folded +
                        (has(adjacency[home].neighbours, lowest_square(flags)) ? 1 : 0));
}

}  // namespace

Clues clues_about(const Deductions& deductions, int piece) {
    const HiddenPiece& hidden = deductions.hidden_pieces()[piece];
    Clues clues;
    for (auto conduct = hidden.conduct; conduct != 0; conduct &= conduct - 1)
        clues.push_back(std::countr_zero(conduct));
    const Square home = home_of(hidden, deductions.enemy());
    if (home != no_square) add_home_clues(clues, deductions, home);
    if (hidden.at == no_square) {
        if (home != no_square) clues.push_back(fallen_clues + (hidden.has_moved ? 1 : 0));
        return clues;
    }
    const int advance = advance_of(deductions.enemy(), hidden.at);
    if (hidden.has_moved) {
        clues.push_back(advance_clues + advance);
    } else if (home != no_square) {
        const auto dead = std::ranges::count(deductions.hidden_pieces(), no_square, &HiddenPiece::at);
        clues.push_back(idle_clues + 2 * static_cast<int>(dead * stages / army_size) +
                        (advance < back_ranks ? 1 : 0));
    }
    if (has(camps, hidden.at)) clues.push_back(camp_clues + (advance < rank_count / 2 ? 0 : 1));
    return clues;
}

int situation_of(const Exposure& exposure, Move attack, Kind target) {
    const bool is_fresh = (exposure.arrivals() & (bit(attack.from) | bit(attack.to))) != 0;
    return (is_fresh ? look_count : 0) + static_cast<int>(exposure.look(target, attack.to));
}

ByKind<float> Habits::log_weights(const Deductions& deductions, int piece) const {
    const HiddenPiece& hidden = deductions.hidden_pieces()[piece];
    ByKind<float> sums{};
    if (hidden.home == no_square && hidden.at == no_square) sums[mine] = missing_mine_evidence;
    for (const int clue : clues_about(deductions, piece))
        for (const Kind kind : all_kinds) sums[kind] += evidence[clue][kind];
    return sums;
}

}  // namespace qiguan::junqi
