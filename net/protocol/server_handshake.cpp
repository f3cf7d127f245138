#include "net/protocol/server_handshake.h"

#include <algorithm>

#include "net/protocol/messages.h"

namespace qiguan::net {
namespace {

constexpr std::size_t most_callers = 32;

}  // namespace

Result<std::unique_ptr<ServerHandshake>> ServerHandshake::open(EventLoop& loop, const Address& address,
                                                               const Timeouts& timeouts) {
    std::unique_ptr<ServerHandshake> door(new ServerHandshake(loop, timeouts));
    auto listener =
        listen_at(loop, address, [&door = *door](const Message& trouble) { door.report_(trouble); });
    if (!listener) return listener.failure();
    door->listener_ = *std::move(listener);
    door->calls_ = loop.when_readable(door->listener_->socket(), [&door = *door] { door.accept(); });
    return door;
}

void ServerHandshake::invite(Invitation invitation, Listener::Report report) {
    listener_->announce(invitation.advertisement);
    listener_->expect_calls(true);
    invitation_ = std::move(invitation);
    report_ = std::move(report);
}

void ServerHandshake::reserve(std::string token, Returned returned, Listener::Report report) {
    invitation_.reset();
    listener_->announce(std::nullopt);
    token_ = std::move(token);
    returned_ = std::move(returned);
    report_ = std::move(report);
    for (Caller& caller : callers_) caller.connection->close(Goodbye::busy);
    callers_.clear();
}

std::optional<JoinRequest> ServerHandshake::knock() const {
    const auto caller = std::ranges::find(callers_, Caller::Stage::knocking, &Caller::stage);
    return caller == callers_.end() ? std::nullopt : std::optional(caller->knock);
}

void ServerHandshake::answer(std::uint64_t id, bool admitted) {
    const auto caller = std::ranges::find(callers_, id, [](const Caller& each) { return each.knock.id; });
    if (caller == callers_.end()) return;
    if (admitted)
        admit(*caller);
    else
        turn_away(*caller, Goodbye::declined);
}

void ServerHandshake::accept() {
    auto stream = listener_->accept();
    if (!stream) return;
    if (callers_.size() == most_callers) {
        const auto silent = std::ranges::find(callers_, Caller::Stage::silent, &Caller::stage);
        turn_away(silent == callers_.end() ? callers_.back() : *silent, std::nullopt);
    }
    Caller& caller = callers_.emplace_back();
    caller.knock = {++last_id_, "", stream->origin};
    caller.nonce = random_hex();
    caller.deadline = loop_.after(timeouts_.greeting, [this, &caller] { turn_away(caller, std::nullopt); });
    caller.connection = std::make_unique<Connection>(loop_, std::move(stream->socket), timeouts_);
    const auto closed = [this, &caller](const Hangup& hangup) {
        const Message remark = msg("A call from {0} failed. {1}", caller.knock.origin, hangup.why);
        turn_away(caller, std::nullopt, hangup.goodbye == Goodbye::fault ? remark : Message());
    };
    caller.connection->hand_to({[this, &caller](FieldReader& line) { return hear(caller, line); }, closed});
    caller.connection->send(greeting({caller.nonce}));
}

Result<void> ServerHandshake::hear(Caller& caller, FieldReader& line) {
    if (caller.stage != Caller::Stage::silent) return line.senseless();
    if (const auto greeted = read_greeting(line); !greeted) return greeted.failure();
    const bool resumes = line.take("resume");
    if (!resumes && !line.take("join")) return line.senseless();
    const std::string first = line.text();
    const std::string second = line.text();
    if (const auto whole = line.complete(); !whole) return whole.failure();

    if (resumes) {
        hear_resume(caller, first, second);
    } else {
        caller.knock.name = tidy_name(first);
        caller.code = second;
        hear_join(caller);
    }
    return {};
}

void ServerHandshake::hear_join(Caller& caller) {
    if (!invitation_) return turn_away(caller, Goodbye::busy);
    caller.deadline.reset();
    if (caller.code.empty() || invitation_->code.empty()) {
        caller.stage = Caller::Stage::knocking;
        return invitation_->changed({});
    }
    caller.stage = Caller::Stage::gave_code;
    if (!penalty_) check_next_code();
}

void ServerHandshake::hear_resume(Caller& caller, const std::string& nonce, const std::string& proof) {
    if (token_.empty() || !same_secret(proof, proof_of(token_, "guest", caller.nonce, nonce)))
        return turn_away(caller, Goodbye::stranger);
    caller.connection->send({"welcome", proof_of(token_, "host", caller.nonce, nonce)});
    returned_(release(caller));
}

void ServerHandshake::check_next_code() {
    penalty_.reset();
    const auto caller = std::ranges::find(callers_, Caller::Stage::gave_code, &Caller::stage);
    if (caller == callers_.end()) return;
    if (same_secret(caller->code, invitation_->code)) return admit(*caller);
    penalty_ = loop_.after(timeouts_.wrong_code, [this] { check_next_code(); });
    turn_away(*caller, Goodbye::code, msg("A caller from {0} gave a wrong code.", caller->knock.origin));
}

void ServerHandshake::admit(Caller& caller) {
    const std::string name = caller.knock.name;
    const auto admitted = invitation_->admitted;
    admitted(release(caller), name);
}

void ServerHandshake::turn_away(Caller& caller, std::optional<Goodbye> goodbye, const Message& remark) {
    const bool is_news = caller.stage == Caller::Stage::knocking || !remark.empty();
    const auto connection = release(caller);
    if (goodbye) connection->close(*goodbye);
    if (invitation_ && is_news) invitation_->changed(remark);
}

std::unique_ptr<Connection> ServerHandshake::release(Caller& caller) {
    auto connection = std::move(caller.connection);
    callers_.erase(std::ranges::find(callers_, &caller, [](Caller& each) { return &each; }));
    return connection;
}

}  // namespace qiguan::net
