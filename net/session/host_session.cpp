#include "net/session/host_session.h"

#include <utility>

namespace qiguan::net {

HostSession::HostSession(EventLoop& loop, LinkedGame linked, const Timeouts& timeouts,
                         std::unique_ptr<ServerHandshake> handshake, SecureLink guest)
    : RemoteSession(loop, std::move(linked), timeouts), handshake_(std::move(handshake)) {
    if (!guest.connection) {
        start_listening();
        return;
    }
    accept_rejoins();
    seat_guest(std::move(guest));
}

// The disk may be full, the adapter off, or the port not free yet.
void HostSession::start_listening() {
    const auto saved = save_file().is_behind() ? save() : Result<void>();
    auto handshake =
        saved ? ServerHandshake::open(loop(), link_state().address, timeouts()) : saved.failure();
    if (!handshake) {
        next_try_ = loop().after(timeouts().retry, [this] { start_listening(); });
        return report(handshake.error());
    }
    handshake_ = *std::move(handshake);
    accept_rejoins();
    handshake_->listener().expect_calls(true);
    report(partner_awaited());
}

void HostSession::accept_rejoins() {
    const auto password = [this](Purpose purpose) {
        return purpose == Purpose::upgrade ? link_state().token : link_state().rejoin_key;
    };
    handshake_->reserve(
        {password, [this](SecureLink guest) { seat_guest(std::move(guest)); }},
        [this](const Message& trouble) { report(trouble.empty() ? partner_awaited() : trouble); });
}

void HostSession::seat_guest(SecureLink guest) {
    // The guest may notice a dead link before the host does.
    if (is_linked()) hang_up(Goodbye::replaced, LinkStatus::State::waiting, msg("The link was lost."));
    handshake_->listener().expect_calls(false);
    attach(std::move(guest));
}

void HostSession::link_lost(bool for_good) {
    next_try_.reset();
    if (for_good) return handshake_.reset();
    handshake_->listener().expect_calls(true);
    if (!save_file().is_behind()) return;
    // Not at once, for this may be called from the handshake.
    next_try_ = loop().after(Duration::zero(), [this] {
        if (is_linked()) return;
        handshake_.reset();
        start_listening();
    });
}

}  // namespace qiguan::net
