#include "games/junqi/four/rules/state.h"

#include <algorithm>
#include <string>
#include <utility>

#include "games/junqi/common/rules/layout.h"
#include "games/junqi/common/rules/names.h"
#include "games/junqi/four/rules/notation.h"

namespace qiguan::junqi::four {
namespace {

Failure why_out_of_reach(const Position& position, Move move) {
    const std::string start = text_of(move.from);
    const std::string end = text_of(move.to);
    const Position bare;
    if (bare.reaches(move.from, move.to, position.kind_at(move.from) == engineer))
        return fail("A piece blocks the railway from {0} to {1}.", start, end);
    if (bare.reaches(move.from, move.to, true))
        return fail("Only an engineer may turn a corner on the railway.");
    return fail("{0} is not one step from {1}, and no railway joins them.", end, start);
}

}  // namespace

// Deductions takes it that every army has its flag, and that mines and flags stand where a layout may put
// them.
Result<void> check_start(const Position& position, Mode mode) {
    if (position.has_lost(Team::first) && position.has_lost(Team::second))
        return fail("Neither side has a flag.");
    if (mode == Mode::open) return {};
    for (const Square square : all_squares) {
        if (position.is_empty(square)) continue;
        const Seat owner = position.owner_at(square);
        const Kind kind = position.kind_at(square);
        if (position.find(owner, flag) == no_square)
            return fail("{0} has pieces but no flag.", name_of(owner));
        if (is_mobile(kind)) continue;
        if (!is_in_arm(square, owner))
            return fail("{0}'s {1} is outside its own arm of the board, on {2}.", name_of(owner),
                        name_of(kind), text_of(square));
        if (auto placed = check_place({red, kind}, arm_square(square), text_of(square)); !placed)
            return placed;
    }
    return {};
}

Message describe_exit(Seat seat, Exit exit) {
    switch (exit) {
        case Exit::resigned: return msg("{0} resigned.", name_of(seat));
        case Exit::timed_out: return msg("{0} ran out of time.", name_of(seat));
        case Exit::flag_taken: return msg("{0} has lost the flag.", name_of(seat));
        case Exit::blocked: return msg("{0} has no move left.", name_of(seat));
        case Exit::none: break;
    }
    return msg("{0} has no piece left that can move.", name_of(seat));
}

State::State(const Position& start, Sight sight, bool from_layouts)
    : position_(start), sight_(sight), deductions_(start, from_layouts) {
    if (from_layouts) return;
    pass_over_blocked_seats(position_, exits_);
    for (const Seat seat : all_seats) {
        shows_flag_[seat] = sight.mode != Mode::open && position_.find(seat, marshal) == no_square;
        if (exits_[seat] != Exit::none) last_out_ = seat;
    }
    hide_pieces();
}

void State::hide_pieces() {
    for (const Seat seat : all_seats)
        for (const PieceId piece : pieces_of(seat))
            if (!sight_.sees(seat) && !(shows_flag_[seat] && position_.kind_of(piece) == flag))
                position_.set_kind(piece, unknown);
    deductions_ = Deductions(position_, false);
}

State State::for_spectators() const {
    State state = *this;
    state.sight_ = {.mode = sight_.mode};
    state.hide_pieces();
    return state;
}

std::optional<Outcome> State::outcome() const {
    for (const Team team : {Team::first, Team::second}) {
        if (!position_.has_lost(team)) continue;
        const Seat loser = last_out_ && team_of(*last_out_) == team ? *last_out_ : static_cast<Seat>(team);
        return Outcome{.winner = other(team),
                       .reason = exits_[loser] == Exit::flag_taken ? "flag" : "no-moves",
                       .explanation = describe_exit(loser, exits_[loser])};
    }
    if (position_.quiet_plies() < quiet_limit) return std::nullopt;
    return Outcome{.reason = "move-limit",
                   .explanation = msg("{0} plies have passed without a battle.", quiet_limit)};
}

Result<void> State::check(Seat seat, Move move) const {
    const auto [from, to] = move;
    if (position_.is_decided()) return fail("junqi|The game is over.");
    if (seat != position_.turn()) return fail("junqi|It is not your turn.");
    if (position_.is_empty(from)) return fail("junqi|There is no piece on {0}.", text_of(from));
    if (position_.owner_at(from) != seat) return fail("junqi|The piece on {0} is not yours.", text_of(from));
    if (position_.kind_at(from) == mine) return fail("A mine never moves.");
    if (position_.kind_at(from) == flag) return fail("The flag never moves.");
    if (is_headquarters(from)) return fail("A piece in a headquarters never moves again.");
    if (std::ranges::count(position_.targets(from), to) > 0) return {};
    if (position_.is_empty(to)) return why_out_of_reach(position_, move);
    if (position_.owner_at(to) == seat) return fail("junqi|Your own piece stands on {0}.", text_of(to));
    if (position_.owner_at(to) == ally_of(seat)) return fail("Your ally's piece stands on {0}.", text_of(to));
    if (is_camp(to)) return fail("A piece in a camp cannot be attacked.");
    return why_out_of_reach(position_, move);
}

bool State::may_withdraw(Seat seat) const {
    return !position_.is_decided() && !position_.is_out(seat) && !position_.is_out(ally_of(seat));
}

Result<void> State::apply(const Report& report) {
    if (report.move)
        if (auto legal = check(report.seat, *report.move); !legal) return legal;
    State next = *this;
    if (!next.advance(report)) return fail("\"{0}\" cannot be what happened.", text_of(report));
    *this = std::move(next);
    return {};
}

// Returns false as soon as the report proves wrong.
bool State::advance(const Report& report) {
    PerSeat<Exit> exits;
    if (const auto move = report.move) {
        if ((report.battle == Battle::none) != position_.is_empty(move->to) ||
            !deductions_.learn(position_, report, sight_.mode, sight_.viewer))
            return false;
        if (kills_defender(report.battle))
            if (const Seat owner = position_.owner_at(move->to); report.exits[owner] == Exit::flag_taken)
                exits[owner] = Exit::flag_taken;
        for (const Seat seat : all_seats) {
            if (!report.flags_shown[seat]) continue;
            shows_flag_[seat] = true;
            position_.set_kind(position_.piece_at(*report.flags_shown[seat]), flag);
        }
        position_.play(*move, report.battle);
        position_.set_turn(next_of(report.seat));
    } else {
        if (!may_withdraw(report.seat) || report != Report{.seat = report.seat, .exits = report.exits})
            return false;
        exits[report.seat] = report.exits[report.seat];
    }
    for (const Seat seat : all_seats) {
        if (exits[seat] == Exit::none) continue;
        position_.remove_army(seat);
        last_out_ = seat;
    }
    pass_over_blocked_seats(position_, exits, [&](Seat seat) {
        const bool is_blocked = is_blocked_as_reported(seat, report.exits[seat] == Exit::blocked);
        if (is_blocked) last_out_ = seat;
        return is_blocked;
    });
    for (const Seat seat : all_seats) exits_[seat] = std::max(exits_[seat], exits[seat]);
    return exits == report.exits;
}

// The report is believed unless what is known of the pieces settles the matter.
bool State::is_blocked_as_reported(Seat seat, bool reported) const {
    bool may_have_move = false;
    for (const PieceId piece : pieces_of(seat)) {
        if (!position_.may_move(piece) || !position_.has_target(position_.square_of(piece))) continue;
        const KindSet kinds = deductions_[piece].kinds;
        if ((kinds & ~mobile_kinds) == 0) return false;
        may_have_move |= (kinds & mobile_kinds) != 0;
    }
    return reported || !may_have_move;
}

}  // namespace qiguan::junqi::four
