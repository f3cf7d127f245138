#include "net/session/remote_session.h"

#include <cstddef>
#include <string>
#include <utility>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "net/session/audit.h"

namespace qiguan::net {
namespace {

constexpr std::size_t chat_id_bytes = 6;

bool fits_a_chat_line(const std::string& text) {
    return to_code_points(text).size() <= limits::chat_characters;
}

}  // namespace

Message partner_awaited() {
    return msg("Waiting for your partner to open this game too.");
}

RemoteSession::RemoteSession(EventLoop& loop, SavedGame game, SaveFile save_file, SavedLink saved,
                             const Timeouts& timeouts)
    : Session(loop, std::move(game), std::move(save_file)),
      link_state_(std::move(saved.link_state)),
      timeouts_(timeouts),
      status_{LinkStatus::State::waiting, medium_title(link_state_.address.medium), partner_awaited()},
      chat_out_(limits::chat_per_second, timeouts.second),
      chat_in_(limits::chat_per_second, timeouts.second) {
    for (ChatLine& line : saved.chat) add_chat(std::move(line));
}

Result<void> RemoteSession::request(const Request& request) {
    if (request.verb == Request::Verb::say) return say(request.text);
    RequestLine line{request.verb, link_state_.revision, offered_by(request.verb)};
    if (request.verb == Request::Verb::act) {
        const auto action = view().read(request.text);
        if (!action) return action.failure();
        if (action->kind == Action::Kind::note) {
            if (const auto noted = match().replay({seat(), true, action->text}); !noted)
                return noted.failure();
            (void)save();
            notify({SessionEvent::Kind::played, seat()});
            return {};
        }
        line.action = action->text;
        if (action->kind == Action::Kind::secret) line.salt = random_hex();
    } else if (request.verb == Request::Verb::accept || request.verb == Request::Verb::decline) {
        if (match().offer()) line.topic = match().offer()->kind;
    }

    if (const auto polite = validate_request(seat(), line); !polite) return polite.failure();
    if (status_.state == LinkStatus::State::broken) return fail("The link has ended. The game is saved.");
    if (!is_linked()) return fail("The game is paused until your partner is back.");
    if (is_asking()) return fail("Your last request is still on its way.");
    return submit(line);
}

Result<void> RemoteSession::validate_request(Seat asker, const RequestLine& request) const {
    using enum Request::Verb;
    if (request.verb == redo || request.verb == say)
        return fail("There is no redo over a link. Play the move again.");
    if (request.verb == undo && match().over() && has_secrets(match(), link_state_))
        return fail("The pieces have been shown, so nothing can be taken back.");
    if (request.verb == hints && link_state_.hints) return fail("Hints are already on.");
    // The offer may have changed while the answer was in transit.
    if ((request.verb == accept || request.verb == decline) && match().offer() &&
        match().offer()->kind != request.topic)
        return fail("There is no offer to answer.");
    return check_request(match(), asker, request.verb);
}

bool RemoteSession::settled() const {
    if (status_.state == LinkStatus::State::broken) return true;
    if (is_asking()) return false;
    return is_linked() ? is_in_step() && link_state_.outbox.empty()
                       : !match().offer() && !link_state_.awaited;
}

std::vector<Message> RemoteSession::verdict() const {
    return audit_verdict(link_state_);
}

void RemoteSession::leave() {
    if (connection_) connection_->close(Goodbye::left);
    connection_.reset();
    status_.state = LinkStatus::State::broken;
    heard_partner();
    link_lost(true);
    Session::leave();
}

void RemoteSession::trim_commitments() {
    link_state_.commitments.erase(link_state_.commitments.lower_bound(match().event_count()),
                                  link_state_.commitments.end());
}

Result<void> RemoteSession::start_next_game(std::uint64_t number) {
    auto next = SeatView::start(match().kind(), match().rematch_config(), partner());
    if (!next) return next.failure();
    // Both have seen the end, so the finished game's save no longer needs the link.
    link_state_.awaited = false;
    (void)save();
    game() = *std::move(next);
    save_file().start_next_game();
    link_state_.start_game(number);
    return {};
}

Result<void> RemoteSession::save() {
    game().link = write_link_state(link_state_, chat());
    auto written = commit();
    return save_file().is_behind() ? written : Result<void>();
}

void RemoteSession::attach(std::unique_ptr<Connection> connection) {
    connection_ = std::move(connection);
    connection_->hand_to({[this](FieldReader& line) { return route(line); },
                          [this](const Hangup& hangup) { closed(hangup); }, [this] { heard_partner(); }});
    status_.state = LinkStatus::State::connected;
    status_.trouble = {};
    chat_in_flight_ = false;
    chat_in_.forget();
    next_chat_ = loop().after(Duration::zero(), [this] { send_next_chat(); });
    notify({SessionEvent::Kind::link, partner()});
}

Result<void> RemoteSession::route(FieldReader& line) {
    heard_partner();
    if (!is_linked()) return {};
    if (line.verb() == "say") return receive_chat(line);
    if (line.verb() == "heard") return confirm_chat(line);
    return hear(line);
}

void RemoteSession::closed(const Hangup& hangup) {
    using enum LinkStatus::State;
    lose_link(!hangup.goodbye ? waiting : hangup.goodbye == Goodbye::left ? left : broken, hangup.why);
}

void RemoteSession::hang_up(Goodbye goodbye, LinkStatus::State state, const Message& trouble) {
    connection_->close(goodbye);
    lose_link(state, trouble);
}

void RemoteSession::reject_old_save() {
    hang_up(Goodbye::outdated, LinkStatus::State::waiting,
            msg("Your partner opened an old save of this game. They need the newest."));
}

void RemoteSession::lose_link(LinkStatus::State state, const Message& trouble) {
    connection_.reset();
    status_.state = state;
    status_.trouble = trouble;
    link_lost(state == LinkStatus::State::broken);
    match().set_paused(true);
    if (match().clocks()) (void)save();
    notify({SessionEvent::Kind::link, partner(), trouble});
}

void RemoteSession::report(const Message& trouble) {
    if (status_.state != LinkStatus::State::waiting || trouble == status_.trouble) return;
    status_.trouble = trouble;
    notify({SessionEvent::Kind::link, partner(), trouble});
}

Result<void> RemoteSession::say(std::string_view typed) {
    const std::string text(trim(printable(typed)));
    if (text.empty()) return fail("There is nothing to say.");
    if (!fits_a_chat_line(text))
        return fail("A message holds at most {0} characters.", limits::chat_characters);
    if (status_.state == LinkStatus::State::broken) return fail("The link has ended. The game is saved.");
    if (link_state_.outbox.size() >= limits::chat_kept)
        return fail("Too many messages are waiting to be sent.");
    link_state_.outbox.push_back({random_hex(chat_id_bytes), text});
    add_chat({true, text});
    (void)save();
    send_next_chat();
    notify({SessionEvent::Kind::chat, seat()});
    return {};
}

void RemoteSession::send_next_chat() {
    if (!connection_ || chat_in_flight_ || link_state_.outbox.empty()) return;
    if (const Duration wait = chat_out_.wait(); wait > Duration::zero()) {
        next_chat_ = loop().after(wait, [this] { send_next_chat(); });
        return;
    }
    chat_in_flight_ = true;
    connection_->send({"say", link_state_.outbox.front().id, link_state_.outbox.front().text});
}

Result<void> RemoteSession::receive_chat(FieldReader& line) {
    const PendingChat pending{line.text(), line.text()};
    if (!line.complete() || pending.id.size() != 2 * chat_id_bytes || !fits_a_chat_line(pending.text))
        return line.malformed();
    if (!chat_in_.count()) return flood_failure();
    const bool is_new = std::exchange(link_state_.last_chat_id, pending.id) != pending.id;
    if (is_new) {
        add_chat({false, pending.text});
        (void)save();
    }
    connection_->send({"heard", pending.id});
    if (is_new) notify({SessionEvent::Kind::chat, partner()});
    return {};
}

Result<void> RemoteSession::confirm_chat(FieldReader& line) {
    const std::string id = line.text();
    if (!line.complete() || !chat_in_flight_ || id != link_state_.outbox.front().id) return line.malformed();
    chat_in_flight_ = false;
    chat_out_.count();
    link_state_.outbox.pop_front();
    (void)save();
    send_next_chat();
    return {};
}

}  // namespace qiguan::net
