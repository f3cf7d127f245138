#include "net/protocol/client_handshake.h"

#include <stop_token>
#include <utility>

#include "net/transport/stream.h"

namespace qiguan::net {
namespace {

constexpr std::uint64_t oldest_version = 1;

}  // namespace

ClientHandshake::ClientHandshake(EventLoop& loop, Address address, Purpose purpose, std::string_view password,
                                 const Timeouts& timeouts, Handlers handlers)
    : loop_(loop),
      address_(std::move(address)),
      timeouts_(timeouts),
      handlers_(std::move(handlers)),
      exchange_(Role::guest, purpose, password, session_id_) {
    start_dialling();
}

void ClientHandshake::start_dialling() {
    dialling_.emplace(loop_,
                      [this, address = address_](const std::stop_token& stop, const Task::Deliver& deliver) {
                          const auto socket = std::make_shared<Result<Descriptor>>(dial(address, stop));
                          deliver([this, socket] { connected(std::move(*socket)); });
                      });
}

void ClientHandshake::connected(Result<Descriptor> socket) {
    if (!socket) return give_up({std::nullopt, socket.error()});
    connection_ = std::make_unique<Connection>(loop_, *std::move(socket), timeouts_);
    const auto hear = [this](FieldReader& line) {
        return stage_ == Stage::awaiting_proof ? hear_proof(line) : hear_share(line);
    };
    connection_->hand_to({hear, [this](const Hangup& hangup) { give_up(hangup); }});
    if (stage_ == Stage::awaiting_share)
        connection_->send(greeting({word_for(purpose_words, exchange_.purpose()), session_id_,
                                    KeyExchange::commitment_to(exchange_.share())}));
}

void ClientHandshake::give_up(Hangup hangup) const {
    if (stage_ == Stage::telling_old_host)
        hangup = {Goodbye::fault, check_version(oldest_version, Role::host).error()};
    // Whoever has had a proof has had a guess at the code. A goodbye keeps the caller from trying again
    // unasked.
    if (stage_ == Stage::awaiting_proof && exchange_.purpose() == Purpose::code && !hangup.goodbye)
        hangup = {Goodbye::left, msg("The host has gone.")};
    const auto failed = handlers_.failed;
    failed(hangup);
}

Result<void> ClientHandshake::hear_share(FieldReader& line) {
    const std::uint64_t version = greeted_version(line);
    // Such a host hangs up at our greeting. On a second call it is told who must upgrade instead.
    if (version == oldest_version && stage_ == Stage::awaiting_share) {
        stage_ = Stage::telling_old_host;
        connection_.reset();
        redial_ = loop_.after(timeouts_.retry, [this] { start_dialling(); });
        return {};
    }
    if (auto known = check_version(version, Role::host); !known) return known;
    const bool is_share = exchange_.take_share(line.text());
    if (!is_share || !line.complete() || stage_ != Stage::awaiting_share) return line.malformed();
    stage_ = Stage::awaiting_proof;
    connection_->send({"proof", exchange_.proof(), exchange_.share()});
    return {};
}

Result<void> ClientHandshake::hear_proof(FieldReader& line) {
    const std::string proof = line.text();
    if (line.verb() != "proof" || !line.complete()) return line.malformed();
    if (!exchange_.is_partners_proof(proof)) {
        const Goodbye why = exchange_.purpose() == Purpose::code ? Goodbye::code : Goodbye::stranger;
        connection_.reset();
        give_up({why, goodbye_text(why)});
        return {};
    }
    const auto secured = handlers_.secured;
    secured(exchange_.secure(std::move(connection_)));
    return {};
}

}  // namespace qiguan::net
