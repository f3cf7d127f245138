#include "net/session/remote_session.h"

#include <algorithm>
#include <utility>

#include "core/base/limits.h"
#include "net/session/audit.h"

namespace qiguan::net {
namespace {

Failure crossed() {
    return fail("The game changed while that was on its way. Look again.");
}

bool is_answer(std::optional<Request::Verb> verb) {
    return verb == Request::Verb::accept || verb == Request::Verb::decline;
}

}  // namespace

Message partner_awaited() {
    return msg("Waiting for your partner to open this game too.");
}

Failure not_agreed() {
    return fail("The other program changed the game in a way that this one did not agree to.");
}

Result<LinkedGame> LinkedGame::restore(SavedGame game, SaveFile save_file, SavedLink saved) {
    auto replica = restore_replica(*game.match, saved);
    if (!replica) return replica.failure();
    return LinkedGame{std::move(game), std::move(save_file), std::move(saved), *std::move(replica)};
}

RemoteSession::RemoteSession(EventLoop& loop, LinkedGame linked, const Timeouts& timeouts)
    : Session(loop, std::move(linked.game), std::move(linked.save_file)),
      link_state_(std::move(linked.saved.link_state)),
      replica_(std::move(linked.replica)),
      timeouts_(timeouts),
      status_{LinkStatus::State::waiting, medium_title(link_state_.address.medium), partner_awaited()},
      partner_length_(link_state_.awaited ? 0 : transcript().size()),
      is_resumed_(!game().link.empty()),
      grace_(loop, timeouts, link_state_.game.lag,
             [this] {
                 update_clocks();
                 tell_events();
             }),
      chat_out_(limits::chat_per_second, timeouts.second),
      chat_in_(limits::chat_per_second, timeouts.second) {
    for (ChatLine& line : linked.saved.chat) add_chat(std::move(line));
}

Result<void> RemoteSession::request(const Request& request) {
    if (request.verb == Request::Verb::say) return say(request.text);
    if (request.verb == Request::Verb::claim) return claim();
    Intent intent{request.verb, offered_by(request.verb)};
    intent.changes_seen = changes_;
    if (request.verb == Request::Verb::act) {
        const auto action = view().read(request.text);
        if (!action) return action.failure();
        if (action->kind == Action::Kind::note) {
            if (auto noted = match().replay({seat(), true, action->text}); !noted) return noted;
            (void)save();
            notify({SessionEvent::Kind::played, seat()});
            return {};
        }
        intent.action = action->text;
        intent.time_left = match().time_after_move(seat());
    } else if (is_answer(request.verb) && match().offer()) {
        intent.topic = match().offer()->kind;
    }

    if (auto allowed = check_intent(intent); !allowed) return allowed;
    if (status_.state == LinkStatus::State::broken || link_state_.game.claimed)
        return fail("The link has ended. The game is saved.");
    if (!is_linked()) return fail("The game is paused until your partner is back.");
    const bool is_moving = replica_.unsettled() && replica_.unsettled()->seat == seat();
    if (intent_ || is_moving) return fail("Your last request is still on its way.");
    note_own_flag();
    const bool is_too_late = intent_.has_value();
    if (!is_too_late) intent_ = std::move(intent);
    go_on();
    return is_too_late ? fail("The game is over.") : Result<void>();
}

Result<void> RemoteSession::check_intent(const Intent& intent) const {
    if (intent.verb == Request::Verb::hints && link_state_.hints) return fail("Hints are already on.");
    // The offer may have changed while the answer was in transit.
    if (is_answer(intent.verb) && match().offer() && match().offer()->kind != intent.topic)
        return fail("There is no offer to answer.");
    return replica_.check(match(), seat(), intent.verb.value_or(Request::Verb::act));
}

Result<Fields> RemoteSession::words_for(const Intent& intent) const {
    if (const auto allowed = check_intent(intent); !allowed) return allowed.failure();
    // In set-up and counting both seats act at once, and the rules know what may cross.
    const bool is_move = intent.stops_clock() && match().status().phase == Phase::play;
    const bool is_about_the_log = intent.topic == Offer::Kind::undo || intent.topic == Offer::Kind::rematch;
    if (intent.changes_seen != changes_ && (is_move || is_about_the_log)) return crossed();
    if (!intent.verb) return Fields{"flag"};
    if (intent.verb != Request::Verb::act) return request_words(*intent.verb);
    auto words = replica_.action_words(match(), intent.action, intent.time_left);
    if (!words) return crossed();
    return words;
}

// Makes every step that this end can make now.
Result<void> RemoteSession::advance() {
    while (is_in_step() && replica_.due() != partner()) {
        if (replica_.due()) {
            const Step owed = transcript().tagged(seat(), replica_.due_words(match()), link_state_.tag_key());
            if (auto taken = take(owed, true); !taken) return taken;
            continue;
        }
        note_own_flag();
        if (!intent_ || intent_->is_sent) break;
        if (!intent_->proposal) {
            auto words = words_for(*intent_);
            if (!words) {
                if (intent_->verb) events_.push_back({SessionEvent::Kind::refused, seat(), words.error()});
                intent_.reset();
                update_clocks();
                continue;
            }
            intent_->proposal = transcript().tagged(seat(), *std::move(words), link_state_.tag_key());
        }
        const Step proposal = *intent_->proposal;
        if (is_host()) {
            if (auto taken = take(proposal, true); !taken) return taken;
        } else {
            outgoing_.push_back(step_line(proposal, transcript().size()));
            intent_->is_sent = true;
        }
    }
    return {};
}

Result<void> RemoteSession::take(const Step& step, bool sends) {
    const bool was_due = replica_.due().has_value();
    const Milliseconds spent_before = replica_.time_spent(partner());
    const auto event = replica_.apply(match(), step);
    if (!event)
        return fail("The other program sent an illegal move. {0}",
                    at_move_of(step, match(), replica_, event.error()));
    if (sends) outgoing_.push_back(step_line(step, transcript().size() - 1));
    grace_.credit(replica_.time_spent(partner()) - spent_before + uncharged_time(*event));
    if (was_due || (*event && (*event)->changes_game())) connection_->made_progress();

    if (intent_ && intent_->proposal == step) intent_.reset();
    if (intent_) {
        intent_->proposal.reset();
        intent_->is_sent = false;
    }
    // Each end saves the new key before its first step, so from here on the token would serve only a thief.
    if (replica_.has_started(partner())) link_state_.token.clear();
    if (*event)
        if (auto followed = follow_event(**event); !followed) return followed;
    if (replica_.is_closing()) run_audit();
    return {};
}

Result<void> RemoteSession::follow_event(const SessionEvent& event) {
    using enum SessionEvent::Kind;
    if (event.kind == restarted) return start_next_game();
    if (event.kind == hints_on) link_state_.hints = true;
    if (event.changes_game()) ++changes_;
    if (event.kind == played && !events_.empty() && events_.back().kind == played) events_.pop_back();
    events_.push_back(event);
    return {};
}

Result<void> RemoteSession::start_next_game() {
    MatchConfig config = match().rematch_config();
    config.setup.position = link_state_.starting_config(match()).setup.position;
    LinkState next_state = link_state_;
    next_state.game = {.number = link_state_.game.number + 1};
    auto next = FreshGame::start(match().kind(), config, next_state.identity(partner()));
    if (!next) return next.failure();

    // The finished game's save no longer needs the link. It may be passed round, so it loses the series'
    // keys.
    link_state_.awaited = false;
    link_state_.own_key = random_hex(key_bytes);
    link_state_.rejoin_key = random_hex(key_bytes);
    link_state_.token.clear();
    game().link = write_link_state(link_state_, transcript().steps(), chat());
    (void)commit();
    save_file().start_next_game();

    game() = std::move(next->view);
    replica_ = std::move(next->replica);
    link_state_ = std::move(next_state);
    intent_.reset();
    partner_length_ = told_length_ = 0;
    reveal_deadline_.reset();
    reveal_is_overdue_ = is_resumed_ = false;
    game_start_ = std::chrono::system_clock::now();
    grace_.reset();
    ++changes_;
    events_.push_back({SessionEvent::Kind::restarted, seat()});
    return {};
}

void RemoteSession::run_audit() {
    LinkState::CurrentGame& current = link_state_.game;
    if (current.audit == Audit::passed || current.audit == Audit::failed) return;
    current.audit = Audit::unverified;
    if (!replica_.revealed(partner())) return;
    auto whole = audit_game(view(), replica_, link_state_);
    current.audit = whole ? Audit::passed : Audit::failed;
    current.lie = whole.error();
    if (whole) {
        current.dealt = whole->config().setup.position != match().config().setup.position;
        game() = *std::move(whole);
    }
    // The result has been shown already, unless its event is still waiting.
    if (std::ranges::none_of(events_, &SessionEvent::changes_game))
        events_.push_back({SessionEvent::Kind::remark, partner(), joined(verdict(), Message::verbatim(" "))});
}

// After anything that may let this end make a step.
void RemoteSession::go_on() {
    // A step that this end owes can fail only on what the partner has said.
    if (const auto advanced = advance(); !advanced) {
        connection_->close(Goodbye::fault, advanced.error());
        return lose_link(LinkStatus::State::broken, advanced.error());
    }
    publish();
}

// Saves, then sends, and then tells the player.
void RemoteSession::publish() {
    if (is_in_step() && !replica_.due() && !check_words_.empty())
        events_.push_back({SessionEvent::Kind::remark, partner(),
                           msg("This game is now encrypted. Both screens must show: {0}",
                               std::exchange(check_words_, {}))});
    update_clocks();
    const auto saved = save();
    if (is_linked() && !saved) return hang_up(Goodbye::left, LinkStatus::State::waiting, saved.error());
    if (is_in_step() && !replica_.due() &&
        std::exchange(told_length_, transcript().size()) != transcript().size())
        outgoing_.push_back({"seen", std::to_string(link_state_.game.number), std::to_string(told_length_)});
    if (is_linked()) connection_->send_all(std::exchange(outgoing_, {}));
    tell_events();
}

// A result waits a while for the partner's secrets, so that it is shown with its verdict.
void RemoteSession::tell_events() {
    if (is_in_step() && replica_.is_closing() && replica_.due() && !reveal_is_overdue_) {
        if (!reveal_deadline_)
            reveal_deadline_ = loop().after(timeouts_.reveal, [this] {
                reveal_is_overdue_ = true;
                tell_events();
            });
        return;
    }
    reveal_deadline_.reset();
    for (const SessionEvent& event : std::exchange(events_, {})) notify(event);
}

Result<void> RemoteSession::save() {
    const bool has_offered = match().offer() && match().offer()->from == seat();
    if (!link_state_.game.claimed)
        link_state_.awaited =
            intent_ || has_offered || replica_.due() || partner_length_ < transcript().size();
    link_state_.game.lag = grace_.lag();
    game().link = write_link_state(link_state_, transcript().steps(), chat());
    auto written = commit();
    is_behind_on_disk_ = save_file().is_behind();
    return is_behind_on_disk_ ? written : Result<void>();
}

bool RemoteSession::settled() const {
    if (status_.state == LinkStatus::State::broken || link_state_.game.claimed) return true;
    if (replica_.due() == partner() && reveal_is_overdue_) return true;
    if (intent_) return false;
    if (!is_linked()) return !match().offer() && !link_state_.awaited;
    return is_in_step() && !replica_.due() && partner_length_ == transcript().size() &&
           link_state_.outbox.empty();
}

std::vector<Message> RemoteSession::verdict() const {
    return audit_verdict(link_state_);
}

void RemoteSession::leave() {
    if (connection_) connection_->close(Goodbye::left);
    connection_.reset();
    status_.state = LinkStatus::State::broken;
    link_lost(true);
    update_clocks();
    if (match().clocks()) (void)save();
    Session::leave();
}

void RemoteSession::attach(SecureLink link) {
    connection_ = std::move(link.connection);
    connection_->hand_to({[this](FieldReader& line) { return route(line); },
                          [this](const Hangup& hangup) { closed(hangup); }});
    if (link.purpose != Purpose::rejoin) link_state_.rejoin_key = link.rejoin_key;
    if (link.purpose == Purpose::upgrade) check_words_ = link.check_words;
    status_.state = LinkStatus::State::connected;
    status_.trouble = {};
    stage_ = Stage::awaiting_sync;
    chat_in_flight_ = false;
    chat_in_.forget();
    next_chat_ = loop().after(Duration::zero(), [this] { send_next_chat(); });
    (void)save();
    if (!link_state_.game.claimed) connection_->send(sync_line().fields());
    notify({SessionEvent::Kind::link, partner()});
}

Result<void> RemoteSession::route(FieldReader& line) {
    if (link_state_.game.claimed) {
        tell_of_claim();
        return {};
    }
    if (line.verb() == "say") return receive_chat(line);
    if (line.verb() == "heard") return confirm_chat(line);
    if (line.verb() == "sync" && stage_ == Stage::awaiting_sync) return hear_sync(line);
    if (line.verb() == "tail" && stage_ == Stage::awaiting_tail) return hear_tail(line);
    if (line.verb() == "step" && stage_ >= Stage::catching_up) return hear_step(line);
    if (line.verb() == "seen" && stage_ == Stage::in_step) return hear_seen(line);
    return line.malformed();
}

Fields RemoteSession::step_line(const Step& step, std::size_t index) const {
    return step.fields({"step", std::to_string(link_state_.game.number), std::to_string(index)});
}

Result<void> RemoteSession::hear_step(FieldReader& line) {
    const std::uint64_t number = line.number();
    const std::size_t index = line.number();
    auto step = Step::read(line);
    if (!step) return step.failure();
    if (stage_ == Stage::catching_up) {
        if (number != link_state_.game.number || index != tail_.from + tail_.steps.size())
            return line.malformed();
        if (auto room = tail_.steps.check_room(*step); !room) return room;
        tail_.steps.append(*std::move(step));
        connection_->made_progress();
        return catch_up_if_complete();
    }

    const auto place = std::pair(number, index);
    const auto next_place = std::pair(link_state_.game.number, transcript().size());
    if (is_host() && place < next_place) return {};  // a proposal that crossed a step of the host's
    if (place != next_place) return line.malformed();
    if (step->is_given() || (step->seat == seat() && !(intent_ && intent_->proposal == *step)))
        return not_agreed();
    if (auto taken = take(*step, is_host() && !replica_.due()); !taken) return taken;
    go_on();
    return {};
}

Result<void> RemoteSession::hear_seen(FieldReader& line) {
    const std::uint64_t number = line.number();
    const std::size_t length = line.number();
    if (number < link_state_.game.number) return line.complete();
    if (!line.complete() || length > transcript().size()) return line.malformed();
    partner_length_ = length;
    if (match().over()) (void)save();
    return {};
}

void RemoteSession::closed(const Hangup& hangup) {
    using enum LinkStatus::State;
    if (hangup.goodbye == Goodbye::claimed) return hear_claim();
    const bool may_return = !hangup.goodbye || hangup.goodbye == Goodbye::outdated;
    lose_link(may_return ? waiting : hangup.goodbye == Goodbye::left ? left : broken, hangup.why);
}

void RemoteSession::hang_up(Goodbye goodbye, LinkStatus::State state, const Message& trouble) {
    connection_->close(goodbye);
    lose_link(state, trouble);
}

void RemoteSession::lose_link(LinkStatus::State state, const Message& trouble) {
    connection_.reset();
    outgoing_.clear();
    tail_ = {};
    if (intent_) intent_->is_sent = false;
    status_.state = state;
    status_.trouble = trouble;
    events_.push_back({SessionEvent::Kind::link, partner(), trouble});
    update_clocks();
    (void)save();
    link_lost(state == LinkStatus::State::broken || (link_state_.game.claimed && !link_state_.awaited));
    tell_events();
}

void RemoteSession::report(const Message& trouble) {
    if (status_.state != LinkStatus::State::waiting || trouble == status_.trouble) return;
    status_.trouble = trouble;
    notify({SessionEvent::Kind::link, partner(), trouble});
}

}  // namespace qiguan::net
