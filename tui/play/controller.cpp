#include "tui/play/controller.h"

#include <algorithm>

#include "core/storage/player_stats.h"

namespace qiguan::tui {
namespace {

constexpr Milliseconds reply_pace{400};
constexpr Milliseconds watching_pace{700};
constexpr Milliseconds hint_time{1000};
constexpr int proposal_level = 8;  // a level and not a time, so that a seed repeats the proposal

}  // namespace

Controller::Controller(Context& context, std::unique_ptr<Session> session, bool paced, Listener listener)
    : context_(context),
      session_(std::move(session)),
      pace_(!paced          ? Milliseconds{0}
            : is_watching() ? watching_pace
                            : reply_pace),
      listener_(std::move(listener)) {
    session_->listen([this](const SessionEvent& news) { on_event(news); });
    seat_players();
    schedule_turns();
}

Controller::~Controller() {
    drop_thoughts();
    session_->listen(nullptr);
    session_->leave();
}

void Controller::seat_players() {
    told_ = match().log().size();
    seat_ =
        match().config().lone_human().value_or(is_watching() ? Seat::first : next_to_act(match().status()));
    for (const Seat seat : both_seats) {
        computers_[seat].reset();
        if (match().config().players[seat].type == PlayerType::computer)
            computers_[seat] = std::make_unique<ComputerPlayer>(
                context_, *session_, seat, pace_, [this](const Message& why) { report_trouble(why); });
    }
    set_curtain(needs_curtain());
}

Narrator Controller::narrator() const {
    return {match(), seat_, context_.notation(match().kind())};
}

const Game& Controller::shown() const {
    const bool sees_all = match().over() || (is_watching() && match().status().secrecy == Secrecy::per_seat);
    return sees_all ? match().fullest_view() : match().view(seat_);
}

bool Controller::is_watching() const {
    return !is_human(Seat::first) && !is_human(Seat::second);
}

bool Controller::may_act() const {
    const auto link = session_->link();
    return is_human(seat_) && match().status().may_act[seat_] && !match().status().needs_proposal &&
           (!link || link->state == LinkStatus::State::connected);
}

std::optional<Offer> Controller::question() const {
    const std::optional<Offer>& offer = match().offer();
    return offer && is_human(other(offer->from)) ? offer : std::nullopt;
}

bool Controller::is_busy() const {
    const auto thinks = [this](Seat seat) { return computers_[seat] && computers_[seat]->busy(); };
    return next_turns_ || (adviser_ && adviser_->busy()) || std::ranges::any_of(both_seats, thinks);
}

bool Controller::awaits_player() const {
    if (is_busy() || !session_->settled()) return false;
    if (question()) return true;
    return !match().offer() && (may_act() || match().over() || paused_ || needs_handover());
}

bool Controller::needs_handover() const {
    return match().config().shares_keyboard() && !match().over() && !match().status().may_act[seat_];
}

bool Controller::needs_curtain() const {
    return match().config().shares_keyboard() && !match().over() &&
           match().status().secrecy == Secrecy::per_seat;
}

void Controller::hand_over() {
    seat_ = next_to_act(match().status());
    set_curtain(needs_curtain());
}

void Controller::lift_curtain() {
    set_curtain(false);
}

void Controller::set_curtain(bool curtained) {
    curtained_ = curtained;
    session_->hold_clocks(curtained_ || needs_handover());
}

Result<void> Controller::request(Request::Verb verb, std::string text) {
    using enum Request::Verb;
    if (is_watching() && verb != undo && verb != redo && verb != rematch)
        return fail("You are watching this game.");
    if (verb == act && match().status().needs_proposal)
        return fail("Wait until the dead stones have been proposed.");
    const bool answers = (verb == accept || verb == decline) && question();
    return session_->request({verb, answers ? other(question()->from) : seat_, std::move(text)});
}

EngineRunner& Controller::adviser() {
    if (!adviser_) adviser_.emplace(context_.loop, make_engine(context_, match().kind()));
    return *adviser_;
}

std::optional<double> Controller::loading() const {
    for (const Seat seat : both_seats)
        if (computers_[seat] && computers_[seat]->busy() && computers_[seat]->latest().loading)
            return computers_[seat]->latest().loading;
    return adviser_ && adviser_->busy() ? adviser_->latest().loading : std::nullopt;
}

Result<void> Controller::ask_for_hint() {
    if (match().over()) return fail("The game is over.");
    if (!session_->hints_allowed()) return request(Request::Verb::hints);
    if (!may_act()) return fail("It is not your turn.");
    const SearchLimits limits{
        .move_time = hint_time, .threads = context_.threads(), .seed = seed_for_turn(match())};
    adviser().start(match().view(seat_), seat_, limits, [this](const Result<Analysis>& analysis) {
        if (!analysis) return say({analysis.error()});
        note_for_results(true);
        hint_ = analysis->lines.front().actions.front();
        say({msg("Hint: {0}.", narrator().action_name(seat_, *hint_))});
    });
    say({msg("Looking for a good move...")});
    return {};
}

Result<void> Controller::move_now() {
    for (const Seat seat : both_seats) {
        if (!computers_[seat] || !computers_[seat]->busy()) continue;
        computers_[seat]->move_now();
        return {};
    }
    return fail("The computer is not thinking.");
}

Result<void> Controller::toggle_pause() {
    if (!is_watching() || match().clocks())
        return fail("Only a game that you watch, without clocks, can be paused.");
    paused_ = !paused_;
    drop_thoughts();
    schedule_turns();
    return {};
}

void Controller::on_event(const SessionEvent& news) {
    using enum SessionEvent::Kind;
    const bool only_a_note = news.kind == played && !match().log().empty() &&
                             match().log().back().entry.is_note && match().log().size() == told_ + 1;
    if (news.changes_game() && !only_a_note) drop_thoughts();
    if (news.kind == restarted) seat_players();
    if (news.kind == taken_back && is_watching() && !match().clocks()) paused_ = true;

    if (news.kind == taken_back || match().over()) note_for_results(news.kind == taken_back);

    const Notice notice{news, describe(news)};
    if (needs_handover() && !needs_curtain()) hand_over();
    set_curtain(curtained_ && needs_curtain());
    schedule_turns();
    listener_(notice);
}

// A game that is not saved leaves no other trace either. The results are not worth an interruption.
void Controller::note_for_results(bool was_helped) const {
    if (session_->save_file().saved()) (void)(was_helped ? note_help(match()) : note_result(match()));
}

std::vector<Message> Controller::describe(const SessionEvent& news) {
    const Narrator narrator = this->narrator();
    const std::size_t first_new = std::exchange(told_, match().log().size());
    std::vector<Message> sentences;
    for (std::size_t index = first_new; index < told_; ++index)
        for (Message& sentence : narrator.ply(match().log()[index])) sentences.push_back(std::move(sentence));

    if (news.kind == SessionEvent::Kind::taken_back) sentences.push_back(msg("Taken back."));
    if (news.kind == SessionEvent::Kind::offered && match().offer())
        sentences.push_back(narrator.offer(*match().offer()));
    if (news.kind == SessionEvent::Kind::declined)
        sentences.push_back(msg("{0} declines.", narrator.side(news.seat)));
    if (news.kind == SessionEvent::Kind::restarted)
        sentences.push_back(msg("A new game, with the sides swapped."));
    sentences.push_back(news.text);
    return sentences;
}

void Controller::drop_thoughts() {
    for (const Seat seat : both_seats)
        if (computers_[seat]) computers_[seat]->drop_thought();
    if (adviser_) adviser_->cancel();
    hint_.reset();
    trouble_ = {};
}

// Not at once: the table is still telling its news, and takes no request until it has.
void Controller::schedule_turns() {
    next_turns_ = context_.loop.after(Milliseconds{0}, [this] {
        next_turns_.reset();
        take_turns();
    });
}

void Controller::take_turns() {
    if (paused_ || !trouble_.empty()) return;
    if (match().status().needs_proposal && session_->makes_proposals() && !adviser().busy()) propose();
    // Where both may act they do so in seat order, so that a seed repeats the game.
    for (const Seat seat : both_seats) {
        if (!computers_[seat]) continue;
        computers_[seat]->take_turn();
        if (computers_[seat]->busy()) break;
    }
}

void Controller::propose() {
    const Seat seat = match().config().only_seat.value_or(next_to_act(match().status()));
    const SearchLimits limits{
        .level = proposal_level, .threads = context_.threads(), .seed = seed_for_turn(match())};
    adviser().start(match().view(seat), seat, limits, [this, seat](const Result<Analysis>& analysis) {
        if (!analysis) return report_trouble(analysis.error());
        const auto proposed =
            session_->request({Request::Verb::act, seat, analysis->lines.front().actions.front()});
        // Over a link that is down, the news of its return brings another try.
        if (!proposed && !session_->link()) report_trouble(proposed.error());
    });
}

void Controller::report_trouble(const Message& trouble) {
    trouble_ = msg("The computer cannot go on: {0}", trouble);
    listener_({{SessionEvent::Kind::refused, seat_}, {trouble_}});
}

}  // namespace qiguan::tui
