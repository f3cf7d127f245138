#include "games/xiangqi/rules/repetition.h"

#include <algorithm>
#include <cstddef>
#include <ranges>

#include "games/xiangqi/rules/movegen.h"

namespace qiguan::xiangqi {
namespace {

constexpr int shortest_repetition = 8;  // plies that bring a position up for the third time

// A pinned piece neither threatens nor protects. Checks that existed before the move do not count as pins.
bool is_pinned(const Position& position, Move move, Bitboard existing_checks) {
    return (position.checkers_after(move) & ~existing_checks) != 0;
}

// Whether the capture would be answered by a recapture.
bool is_protected(Position& position, Move capture) {
    const Color owner = position.at(capture.to).side;
    const Bitboard existing_checks = position.checkers(owner) & ~bit(capture.from);
    const PlayedMove played = position.play(capture);
    bool defended = false;
    for (const Square guard :
         Squares(position.attackers(capture.to, position.occupancy()) & position.pieces(owner)))
        defended = defended || !is_pinned(position, {guard, capture.to}, existing_checks);
    position.undo(played);
    return defended;
}

// Whether a capture that a piece could make is a threat in the sense of the rules.
bool is_threat(Position& position, Move capture) {
    const Chessman attacker = position.at(capture.from);
    const Chessman victim = position.at(capture.to);
    if (victim.role == general || (victim.role == soldier && !across_river(victim.side, capture.to)))
        return false;
    if (is_pinned(position, capture, position.checkers(attacker.side))) return false;
    if (victim.role == chariot && attacker.role != chariot) return true;

    const bool offers_exchange =
        victim.role == attacker.role && contains(destinations(position, capture.to), capture.from) &&
        !is_pinned(position, {capture.to, capture.from}, position.checkers(victim.side));
    return !offers_exchange && !is_protected(position, capture);
}

Bitboard victims_of(Position& position, Square attacker) {
    const Color side = position.at(attacker).side;
    Bitboard victims = 0;
    for (const Square target : Squares(destinations(position, attacker) & position.pieces(other(side))))
        if (is_threat(position, {attacker, target})) victims |= bit(target);
    return victims;
}

// Undoes a move, and returns the pieces that it newly threatened. With `directly`, leaves out those that were
// already attacked and have only lost their protection.
Bitboard undo_and_find_chased(Position& position, const PlayedMove& played, bool directly) {
    Position after = position;
    position.undo(played);
    // Generals and soldiers may chase as long as they like.
    const Bitboard attackers =
        after.pieces(position.turn()) & ~(after.pieces(general) | after.pieces(soldier));
    Bitboard chased = 0;
    for (const Square attacker : Squares(attackers)) {
        const Bitboard victims = victims_of(after, attacker);
        const Square earlier = attacker == played.move.to ? played.move.from : attacker;
        if (victims != 0)
            chased |= victims & ~(directly ? destinations(position, earlier) : victims_of(position, earlier));
    }
    return chased;
}

PerColor<Offence> perpetual_checks(Position position, std::span<const PlayedMove> cycle) {
    PerColor<Offence> offences{Offence::check, Offence::check};
    for (const PlayedMove& played : std::views::reverse(cycle)) {
        if (!position.in_check()) offences[other(position.turn())] = Offence::none;
        position.undo(played);
    }
    return offences;
}

// A side chases if each of its moves makes a new threat against one and the same piece.
PerColor<Offence> perpetual_chases(Position position, std::span<const PlayedMove> cycle, bool directly) {
    PerColor<Bitboard> always_chased{position.pieces(red), position.pieces(black)};
    for (const PlayedMove& played : std::views::reverse(cycle)) {
        const Color waiting = position.turn();
        if (always_chased[waiting] != 0)
            always_chased[waiting] &= undo_and_find_chased(position, played, directly);
        else
            position.undo(played);
        // Track a chased piece back to where it came from.
        Bitboard& followed = always_chased[other(waiting)];
        if (contains(followed, played.move.to)) followed ^= bit(played.move.to) | bit(played.move.from);
    }
    return {always_chased[black] != 0 ? Offence::chase : Offence::none,
            always_chased[red] != 0 ? Offence::chase : Offence::none};
}

}  // namespace

std::span<const PlayedMove> find_cycle(const Position& position, std::span<const PlayedMove> played_moves,
                                       int times) {
    const std::size_t reach = std::min<std::size_t>(played_moves.size(), position.plies_since_capture());
    for (std::size_t back = 4; back <= reach; back += 2)
        if (played_moves[played_moves.size() - back].key == position.key() && --times == 1)
            return played_moves.last(back);
    return {};
}

Ruling judge_cycle(const Position& position, std::span<const PlayedMove> cycle) {
    PerColor<Offence> offences = perpetual_checks(position, cycle);
    if (offences == PerColor<Offence>{}) offences = perpetual_chases(position, cycle, false);
    // Where both chase, attacking a piece is graver than taking away its protection.
    if (offences == PerColor<Offence>{Offence::chase, Offence::chase})
        offences = perpetual_chases(position, cycle, true);
    if (offences[red] == offences[black]) return {};
    const Color loser = offences[red] > offences[black] ? red : black;
    return {loser, offences[loser]};
}

std::vector<DecidingMove> deciding_moves(Position position, std::span<const PlayedMove> played_moves) {
    std::vector<DecidingMove> found;
    if (position.plies_since_capture() + 1 < shortest_repetition) return found;
    std::vector<PlayedMove> line(played_moves.begin(), played_moves.end());
    for (const Move move : legal_moves(position)) {
        line.push_back(position.play(move));
        if (const auto cycle = find_cycle(position, line, deciding_occurrence); !cycle.empty())
            found.push_back({move, judge_cycle(position, cycle)});
        position.undo(line.back());
        line.pop_back();
    }
    return found;
}

}  // namespace qiguan::xiangqi
