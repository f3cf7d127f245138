#include "games/junqi/two/rules/state.h"

#include <algorithm>
#include <utility>

#include "games/junqi/common/rules/names.h"
#include "games/junqi/two/rules/ending.h"
#include "games/junqi/two/rules/illegal_reason.h"
#include "games/junqi/two/rules/notation.h"

namespace qiguan::junqi {
namespace {

constexpr int drawing_repetitions = 3;

}  // namespace

Bitboard flag_shown_by(const Position& before, const Report& report, Army army) {
    const bool attacks = before.turn() == army;
    const bool dies = attacks ? kills_attacker(report.battle) : kills_defender(report.battle);
    const bool is_marshal = dies && before.kind_at(attacks ? report.move.from : report.move.to) == marshal;
    return is_marshal && before.rules().mode == Mode::dark ? before.find({army, flag}) : 0;
}

State::State(const Diagram& start, std::optional<Seat> viewer, bool from_layouts)
    : diagram_(start), turn_(home_seat(start.position.turn())), ending_(ending_of(start)) {
    for (const Army army : both_armies)
        if (rules().mode == Mode::dark && position().alive({army, marshal}) == 0)
            flags_shown_ |= position().find({army, flag});
    if (viewer && rules().mode != Mode::open) mask(*viewer, from_layouts);
    history_.push_back(position().key());
}

void State::mask(Seat viewer, bool from_layouts) {
    knows_all_ = false;
    diagram_.face_down = {};
    if (rules().mode != Mode::dark) return;
    const Army enemy = enemy_of(home_army(viewer));
    for (const Square square : Squares{position().pieces(enemy) & ~flags_shown_})
        diagram_.position.relabel(square, unknown);
    deductions_.emplace(position(), enemy, from_layouts);
}

void State::mask_for_spectators() {
    if (rules().mode == Mode::open) return;
    knows_all_ = false;
    diagram_.face_down = {};
    deductions_.reset();
    if (rules().mode != Mode::dark) return;
    for (const Square square : Squares{position().face_up() & ~flags_shown_})
        diagram_.position.relabel(square, unknown);
    history_ = {position().key()};
}

std::optional<Army> State::army_of(Seat seat) const {
    if (!diagram_.colours_chosen) return std::nullopt;
    return seat == Seat::first ? first_army_ : enemy_of(first_army_);
}

Outcome State::defeat(Army loser, const char* reason, const Message& explanation) const {
    return {.winner = loser == first_army_ ? Team::second : Team::first,
            .reason = reason,
            .explanation = explanation};
}

std::optional<Outcome> State::outcome() const {
    const bool red_loses = ending_ == Ending::red_flag_taken || ending_ == Ending::red_immobile ||
                           ending_ == Ending::red_blocked;
    const Army loser = red_loses ? red : blue;
    switch (ending_) {
        case Ending::red_flag_taken:
        case Ending::blue_flag_taken:
            return defeat(loser, "flag", msg("{0} has lost the flag.", name_of(loser)));
        case Ending::red_immobile:
        case Ending::blue_immobile:
            return defeat(loser, "no-pieces", msg("{0} has no piece left that can move.", name_of(loser)));
        case Ending::red_blocked:
        case Ending::blue_blocked:
            return defeat(loser, "no-moves", msg("{0} is blocked in and has no legal move.", name_of(loser)));
        case Ending::both_immobile:
            return Outcome{.reason = "no-pieces",
                           .explanation = msg("Neither side has a piece left that can move.")};
        case Ending::none: break;
    }
    const int limit = rules().quiet_limit;
    if (position().quiet_plies() >= limit) {
        const Army staller = enemy_of(position().turn());
        if (rules().stalling_loses)
            return defeat(
                staller, "move-limit",
                msg("{0} made the last of {1} plies without a battle, and loses.", name_of(staller), limit));
        return Outcome{.reason = "move-limit",
                       .explanation = msg("{0} plies have passed without a battle.", limit)};
    }
    if (repetitions() >= drawing_repetitions)
        return Outcome{.reason = "repetition",
                       .explanation = msg("junqi|The same position has come up three times.")};
    return std::nullopt;
}

int State::repetitions() const {
    return rules().mode == Mode::dark ? 1 : static_cast<int>(std::ranges::count(history_, position().key()));
}

MoveList State::moves() const {
    MoveList list;
    if (is_finished()) return list;
    if (diagram_.colours_chosen) return position().moves();
    for (const Square square : Squares{position().face_down()}) list.push_back({square, square});
    return list;
}

Result<void> State::check(Move move) const {
    if (is_finished()) return fail("junqi|The game is over.");
    if (!diagram_.colours_chosen && !move.is_flip()) return fail("Nobody has a colour yet. Turn up a piece.");
    return check_move(position(), move);
}

Report State::judge(Move move, std::optional<Unit> drawn) const {
    Report report{.move = move};
    if (move.is_flip()) {
        report.turned_up = drawn.value_or(diagram_.face_down[move.from]);
    } else {
        report.battle = position().battle(move);
        for (const Army army : both_armies) report.flags_shown |= flag_shown_by(position(), report, army);
    }
    State next = *this;
    next.advance(report);
    report.ending = ending_of(next.diagram_);
    return report;
}

bool State::ends_by_face_down_pieces(const Report& report) const {
    if (rules().mode != Mode::flip || !knows_all_) return false;
    Report released = judge(report.move);
    State next = *this;
    next.advance(released);
    released.ending = ending_by_face_down_pieces(next.diagram_);
    return released.ending != Ending::none && report == released;
}

Result<void> State::apply(const Report& report) {
    if (auto legal = check(report.move); !legal) return legal;
    const auto refusal = [&] { return fail("\"{0}\" cannot be what happened.", text_of(report)); };
    if (knows_all_) {
        if (report != judge(report.move) && !ends_by_face_down_pieces(report)) return refusal();
        advance(report);
        return {};
    }
    State next = *this;
    if (next.deductions_) next.deductions_->observe(position(), exposure_, report.move);
    if (!could_be_true(report) || (next.deductions_ && !next.deductions_->learn(position(), report)))
        return refusal();
    next.advance(report);
    const bool ending_fits = next.diagram_.colours_chosen
                                 ? could_end_in(next.position(), next.deductions_, report.ending)
                                 : !next.is_finished();
    if (!ending_fits && !knows_neither_army()) return refusal();
    *this = std::move(next);
    return {};
}

// Checks a report against the visible pieces. The ending and the deductions are checked separately.
bool State::could_be_true(const Report& report) const {
    if (report.move.is_flip())
        return report.turned_up && position().hidden(*report.turned_up) > 0 &&
               report.battle == Battle::none && report.flags_shown == 0;
    if (report.turned_up) return false;
    if (knows_neither_army())
        return (report.battle != Battle::none) == has(position().face_up(), report.move.to) &&
               (report.flags_shown & ~position().face_up()) == 0;
    if (!deductions_) return report.battle == position().battle(report.move) && report.flags_shown == 0;

    if (!has(position().face_up(), report.move.to))
        return report.battle == Battle::none && report.flags_shown == 0;
    const Army enemy = deductions_->enemy();
    return report.battle != Battle::none && (report.flags_shown & ~position().pieces(enemy)) ==
                                                flag_shown_by(position(), report, enemy_of(enemy));
}

void State::advance(const Report& report) {
    const auto [from, to] = report.move;
    if (rules().mode == Mode::dark) exposure_.advance(position(), report.move, report.battle);
    if (report.turned_up)
        diagram_.position.turn_up(from, *report.turned_up);
    else
        diagram_.position.play(report.move, report.battle);
    if (!diagram_.colours_chosen) choose_colours(report.turned_up->army);
    turn_ = opponent_of(turn_);
    ending_ = report.ending;

    for (const Square square : Squares{report.flags_shown}) diagram_.position.relabel(square, flag);
    flags_shown_ = (flags_shown_ | report.flags_shown) & ~(kills_defender(report.battle) ? bit(to) : 0);

    // The game is over past the quiet limit, so older keys can be dropped.
    if (position().quiet_plies() == 0) history_.clear();
    if (history_.size() > rules().quiet_limit) history_.erase(history_.begin());
    history_.push_back(position().key());
}

void State::choose_colours(Army turned_up) {
    const bool decides =
        !rules().colours_by_two_flips || last_turned_up_[turn_] == turned_up || position().face_down() == 0;
    last_turned_up_[turn_] = turned_up;
    if (!decides) return;
    diagram_.colours_chosen = true;
    first_army_ = turn_ == Seat::first ? turned_up : enemy_of(turned_up);
    diagram_.position.set_turn(enemy_of(turned_up));
}

}  // namespace qiguan::junqi
