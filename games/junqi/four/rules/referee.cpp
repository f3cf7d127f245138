#include "games/junqi/four/rules/referee.h"

#include <algorithm>
#include <vector>

namespace qiguan::junqi::four {

void pass_over_blocked_seats(Position& position, PerSeat<Exit>& exits,
                             const std::function<bool(Seat)>& is_blocked) {
    for (; !position.is_decided(); position.set_turn(next_of(position.turn()))) {
        const Seat seat = position.turn();
        if (position.is_out(seat)) continue;
        if (!is_blocked(seat)) return;
        exits[seat] = Exit::blocked;
        position.remove_army(seat);
    }
}

void pass_over_blocked_seats(Position& position, PerSeat<Exit>& exits) {
    pass_over_blocked_seats(position, exits, [&position](Seat seat) {
        return std::ranges::none_of(pieces_of(seat), [&](PieceId piece) {
            return position.may_move(piece) && position.has_target(position.square_of(piece));
        });
    });
}

Report referee_move(Position& position, Move move, Mode mode) {
    Report report{.seat = position.turn(), .move = move, .battle = position.battle(move)};
    const auto falls = [&](Square square) {
        const Seat owner = position.owner_at(square);
        if (position.kind_at(square) == flag) report.exits[owner] = Exit::flag_taken;
        if (position.kind_at(square) == marshal && mode != Mode::open)
            report.flags_shown[owner] = position.find(owner, flag);
    };
    if (kills_attacker(report.battle)) falls(move.from);
    if (kills_defender(report.battle)) falls(move.to);
    position.play(move, report.battle);
    for (const Seat seat : all_seats)
        if (report.exits[seat] == Exit::flag_taken) position.remove_army(seat);
    position.set_turn(next_of(report.seat));
    pass_over_blocked_seats(position, report.exits);
    return report;
}

Report referee_withdrawal(Position& position, Seat seat, Exit exit) {
    Report report{.seat = seat};
    report.exits[seat] = exit;
    position.remove_army(seat);
    pass_over_blocked_seats(position, report.exits);
    return report;
}

std::uint64_t perft(const Position& position, int depth) {
    if (depth == 0) return 1;
    const std::vector<Move> moves = position.moves();
    if (depth == 1) return moves.size();
    std::uint64_t count = 0;
    for (const Move move : moves) {
        Position next = position;
        referee_move(next, move, Mode::open);
        if (!next.is_decided()) count += perft(next, depth - 1);
    }
    return count;
}

}  // namespace qiguan::junqi::four
