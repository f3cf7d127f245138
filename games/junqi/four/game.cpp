#include "games/junqi/four/game.h"

#include <cstddef>

#include "core/base/text.h"
#include "games/junqi/common/rules/names.h"
#include "games/junqi/common/view/pieces.h"
#include "games/junqi/four/rules/notation.h"
#include "games/junqi/four/view/commentary.h"

namespace qiguan::junqi::four {

Result<std::unique_ptr<Game>> FourPlayerGame::create(const Setup& setup, std::optional<Seat> viewer) {
    const Sight sight{mode_of(setup.options), viewer, !viewer};
    if (trim(setup.position).empty()) return std::make_unique<FourPlayerGame>(SetupPhase(sight));
    const auto position = read_position(setup.position);
    if (!position) return position.failure();
    if (const auto checked = check_start(*position, sight.mode); !checked) return checked.failure();
    return std::make_unique<FourPlayerGame>(State(*position, sight, false));
}

std::unique_ptr<Game> FourPlayerGame::spectator_copy() const {
    if (setup_phase_) return std::make_unique<FourPlayerGame>(SetupPhase(Sight{sight().mode}));
    return std::make_unique<FourPlayerGame>(state_->for_spectators());
}

Status FourPlayerGame::status() const {
    Status status{.phase = Phase::setup, .secrecy = Secrecy::per_seat};
    if (setup_phase_) {
        for (const Seat seat : all_seats) status.may_act[seat] = !setup_phase_->is_ready(seat);
        return status;
    }
    const Position& position = state_->position();
    status.turn = position.turn();
    status.outcome = state_->outcome();
    status.phase = status.outcome ? Phase::over : Phase::play;
    status.may_act[status.turn] = !status.outcome;
    if (!status.outcome) status.alert = alert_for(position);
    if (sight().mode == Mode::open) status.secrecy = Secrecy::none;
    for (const Seat seat : all_seats) status.is_out[seat] = position.is_out(seat);
    return status;
}

std::vector<Choice> FourPlayerGame::choices(Seat seat) const {
    if (!status().may_act[seat]) return {};
    if (setup_phase_) return {{setup_phase_->final_action(seat), {}}};
    std::vector<Choice> all;
    for (const Move move : state_->position().moves())
        all.push_back({text_of(move), {point_of(move.from), point_of(move.to)}});
    return all;
}

Scene FourPlayerGame::scene(const ViewOptions& view_options) const {
    return setup_phase_ ? scene_of(*setup_phase_, view_options) : scene_of(*state_, last_move_, view_options);
}

std::string FourPlayerGame::position() const {
    return text_of(setup_phase_ ? setup_phase_->position() : state_->position());
}

Facts FourPlayerGame::facts() const {
    return {{"mode", std::string(id_of(sight().mode))}};
}

// A guess is kept with its piece's owner after it. So it does not pass to the piece that an undo puts back on
// that point.
Result<FourPlayerGame::Guess> FourPlayerGame::read_guess(Seat seat, std::string_view text) const {
    if (sight().viewer != seat || sight().sees_all()) return fail("Guesses are for hidden pieces.");
    auto [point, name] = split_first_word(text);
    const auto square = read_square(point);
    const Position& position = state_->position();
    if (square && (position.is_empty(*square) || position.kind_at(*square) != unknown))
        return fail("There is no hidden piece on {0}.", point);
    if (square && name.ends_with(seat_words[position.owner_at(*square)]))
        name = trim(name.substr(0, name.size() - seat_words[position.owner_at(*square)].size()));
    const auto kind = name == "none" ? unknown : kind_from_name(name);
    if (!square || !kind) return fail("Give a point and a piece, as in: guess f7 bomb, or: guess f7 none");
    return Guess{*square, *kind};
}

Result<Action> FourPlayerGame::parse(Seat seat, std::string_view typed) const {
    const std::string text = to_lower(trim(fold_width(typed)));
    if (setup_phase_) return setup_phase_->parse(seat, text);
    const auto [word, rest] = split_first_word(text);
    if (word == "layout" || word == "draft") return fail("The set-up is over, or this game has none.");
    if (word == "guess") {
        const auto guess = read_guess(seat, rest);
        if (!guess) return guess.failure();
        const std::string_view owner = seat_words[state_->position().owner_at(guess->square)];
        return Action{guess_action(text_of(guess->square), guess->kind) + ' ' + std::string(owner),
                      Action::Kind::note};
    }
    const auto move = read_move(text);
    if (!move) return move.failure();
    if (const auto legal = state_->check(seat, *move); !legal) return legal.failure();
    return Action{text_of(*move)};
}

Result<Report> FourPlayerGame::report_on(Seat seat, std::string_view action) const {
    Position next = state_->position();
    for (const bool on_time : {false, true})
        if (!action.empty() && action == withdrawal(seat, on_time))
            return referee_withdrawal(next, seat, on_time ? Exit::timed_out : Exit::resigned);
    const auto move = read_move(action);
    if (!move) return move.failure();
    if (const auto legal = state_->check(seat, *move); !legal) return legal.failure();
    return referee_move(next, *move, sight().mode);
}

Result<Event> FourPlayerGame::judge(Seat seat, std::string_view action) const {
    if (setup_phase_ ? !sight().is_referee : !sight().sees_all())
        return fail("Only the referee knows what comes of that.");
    const std::string text = to_lower(trim(fold_width(action)));
    if (setup_phase_) return setup_phase_->judge(seat, text);
    const auto report = report_on(seat, text);
    if (!report) return report.failure();
    return Event::open(text_of(*report));
}

Result<MoveInfo> FourPlayerGame::apply(Seat seat, std::string_view event) {
    if (setup_phase_) {
        auto played = setup_phase_->apply(seat, event);
        if (setup_phase_->seats_ready() == std::ssize(all_seats)) {
            state_ = State(setup_phase_->position(), setup_phase_->sight(), true);
            setup_phase_.reset();
        }
        return played;
    }
    const auto [word, rest] = split_first_word(event);
    const Position before = state_->position();
    if (word == "guess") {
        const auto guess = read_guess(seat, rest);
        if (!guess) return guess.failure();
        state_->guess(before.piece_at(guess->square), guess->kind);
        return MoveInfo{.names = {msg("junqi|guess")}, .is_move = false};
    }

    // A copy that sees every piece works out the result itself, so the event may be the bare action.
    const auto report = rest.empty() && sight().sees_all() ? report_on(seat, word) : read_report(seat, event);
    if (!report) return report.failure();
    if (const auto applied = state_->apply(*report); !applied) return applied.failure();
    if (report->move) last_move_ = {report->move, before.route(*report->move)};
    return describe(before, *report, sight().mode);
}

std::string FourPlayerGame::withdrawal(Seat seat, bool on_time) const {
    if (!state_ || !state_->may_withdraw(seat)) return {};
    return std::string(exit_words[static_cast<std::size_t>(on_time ? Exit::timed_out : Exit::resigned)]);
}

std::string FourPlayerGame::note_before_last_move(std::string_view note) const {
    const auto [word, rest] = split_first_word(note);
    const auto [point, guess] = split_first_word(rest);
    if (word != "guess" || !last_move_.move || read_square(point) != last_move_.move->to)
        return std::string(note);
    return "guess " + text_of(last_move_.move->from) + ' ' + std::string(guess);
}

}  // namespace qiguan::junqi::four
