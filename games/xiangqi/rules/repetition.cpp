#include "games/xiangqi/rules/repetition.h"

#include <algorithm>
#include <ranges>

#include "games/xiangqi/rules/movegen.h"

namespace qiguan::xiangqi {
namespace {

// A pinned piece neither threatens nor guards. A check that stands anyway has nothing to do with its move.
bool is_pinned(const Position& position, Move move, Bitboard standing_checks) {
    return (position.checkers_after(move) & ~standing_checks) != 0;
}

// Whether the capture would be answered by a recapture.
bool is_guarded(Position& position, Move capture) {
    const Color owner = position.at(capture.to).side;
    const Bitboard standing_checks = position.checkers(owner) & ~bit(capture.from);
    const Step step = position.play(capture);
    bool guarded = false;
    for (const Square guard :
         Squares(position.attackers(capture.to, position.occupancy()) & position.pieces(owner)))
        guarded = guarded || !is_pinned(position, {guard, capture.to}, standing_checks);
    position.undo(step);
    return guarded;
}

// Whether a capture that a piece could make is a threat in the sense of the rules.
bool is_threat(Position& position, Move capture) {
    const Chessman hunter = position.at(capture.from);
    const Chessman prey = position.at(capture.to);
    if (prey.role == general || (prey.role == soldier && !across_river(prey.side, capture.to))) return false;
    if (is_pinned(position, capture, position.checkers(hunter.side))) return false;
    if (prey.role == chariot && hunter.role != chariot) return true;

    const bool offers_exchange =
        prey.role == hunter.role && contains(destinations(position, capture.to), capture.from) &&
        !is_pinned(position, {capture.to, capture.from}, position.checkers(prey.side));
    return !offers_exchange && !is_guarded(position, capture);
}

Bitboard prey_of(Position& position, Square hunter) {
    const Color side = position.at(hunter).side;
    Bitboard prey = 0;
    for (const Square target : Squares(destinations(position, hunter) & position.pieces(other(side))))
        if (is_threat(position, {hunter, target})) prey |= bit(target);
    return prey;
}

// Takes a move back, and returns the pieces that it put under a new threat. With `directly`, only those
// that the hunter did not already attack: the others have merely lost their protection.
Bitboard undo_and_find_chased(Position& position, const Step& step, bool directly) {
    Position after = position;
    position.undo(step);
    // Generals and soldiers may chase as long as they like.
    const Bitboard hunters = after.pieces(position.turn()) & ~(after.pieces(general) | after.pieces(soldier));
    Bitboard chased = 0;
    for (const Square hunter : Squares(hunters)) {
        const Bitboard prey = prey_of(after, hunter);
        const Square earlier = hunter == step.move.to ? step.move.from : hunter;
        if (prey != 0)
            chased |= prey & ~(directly ? destinations(position, earlier) : prey_of(position, earlier));
    }
    return chased;
}

PerColor<Offence> perpetual_checks(Position position, std::span<const Step> cycle) {
    PerColor<Offence> offences{Offence::check, Offence::check};
    for (const Step& step : std::views::reverse(cycle)) {
        if (!position.in_check()) offences[other(position.turn())] = Offence::none;
        position.undo(step);
    }
    return offences;
}

// A side chases if each of its moves makes a new threat against one and the same piece.
PerColor<Offence> perpetual_chases(Position position, std::span<const Step> cycle, bool directly) {
    PerColor<Bitboard> always_chased{position.pieces(red), position.pieces(black)};
    for (const Step& step : std::views::reverse(cycle)) {
        const Color waiting = position.turn();
        if (always_chased[waiting] != 0)
            always_chased[waiting] &= undo_and_find_chased(position, step, directly);
        else
            position.undo(step);
        // A chased piece is followed to where it came from.
        Bitboard& followed = always_chased[other(waiting)];
        if (contains(followed, step.move.to)) followed ^= bit(step.move.to) | bit(step.move.from);
    }
    return {always_chased[black] != 0 ? Offence::chase : Offence::none,
            always_chased[red] != 0 ? Offence::chase : Offence::none};
}

}  // namespace

std::span<const Step> find_cycle(const Position& position, std::span<const Step> steps, int times) {
    const std::size_t reach = std::min<std::size_t>(steps.size(), position.quiet_plies());
    for (std::size_t back = 4; back <= reach; back += 2)
        if (steps[steps.size() - back].key == position.key() && --times == 1) return steps.last(back);
    return {};
}

Ruling judge_cycle(const Position& position, std::span<const Step> cycle) {
    PerColor<Offence> offences = perpetual_checks(position, cycle);
    if (offences == PerColor<Offence>{}) offences = perpetual_chases(position, cycle, false);
    // Where both chase, attacking a piece is graver than taking away its protection.
    if (offences == PerColor<Offence>{Offence::chase, Offence::chase})
        offences = perpetual_chases(position, cycle, true);
    if (offences[red] == offences[black]) return {};
    const Color loser = offences[red] > offences[black] ? red : black;
    return {loser, offences[loser]};
}

}  // namespace qiguan::xiangqi
