// How a member's program reaches the club. A confined guest can open no socket, so a process of its own does
// that for it. That one only ever calls this club under this name, so a guest cannot pass for another.
#pragma once

#include <functional>
#include <string>

#include "core/base/result.h"
#include "core/os/descriptor.h"
#include "net/transport/address.h"

namespace qiguan::club {

// Gives a new connection, on which the greeting has been sent.
using Dialer = std::function<Result<Descriptor>()>;

// `guest` is empty for the account itself.
Dialer direct_dialer(net::Address address, std::string guest);
// Forks, so call it before any thread is started. The process ends when the last copy of the result is gone.
Result<Dialer> in_own_process(const Dialer& dial);

}  // namespace qiguan::club
