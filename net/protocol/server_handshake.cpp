#include "net/protocol/server_handshake.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "net/protocol/messages.h"

namespace qiguan::net {
namespace {

constexpr std::size_t most_clients = 32;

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
    for (Client& client : clients_) client.connection->close(Goodbye::busy);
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
        const auto silent = std::ranges::find(clients_, Client::Stage::silent, &Client::stage);
        turn_away(silent == clients_.end() ? clients_.back() : *silent, std::nullopt);
    }
    Client& client = clients_.emplace_back();
    client.join_request = {++last_id_, "", stream->origin};
    client.nonce = random_hex();
    client.deadline = loop_.after(timeouts_.greeting, [this, &client] { turn_away(client, std::nullopt); });
    client.connection = std::make_unique<Connection>(loop_, std::move(stream->socket), timeouts_);
    const auto closed = [this, &client](const Hangup& hangup) {
        const Message remark = msg("A call from {0} failed. {1}", client.join_request.origin, hangup.why);
        turn_away(client, std::nullopt, hangup.goodbye == Goodbye::fault ? remark : Message());
    };
    client.connection->hand_to({[this, &client](FieldReader& line) { return hear(client, line); }, closed});
    client.connection->send(greeting({client.nonce}));
}

Result<void> ServerHandshake::hear(Client& client, FieldReader& line) {
    if (client.stage != Client::Stage::silent) return line.malformed();
    if (const auto greeted = read_greeting(line); !greeted) return greeted.failure();
    const bool resumes = line.take("resume");
    if (!resumes && !line.take("join")) return line.malformed();
    const std::string first = line.text();
    const std::string second = line.text();
    if (const auto whole = line.complete(); !whole) return whole.failure();

    if (resumes) {
        hear_resume(client, first, second);
    } else {
        client.join_request.name = tidy_name(first);
        client.code = second;
        hear_join(client);
    }
    return {};
}

void ServerHandshake::hear_join(Client& client) {
    if (!invitation_) return turn_away(client, Goodbye::busy);
    client.deadline.reset();
    if (client.code.empty() || invitation_->code.empty()) {
        client.stage = Client::Stage::awaiting_approval;
        return invitation_->changed({});
    }
    client.stage = Client::Stage::gave_code;
    if (!penalty_) check_next_code();
}

void ServerHandshake::hear_resume(Client& client, const std::string& nonce, const std::string& proof) {
    if (token_.empty() || !same_secret(proof, proof_of(token_, "guest", client.nonce, nonce)))
        return turn_away(client, Goodbye::stranger);
    client.connection->send({"welcome", proof_of(token_, "host", client.nonce, nonce)});
    returned_(release(client));
}

void ServerHandshake::check_next_code() {
    penalty_.reset();
    const auto client = std::ranges::find(clients_, Client::Stage::gave_code, &Client::stage);
    if (client == clients_.end()) return;
    if (same_secret(client->code, invitation_->code)) return admit(*client);
    penalty_ = loop_.after(timeouts_.wrong_code, [this] { check_next_code(); });
    turn_away(*client, Goodbye::code,
              msg("A caller from {0} gave a wrong code.", client->join_request.origin));
}

void ServerHandshake::admit(Client& client) {
    const std::string name = client.join_request.name;
    const auto admitted = invitation_->admitted;
    admitted(release(client), name);
}

void ServerHandshake::turn_away(Client& client, std::optional<Goodbye> goodbye, const Message& remark) {
    const bool is_news = client.stage == Client::Stage::awaiting_approval || !remark.empty();
    const auto connection = release(client);
    if (goodbye) connection->close(*goodbye);
    if (invitation_ && is_news) invitation_->changed(remark);
}

std::unique_ptr<Connection> ServerHandshake::release(Client& client) {
    auto connection = std::move(client.connection);
    clients_.erase(std::ranges::find(clients_, &client, [](Client& each) { return &each; }));
    return connection;
}

}  // namespace qiguan::net
