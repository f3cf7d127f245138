#include "net/protocol/server_handshake.h"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace qiguan::net {
namespace {

constexpr std::size_t most_clients = 32;

}  // namespace

ServerHandshake::ServerHandshake(EventLoop& loop, const Timeouts& timeouts)
    : loop_(loop), timeouts_(timeouts), check_word_draws_(most_clients, timeouts.second) {}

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

void ServerHandshake::reserve(Reservation reservation, Listener::Report report) {
    invitation_.reset();
    listener_->announce(std::nullopt);
    reservation_ = std::move(reservation);
    penalty_.reset();
    report_ = std::move(report);
    for (Client& client : clients_) client.link.connection->close(Goodbye::busy);
    clients_.clear();
}

std::optional<JoinRequest> ServerHandshake::join_request() const {
    const auto client = std::ranges::find(clients_, Client::Stage::awaiting_approval, &Client::stage);
    return client == clients_.end() ? std::nullopt : std::optional(client->join_request);
}

void ServerHandshake::answer(std::uint64_t id, bool admitted) {
    const auto client =
        std::ranges::find(clients_, id, [](const Client& each) { return each.join_request.id; });
    if (client == clients_.end()) return;
    if (admitted)
        admit(*client);
    else
        turn_away(*client, Goodbye::declined);
}

void ServerHandshake::accept() {
    auto stream = listener_->accept();
    if (!stream) return;
    if (clients_.size() == most_clients) {
        const auto stalled =
            std::ranges::find_if(clients_, [](const Client& each) { return each.deadline != nullptr; });
        turn_away(stalled == clients_.end() ? clients_.back() : *stalled, std::nullopt);
    }
    Client& client = clients_.emplace_back();
    client.join_request = {++last_id_, "", stream->origin};
    set_deadline(client);
    client.link.connection = std::make_unique<Connection>(loop_, std::move(stream->socket), timeouts_);
    client.link.connection->hand_to({[this, &client](FieldReader& line) { return hear(client, line); },
                                     [this, &client](const Hangup& hangup) { closed(client, hangup); }});
}

void ServerHandshake::set_deadline(Client& client) {
    client.deadline = loop_.after(timeouts_.greeting, [this, &client] { turn_away(client, std::nullopt); });
}

void ServerHandshake::closed(Client& client, const Hangup& hangup) {
    const Message remark = msg("A call from {0} failed. {1}", client.join_request.origin, hangup.why);
    const bool is_fault = hangup.goodbye == Goodbye::fault;
    turn_away(client, std::nullopt, is_fault ? remark : Message());
    if (reservation_ && is_fault) report_(remark);
}

Result<void> ServerHandshake::hear(Client& client, FieldReader& line) {
    switch (client.stage) {
        case Client::Stage::silent: return hear_greeting(client, line);
        case Client::Stage::awaiting_proof: return hear_proof(client, line);
        case Client::Stage::awaiting_name: return hear_name(client, line);
        default: return line.malformed();
    }
}

std::string ServerHandshake::password_for(Purpose purpose) const {
    if (purpose == Purpose::ask) return {};
    if (purpose == Purpose::code) return invitation_ ? invitation_->code : "";
    return reservation_ ? reservation_->password(purpose) : "";
}

std::optional<Goodbye> ServerHandshake::objection_to(Purpose purpose) const {
    const bool joins = purpose == Purpose::ask || purpose == Purpose::code;
    if (joins && !invitation_) return Goodbye::busy;
    if (purpose == Purpose::ask || !password_for(purpose).empty()) return std::nullopt;
    return joins ? Goodbye::no_code : Goodbye::stranger;
}

Result<void> ServerHandshake::hear_greeting(Client& client, FieldReader& line) {
    if (auto known = check_version(greeted_version(line), Role::guest); !known) return known;
    const auto purpose = line.one_of<Purpose>(purpose_words);
    const std::string session_id = line.hex(nonce_bytes);
    client.commitment = line.hex(key_bytes);
    if (auto whole = line.complete(); !whole) return whole;

    if (const auto objection = objection_to(purpose)) {
        turn_away(client, objection);
        return {};
    }
    client.exchange.emplace(Role::host, purpose, password_for(purpose), session_id);
    if (client.exchange->has_check_words() && !check_word_draws_.count()) {
        turn_away(client, std::nullopt);
        return {};
    }
    client.stage = Client::Stage::awaiting_proof;
    client.link.connection->send(greeting({client.exchange->share()}));
    return {};
}

Result<void> ServerHandshake::hear_proof(Client& client, FieldReader& line) {
    client.proof = line.text();
    const std::string share = line.text();
    if (line.verb() != "proof" || !line.complete() ||
        KeyExchange::commitment_to(share) != client.commitment || !client.exchange->take_share(share))
        return line.malformed();

    const Purpose purpose = client.exchange->purpose();
    if (purpose == Purpose::code) {
        client.stage = Client::Stage::gave_code;
        client.deadline.reset();
        if (!penalty_) check_next_code();
    } else if (objection_to(purpose) || !client.exchange->is_partners_proof(client.proof)) {
        turn_away(client, Goodbye::stranger);
    } else {
        finish_exchange(client);
    }
    return {};
}

// A caller learns whether its code was right only from the answer to its proof.
void ServerHandshake::check_next_code() {
    penalty_.reset();
    for (Client& client : clients_) {
        if (client.stage != Client::Stage::gave_code) continue;
        if (client.exchange->is_partners_proof(client.proof)) {
            finish_exchange(client);
            continue;
        }
        penalty_ = loop_.after(timeouts_.wrong_code, [this] { check_next_code(); });
        return turn_away(client, Goodbye::code,
                         msg("A caller from {0} gave a wrong code.", client.join_request.origin));
    }
}

void ServerHandshake::finish_exchange(Client& client) {
    client.link.connection->send({"proof", client.exchange->proof()});
    client.link = client.exchange->secure(std::move(client.link.connection));
    if (reservation_) return reservation_->returned(release(client));
    client.stage = Client::Stage::awaiting_name;
    client.join_request.check_words = client.link.check_words;
    set_deadline(client);
}

Result<void> ServerHandshake::hear_name(Client& client, FieldReader& line) {
    client.join_request.name = tidy_name(line.text());
    if (line.verb() != "join" || !line.complete()) return line.malformed();
    client.deadline.reset();
    client.stage = Client::Stage::awaiting_approval;
    if (client.link.purpose == Purpose::code)
        admit(client);
    else
        invitation_->changed({});
    return {};
}

void ServerHandshake::admit(Client& client) {
    const std::string name = client.join_request.name;
    const auto admitted = invitation_->admitted;
    admitted(release(client), name);
}

void ServerHandshake::turn_away(Client& client, std::optional<Goodbye> goodbye, const Message& remark) {
    const bool is_news = client.stage == Client::Stage::awaiting_approval || !remark.empty();
    const SecureLink link = release(client);
    if (goodbye) link.connection->close(*goodbye);
    if (invitation_ && is_news) invitation_->changed(remark);
}

SecureLink ServerHandshake::release(Client& client) {
    SecureLink link = std::move(client.link);
    clients_.erase(std::ranges::find(clients_, &client, [](Client& each) { return &each; }));
    return link;
}

}  // namespace qiguan::net
