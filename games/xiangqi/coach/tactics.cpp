#include "games/xiangqi/coach/tactics.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <utility>

#include "games/xiangqi/engine/material.h"
#include "games/xiangqi/rules/move_writer.h"
#include "games/xiangqi/rules/movegen.h"

namespace qiguan::xiangqi {
namespace {

// Beyond this an engine's line is too unsure, and too long for a learner to follow.
constexpr std::size_t longest_reading = 10;

int worth_on(Chessman piece, Square square) {
    return piece.role == soldier && across_river(piece.side, square) ? score_unit : role_values[piece.role];
}

Chessman taken_at(const Line& line, std::size_t ply) {
    return line.positions[ply].at(line.moves[ply].to);
}

bool can_take_with_profit(const Position& position, Bitboard targets) {
    return std::ranges::any_of(legal_moves(position, targets),
                               [&](Move move) { return static_exchange(position, move) >= least_gain; });
}

// Whether the exchanges pause after so many plies: no capture follows, even after a check.
bool is_settled(const Line& line, std::size_t plies) {
    const Position& position = line.positions[plies];
    if (plies == line.moves.size())
        return !position.in_check() &&
               !can_take_with_profit(position, position.pieces(other(position.turn())));
    return !taken_at(line, plies) && !position.in_check() && !line.positions[plies + 1].in_check();
}

Spoils spoils_after(const Line& line, Color side, std::size_t plies) {
    Spoils spoils{.plies = plies};
    for (std::size_t ply = 0; ply < plies; ++ply) {
        const Chessman piece = taken_at(line, ply);
        if (!piece) continue;
        const bool is_lost = piece.side == side;
        spoils.balance += (is_lost ? -1 : 1) * worth_on(piece, line.moves[ply].to);
        std::vector<Chessman>& against = is_lost ? spoils.won : spoils.lost;
        if (const auto like = std::ranges::find(against, piece.role, &Chessman::role); like != against.end())
            against.erase(like);
        else
            (is_lost ? spoils.lost : spoils.won).push_back(piece);
    }
    for (auto* pieces : {&spoils.won, &spoils.lost})
        std::ranges::stable_sort(*pieces, std::greater{},
                                 [](Chessman piece) { return role_values[piece.role]; });
    return spoils;
}

// Where the piece that stands on `square` before ply `from` stood before the earlier ply `to`.
Square traced_back(const Line& line, Square square, std::size_t from, std::size_t to) {
    for (; from > to; --from)
        if (line.moves[from - 1].to == square) square = line.moves[from - 1].from;
    return square;
}

// Its owner is to move, and wherever it goes it is taken for too little.
bool is_trapped(const Position& position, Square square) {
    return std::ranges::all_of(legal_moves(position), [&](Move move) {
        return move.from != square || static_exchange(position, move) <= -least_gain;
    });
}

// The tactic that the move at `ply` sets up, if it is what wins the piece that is taken at `taking`.
std::optional<Tactic> set_up_at(const Line& line, std::size_t ply, std::size_t taking, std::size_t first) {
    using enum Tactic::Kind;
    const Position& before = line.positions[ply];
    const Position& after = line.positions[ply + 1];
    const Square mover = line.moves[ply].to;
    const Square victim = traced_back(line, line.moves[taking].to, taking, ply + 1);
    const Square taker = traced_back(line, line.moves[taking].from, taking, ply + 1);
    const Bitboard threatened = threatened_by(after, before.turn());
    if (!contains(threatened, victim)) return std::nullopt;

    const auto tactic = [&](Tactic::Kind kind, Bitboard seconds) {
        Tactic found{kind, after.at(taker), after.at(victim), {}, {traced_back(line, victim, ply, first)}};
        if (seconds == 0) return found;
        const Square second = most_valuable(after, seconds);
        found.second = after.at(second);
        found.points.push_back(traced_back(line, second, ply, first));
        return found;
    };
    const Bitboard direct = threatened & after.occupancy().attacks(after.at(mover), mover);
    const Bitboard uncovered = threatened & ~direct & ~threatened_by(before, before.turn());
    if (taker == mover && contains(direct, victim) && count(direct) > 1)
        return tactic(fork, direct & ~bit(victim));
    if (const Bitboard rest = (direct | uncovered) & ~bit(victim);
        uncovered != 0 && rest != 0 && contains(direct | uncovered, victim))
        return tactic(discovered_attack, rest);
    if (const Bitboard behind = shielded_by(after, victim); behind != 0 && victim == line.moves[taking].to)
        return tactic(pin, behind);
    if (!after.in_check() && contains(after.major_pieces(), victim) && is_trapped(after, victim))
        return tactic(trap, 0);
    return std::nullopt;
}

}  // namespace

Line::Line(const Position& start, const std::vector<std::string>& actions) : positions{start} {
    for (const std::string& action : actions) {
        const auto move = read_iccs(action);
        if (!move || !is_legal(positions.back(), *move)) break;
        moves.push_back(*move);
        positions.push_back(positions.back());
        positions.back().play(*move);
    }
}

// The last pause decides what is won, and the first pause that shows as much is where to stop reading.
Spoils spoils_of(const Line& line, Color side) {
    std::optional<Spoils> last;
    Spoils shortest;
    for (std::size_t plies = std::min(line.moves.size(), longest_reading); plies > 0; --plies) {
        if (!is_settled(line, plies)) continue;
        Spoils spoils = spoils_after(line, side, plies);
        if (!last) last = spoils;
        const bool shows_as_much = spoils.balance * last->balance > 0 &&
                                   std::abs(spoils.balance) >= least_gain &&
                                   3 * std::abs(spoils.balance) >= 2 * std::abs(last->balance);
        if (spoils.plies != last->plies && !shows_as_much) break;
        shortest = std::move(spoils);
    }
    return shortest;
}

Tactic tactic_of(const Line& line, std::size_t first, const Spoils& spoils) {
    const Chessman victim = spoils.won.front();
    std::size_t taking = first;
    while (taken_at(line, taking) != victim) taking += 2;
    const Move capture = line.moves[taking];
    for (std::size_t ply = taking; ply > first; ply -= 2)
        if (auto tactic = set_up_at(line, ply - 2, taking, first)) return *tactic;
    return {taking == first ? Tactic::Kind::capture : Tactic::Kind::other,
            line.positions[taking].at(capture.from),
            victim,
            {},
            {traced_back(line, capture.to, taking, first)}};
}

Square most_valuable(const Position& position, Bitboard pieces) {
    const auto worth = [&](Square square) {
        return position.at(square).role == general ? INT16_MAX : role_values[position.at(square).role];
    };
    Square best = lowest(pieces);
    for (const Square square : Squares(pieces))
        if (worth(square) > worth(best)) best = square;
    return best;
}

Bitboard shielded_by(const Position& position, Square square) {
    const Chessman piece = position.at(square);
    Occupancy without = position.occupancy();
    without.remove(square);
    const Bitboard enemies = position.pieces(other(piece.side));
    Bitboard shielded = 0;
    for (const Square behind : Squares(position.pieces(piece.side) & ~bit(square))) {
        const Role role = position.at(behind).role;
        const Bitboard before = position.attackers(behind, position.occupancy());
        const Bitboard uncovered = (role == general ? position.checkers(piece.side, behind, without)
                                                    : position.attackers(behind, without)) &
                                   enemies & ~before;
        const bool is_guarded = (before & position.pieces(piece.side) & ~bit(square)) != 0;
        const bool matters =
            role == general || (contains(position.major_pieces(), behind) &&
                                (!is_guarded || role_values[role] > role_values[piece.role] + least_gain));
        if (uncovered != 0 && matters) shielded |= bit(behind);
    }
    return shielded;
}

Bitboard threatened_by(Position position, Color side) {
    position.set_turn(side);
    const Bitboard king = position.pieces(other(side), general);
    Bitboard threatened = position.checkers(other(side)) != 0 ? king : 0;
    for (const Move move : legal_moves(position, position.pieces(other(side)) & ~king))
        if (static_exchange(position, move) >= least_gain) threatened |= bit(move.to);
    return threatened;
}

}  // namespace qiguan::xiangqi
