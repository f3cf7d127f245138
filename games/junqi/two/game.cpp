#include "games/junqi/two/game.h"

#include <array>

#include "core/base/text.h"
#include "games/junqi/common/rules/names.h"
#include "games/junqi/common/view/pieces.h"
#include "games/junqi/two/rules/notation.h"
#include "games/junqi/two/rules/options.h"
#include "games/junqi/two/view/commentary.h"

namespace qiguan::junqi {
namespace {

constexpr std::array<std::string_view, 3> mode_ids{"open", "dark", "flip"};
constexpr std::array secrecy_by_mode{Secrecy::none, Secrecy::per_seat, Secrecy::chance};

}  // namespace

Result<std::unique_ptr<Game>> JunqiGame::create(const Setup& setup, std::optional<Seat> viewer) {
    const Rules rules = rules_of(setup.options);
    if (trim(setup.position).empty()) {
        if (rules.mode != Mode::flip) return std::make_unique<JunqiGame>(SetupPhase(rules, viewer), viewer);
        return std::make_unique<JunqiGame>(State(deal_face_down(rules, setup.deal), viewer, false), viewer);
    }
    const auto masked = viewer ? std::optional(enemy_of(home_army(*viewer))) : std::nullopt;
    const auto diagram = read_diagram(setup.position, rules, masked);
    if (!diagram) return diagram.failure();
    return std::make_unique<JunqiGame>(State(*diagram, viewer, false), viewer);
}

std::unique_ptr<Game> JunqiGame::spectator_copy() const {
    if (setup_phase_) return std::make_unique<JunqiGame>(SetupPhase::for_spectators(rules()), std::nullopt);
    State state = *state_;
    state.mask_for_spectators();
    return std::make_unique<JunqiGame>(std::move(state), std::nullopt);
}

Status JunqiGame::status() const {
    if (setup_phase_)
        return {.phase = Phase::setup,
                .may_act = {!setup_phase_->is_ready(Seat::first), !setup_phase_->is_ready(Seat::second)},
                .secrecy = Secrecy::per_seat};
    Status status{.turn = state_->turn(),
                  .outcome = state_->outcome(),
                  .secrecy = secrecy_by_mode[static_cast<int>(rules().mode)]};
    if (status.outcome) {
        status.phase = Phase::over;
    } else {
        status.may_act[status.turn] = true;
        status.alert = alert_for(*state_);
    }
    return status;
}

std::vector<Choice> JunqiGame::choices(Seat seat) const {
    if (!status().may_act[seat]) return {};
    if (setup_phase_) return {{setup_phase_->final_action(seat), {}}};
    std::vector<Choice> choices;
    for (const Move move : state_->moves()) {
        choices.push_back({text_of(move), {point_of(move.from)}});
        if (!move.is_flip()) choices.back().picks.push_back(point_of(move.to));
    }
    return choices;
}

Scene JunqiGame::scene(const ViewOptions& view_options) const {
    return setup_phase_ ? scene_of(*setup_phase_, viewer_, view_options)
                        : scene_of(*state_, last_move_, view_options);
}

std::string JunqiGame::position() const {
    return text_of(setup_phase_ ? setup_phase_->diagram() : state_->diagram());
}

Facts JunqiGame::facts() const {
    return {{"mode", std::string(mode_ids[static_cast<int>(rules().mode)])}};
}

Result<Move> JunqiGame::legal_move(Seat seat, std::string_view text) const {
    if (text.starts_with("layout") || text.starts_with("draft"))
        return fail("The set-up is over, or this game has none.");
    const auto move = read_move(text);
    if (!move) return move.failure();
    if (seat != state_->turn() && !state_->is_finished()) return fail("junqi|It is not your turn.");
    if (const auto legal = state_->check(*move); !legal) return legal.failure();
    return *move;
}

Result<std::pair<Square, Kind>> JunqiGame::read_guess(Seat seat, std::string_view text) const {
    if (!state_->deductions() || viewer_ != seat)
        return fail("Guesses are for the enemy's pieces in a dark game.");
    const auto [point, name] = split_first_word(text);
    const auto square = read_square(point);
    const auto kind = name == "none" ? unknown : kind_from_name(name);
    if (!square || !kind) return fail("Give a point and a piece, as in: guess a7 bomb, or: guess a7 none");
    const Position& position = state_->position();
    if (!has(position.face_up(), *square) || position.kind_at(*square) != unknown)
        return fail("There is no hidden enemy piece on {0}.", point);
    return std::pair{*square, *kind};
}

Result<Action> JunqiGame::parse(Seat seat, std::string_view typed) const {
    const std::string text = to_lower(trim(fold_width(typed)));
    if (setup_phase_) return setup_phase_->parse(seat, text);
    if (const auto [word, rest] = split_first_word(text); word == "guess") {
        const auto guess = read_guess(seat, rest);
        if (!guess) return guess.failure();
        return Action{guess_action(text_of(guess->first), guess->second), Action::Kind::note};
    }
    const auto move = legal_move(seat, text);
    if (!move) return move.failure();
    return Action{.text = text_of(*move), .warning = warning_for(*state_, *move)};
}

Result<Event> JunqiGame::judge(Seat seat, std::string_view action) const {
    if (setup_phase_ ? viewer_ || setup_phase_->is_public() : !state_->knows_all())
        return fail("Only the referee knows what comes of that.");
    const std::string text = to_lower(trim(fold_width(action)));
    if (setup_phase_) return setup_phase_->judge(seat, text);
    const auto move = legal_move(seat, text);
    if (!move) return move.failure();
    const std::string report = text_of(state_->judge(*move));
    return Event::open(report);
}

Result<MoveInfo> JunqiGame::apply(Seat seat, std::string_view event) {
    if (setup_phase_) {
        auto played = setup_phase_->apply(seat, event);
        if (setup_phase_->is_complete()) {
            state_.emplace(setup_phase_->diagram(), viewer_, true);
            if (setup_phase_->is_public()) state_->mask_for_spectators();
            setup_phase_.reset();
        }
        return played;
    }
    const auto [word, rest] = split_first_word(event);
    if (word == "guess") {
        const auto guess = read_guess(seat, rest);
        if (!guess) return guess.failure();
        state_->guess(guess->first, guess->second);
        return MoveInfo{.names = {msg("junqi|guess")}, .is_move = false};
    }
    const auto move = legal_move(seat, word);
    if (!move) return move.failure();
    // A copy that knows every piece works out the result itself, so the event may be the bare move.
    const auto report = rest.empty() && state_->knows_all() ? state_->judge(*move) : read_report(event);
    if (!report) return report.failure();

    const Position before = state_->position();
    const bool had_colours = state_->diagram().colours_chosen;
    if (const auto applied = state_->apply(*report); !applied) return applied.failure();
    last_move_ = {*move, move->is_flip() ? 0 : route(move->from, move->to, before.occupied())};
    return describe(before, *report, !had_colours && state_->diagram().colours_chosen);
}

bool JunqiGame::keeps_saved_event(std::string_view action, std::string_view event) const {
    const auto report = read_report(event);
    return state_ && report && text_of(report->move) == action && state_->check(report->move) &&
           state_->ends_by_face_down_pieces(*report);
}

std::string JunqiGame::note_before_last_move(std::string_view note) const {
    const auto [word, rest] = split_first_word(note);
    const auto [point, kind] = split_first_word(rest);
    if (word != "guess" || last_move_.move == no_move || read_square(point) != last_move_.move.to)
        return std::string(note);
    return "guess " + text_of(last_move_.move.from) + " " + std::string(kind);
}

}  // namespace qiguan::junqi
