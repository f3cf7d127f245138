#include "net/session/guest_session.h"

#include <utility>

namespace qiguan::net {

GuestSession::GuestSession(EventLoop& loop, LinkedGame linked, const Timeouts& timeouts, SecureLink host)
    : RemoteSession(loop, std::move(linked), timeouts) {
    if (host.connection)
        attach(std::move(host));
    else
        call_host();
}

void GuestSession::call_host() {
    if (const auto saved = save_file().is_behind() ? save() : Result<void>(); !saved)
        return call_later(saved.error());
    const auto secured = [this](SecureLink host) {
        call_.reset();
        attach(std::move(host));
    };
    // Anybody on the path could have sent a refusal, so none is final.
    const auto failed = [this](const Hangup& hangup) { call_later(hangup.why); };
    const bool upgrades = !link_state().token.empty();
    call_ = std::make_unique<ClientHandshake>(loop(), link_state().address,
                                              upgrades ? Purpose::upgrade : Purpose::rejoin,
                                              upgrades ? link_state().token : link_state().rejoin_key,
                                              timeouts(), ClientHandshake::Handlers{secured, failed});
}

void GuestSession::call_later(const Message& trouble) {
    link_lost(false);
    report(trouble);
}

void GuestSession::link_lost(bool for_good) {
    call_.reset();
    next_try_ = for_good ? nullptr : loop().after(timeouts().retry, [this] { call_host(); });
}

}  // namespace qiguan::net
