// One-out-of-n oblivious transfer in two messages (Naor and Pinkas, "Efficient oblivious transfer protocols",
// 2001, section 3.1), on ristretto255. The chooser learns one byte of the sender's table and nothing of the
// others, and the sender does not learn which. Messages are hex.
//
// All randomness comes from `entropy`, so that an audit can repeat a transfer. It must never serve twice.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace qiguan::net::oblivious_transfer {

std::string request(std::string_view entropy, std::size_t index);
bool is_request(std::string_view message);

// The entries carry no tag. With one, a sender could spoil an entry and see whether it was the one chosen.
std::string answer(std::string_view entropy, std::string_view request, std::span<const std::uint8_t> table);
bool is_answer(std::string_view message, std::size_t entries);

// Takes what `request` was given. With another index, it gives noise.
std::uint8_t open(std::string_view entropy, std::size_t index, std::string_view answer);

}  // namespace qiguan::net::oblivious_transfer
