#include "tui/play/controller.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/storage/engine_settings.h"
#include "core/storage/player_stats.h"

namespace qiguan::tui {
namespace {

constexpr Milliseconds reply_pace{400};
constexpr Milliseconds watching_pace{700};

}  // namespace

Controller::Controller(Context& context, std::unique_ptr<Session> session, bool paced, Listener listener)
    : context_(context),
      session_(std::move(session)),
      pace_(!paced          ? Milliseconds{0}
            : is_watching() ? watching_pace
                            : reply_pace),
      listener_(std::move(listener)) {
    session_->listen([this](const SessionEvent& event) { on_event(event); });
    session_->check_presence_with(context.presence);
    if (view().offer()) last_offer_ = view().offer()->kind;
    // A script that pipes its moves in would be thrown by a stop.
    teaches_ = paced && can_teach() && context.settings.get("teaching") == "on";
    seat_players();
    schedule_turns();
}

Controller::~Controller() {
    cancel_searches();
    session_->listen(nullptr);
    session_->leave();
}

void Controller::seat_players() {
    seat_ =
        is_watching() ? Seat::first : awaited_human().value_or(view().seats_of(PlayerType::human).front());
    for (const Seat seat : view().seats()) {
        told_[seat] = session_->view(seat).log().size();
        computers_[seat].reset();
    }
    const ComputerPlayer::Hooks hooks{[this] { return context_.threads(); },
                                      [this](const Message& why) { report_trouble(why); }};
    for (const Seat seat : view().seats_of(PlayerType::computer))
        computers_[seat] = std::make_unique<ComputerPlayer>(
            context_.loop, *session_, seat,
            context_.make_engine(view().kind(), view().config().players[seat].engine), pace_, hooks);
    const std::vector<std::string> known = engine_names(context_.settings, view().kind());
    for (const Seat seat : view().seats_of(PlayerType::computer))
        if (const std::string& name = view().config().players[seat].engine;
            std::ranges::count(known, name) == 0)
            missing_engine_ = name;
    set_curtain(needs_curtain());
}

Narrator Controller::narrator() const {
    return {view(), context_.notation(view().kind()), !missing_engine_.empty()};
}

bool Controller::may_act() const {
    const auto link = session_->link();
    return is_human(seat_) && view().status().may_act[seat_] && !view().status().needs_proposal &&
           (!link || link->state == LinkStatus::State::connected);
}

std::optional<Seat> Controller::answerer() const {
    for (const Seat seat : view().seats_of(PlayerType::human))
        if (check_request(view(), seat, Request::Verb::accept)) return seat;
    return std::nullopt;
}

std::optional<Offer> Controller::question() const {
    const bool is_here = answerer() && (!needs_curtain() || answerer() == seat_);
    return is_here ? view().offer() : std::nullopt;
}

bool Controller::is_busy() const {
    const auto thinks = [this](Seat seat) { return computers_[seat] && computers_[seat]->busy(); };
    return next_turns_ || filer_.busy() || (adviser_ && adviser_->busy()) || (teacher_ && teacher_->busy()) ||
           std::ranges::any_of(view().seats(), thinks);
}

bool Controller::awaits_player() const {
    if (is_busy() || !session_->settled()) return false;
    if (answerer() || correction_) return true;
    return !view().offer() && (may_act() || view().over() || paused_ || needs_handover());
}

std::optional<Seat> Controller::awaited_human() const {
    for (const Seat seat : view().seats_of(PlayerType::human))
        if (view().status().may_act[seat]) return seat;
    return std::nullopt;
}

bool Controller::needs_handover() const {
    return view().shares_keyboard() && !view().status().may_act[seat_] && awaited_human();
}

bool Controller::needs_curtain() const {
    return view().shares_keyboard() && !view().over() && view().status().secrecy == Secrecy::per_seat;
}

void Controller::hand_over() {
    seat_ = awaited_human().value_or(seat_);
    set_curtain(needs_curtain());
}

void Controller::lift_curtain() {
    set_curtain(false);
}

void Controller::set_curtain(bool curtained) {
    curtained_ = curtained;
    session_->hold_clocks(curtained_ || needs_handover() || !trouble_.empty() || is_coaching());
}

Result<void> Controller::request(Request::Verb verb, std::string text) {
    using enum Request::Verb;
    if (is_watching() && verb != undo && verb != redo && verb != rematch)
        return fail("You are watching this game.");
    if (verb == act && view().status().needs_proposal)
        return fail("Wait until the dead stones have been proposed.");
    const auto answering = verb == accept || verb == decline ? answerer() : std::nullopt;
    return session_->request({verb, answering.value_or(seat_), std::move(text)});
}

EngineRunner& Controller::adviser() {
    if (!adviser_) adviser_.emplace(context_.loop, context_.make_adviser(view().kind()));
    return *adviser_;
}

std::optional<double> Controller::loading() const {
    for (const Seat seat : view().seats())
        if (computers_[seat] && computers_[seat]->busy() && computers_[seat]->latest().loading)
            return computers_[seat]->latest().loading;
    return adviser_ && adviser_->busy() ? adviser_->latest().loading : std::nullopt;
}

Result<void> Controller::move_now() {
    if (correction_) return play_on();
    if (!trouble_.empty()) {
        trouble_ = {};
        set_curtain(curtained_);
        schedule_turns();
        return {};
    }
    for (const Seat seat : view().seats()) {
        if (!computers_[seat] || !computers_[seat]->busy()) continue;
        computers_[seat]->move_now();
        return {};
    }
    return fail("The computer is not thinking.");
}

Result<void> Controller::toggle_pause() {
    if (!is_watching() || view().clocks() || view().is_linked())
        return fail("Only a game that you watch, without clocks, can be paused.");
    paused_ = !paused_;
    cancel_searches();
    schedule_turns();
    return {};
}

void Controller::on_event(const SessionEvent& event) {
    using enum SessionEvent::Kind;
    const bool only_a_note = event.kind == played && !view().log().empty() &&
                             view().log().back().entry().is_note && view().log().size() == told_[seat_] + 1;
    if (event.changes_game() && !only_a_note) cancel_searches();
    if (event.kind == restarted) seat_players();
    if (event.changes_game() && !only_a_note)
        is_unjudged_ = teaches_ && event.kind == played && event.seat == seat_ && !view().log().empty() &&
                       view().log().back().is_move();
    if (event.kind == taken_back && is_watching() && !view().clocks() && !view().is_linked()) paused_ = true;

    for (const auto& computer : computers_)
        if (computer && event.kind == taken_back) computer->forget_opinion();

    const NarratedEvent narrated{event, describe(event)};
    if (needs_handover() && (!needs_curtain() || curtained_)) hand_over();
    set_curtain(curtained_ && needs_curtain());
    schedule_turns();
    listener_(narrated);
    if (!context_.is_guest) filer_.follow(*session_);
}

std::vector<Message> Controller::describe(const SessionEvent& event) {
    const Narrator narrator = this->narrator();
    const std::size_t first_new = told_[seat_];
    for (const Seat seat : view().seats()) told_[seat] = session_->view(seat).log().size();
    std::vector<Message> sentences;
    for (std::size_t index = first_new; index < told_[seat_]; ++index)
        for (Message& sentence : narrator.ply(view().log()[index])) sentences.push_back(std::move(sentence));

    if (event.kind == SessionEvent::Kind::taken_back) sentences.push_back(msg("Taken back."));
    if (event.kind == SessionEvent::Kind::offered && view().offer())
        sentences.push_back(narrator.offer(*view().offer()));
    if (view().offer()) last_offer_ = view().offer()->kind;
    if (event.kind == SessionEvent::Kind::declined)
        sentences.push_back(narrator.refusal(event.seat, last_offer_));
    if (event.kind == SessionEvent::Kind::restarted)
        sentences.push_back(msg("A new game, with the sides swapped."));
    if (event.kind == SessionEvent::Kind::hints_on)
        sentences.push_back(msg("Hints are now on for both players."));
    sentences.push_back(event.text);
    return sentences;
}

void Controller::cancel_searches() {
    for (const Seat seat : view().seats())
        if (computers_[seat]) computers_[seat]->cancel_search();
    if (adviser_) adviser_->cancel();
    if (teacher_) teacher_->cancel();
    correction_.reset();
    threat_.reset();
    hint_.reset();
    estimate_.reset();
    trouble_ = hint_trouble_ = {};
}

// Not at once: the session is still reporting its event, and takes no request until it has.
void Controller::schedule_turns() {
    next_turns_ = context_.loop.after(Milliseconds{0}, [this] {
        next_turns_.reset();
        take_turns();
    });
}

void Controller::take_turns() {
    if (!missing_engine_.empty() && !view().over() && !std::exchange(told_of_stand_in_, true))
        say({msg("{0} is not among your engines, so the built-in one plays.", excerpt(missing_engine_))});
    if (paused_ || !trouble_.empty() || waits_for_coach()) return;
    if (view().status().needs_proposal && session_->makes_proposals() && !adviser().busy()) propose();
    // Where several may act they do so in seat order, so that a seed repeats the game.
    for (const Seat seat : view().seats()) {
        if (!computers_[seat]) continue;
        computers_[seat]->take_turn();
        if (computers_[seat]->busy()) break;
    }
}

void Controller::propose() {
    const Seat seat = view().is_linked() ? seat_ : next_to_act(view().status());
    const SearchLimits limits{
        .level = proposal_level, .threads = context_.threads(), .seed = seed_for_turn(view())};
    adviser().start(
        session_->view(seat).game(), seat, limits, [this, seat](const Result<Analysis>& analysis) {
            if (!analysis) return report_trouble(analysis.error());
            const auto proposed =
                session_->request({Request::Verb::act, seat, analysis->lines.front().actions.front()});
            // Over a link that is down, the event of its return brings another try.
            if (!proposed && !session_->link()) report_trouble(proposed.error());
        });
}

void Controller::report_trouble(const Message& trouble) {
    trouble_ = msg("The computer cannot go on: {0}", trouble);
    set_curtain(curtained_);
    listener_({{SessionEvent::Kind::refused, seat_}, {trouble_}});
}

}  // namespace qiguan::tui
