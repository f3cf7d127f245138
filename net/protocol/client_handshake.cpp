#include "net/protocol/client_handshake.h"

#include <stop_token>
#include <utility>

#include "net/protocol/messages.h"
#include "net/transport/stream.h"

namespace qiguan::net {

ClientHandshake::ClientHandshake(EventLoop& loop, const Address& address, Credentials credentials,
                                 const Timeouts& timeouts, Handlers handlers)
    : loop_(loop),
      credentials_(std::move(credentials)),
      timeouts_(timeouts),
      handlers_(std::move(handlers)),
      nonce_(random_hex()),
      dialling_(loop, [this, address](const std::stop_token& stop, const Task::Deliver& deliver) {
          const auto socket = std::make_shared<Result<Descriptor>>(dial(address, stop));
          deliver([this, socket] { connected(std::move(*socket)); });
      }) {}

void ClientHandshake::connected(Result<Descriptor> socket) {
    if (!socket) return give_up({std::nullopt, socket.error()});
    connection_ = std::make_unique<Connection>(loop_, *std::move(socket), timeouts_);
    connection_->hand_to({[this](FieldReader& line) { return hear(line); },
                          [this](const Hangup& hangup) { give_up(hangup); }});
}

void ClientHandshake::give_up(const Hangup& hangup) const {
    const auto failed = handlers_.failed;
    failed(hangup);
}

Result<void> ClientHandshake::hear_greeting(FieldReader& line) {
    if (const auto greeted = read_greeting(line); !greeted) return greeted.failure();
    host_nonce_ = line.text();
    if (const auto whole = line.complete(); !whole) return whole.failure();
    const auto& [name, code, token] = credentials_;
    connection_->send(token.empty()
                          ? greeting({"join", name, code})
                          : greeting({"resume", nonce_, proof_of(token, "guest", *host_nonce_, nonce_)}));
    if (handlers_.awaiting_approval) handlers_.awaiting_approval();
    return {};
}

Result<void> ClientHandshake::hear(FieldReader& line) {
    if (!host_nonce_) return hear_greeting(line);
    const std::string word = line.text();
    if (line.verb() != "welcome" || word.empty() || !line.complete()) return line.malformed();
    // Whoever has taken over the address must not be sent this player's secrets.
    const std::string token = credentials_.token;
    if (!token.empty() && !same_secret(word, proof_of(token, "host", *host_nonce_, nonce_))) {
        connection_.reset();
        give_up({Goodbye::stranger, goodbye_text(Goodbye::stranger)});
        return {};
    }
    const auto answered = handlers_.answered;
    answered(std::move(connection_), token.empty() ? word : token);
    return {};
}

}  // namespace qiguan::net
