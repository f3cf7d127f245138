// gzip packing and unpacking, for trained weights and opening tables.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "core/base/limits.h"
#include "core/base/result.h"

namespace qiguan::search {

// Called often with the fraction done. Returning false cancels the unpacking.
using Unpacking = std::function<bool(double share)>;

bool is_gzip(std::string_view bytes);

// Refuses bytes that are damaged, cut short, or longer than `limit` when unpacked.
Result<std::string> gunzip(std::string_view bytes, std::size_t limit, const Unpacking& go_on = {});

// The content of a file that was embedded with QIGUAN_EMBED, unpacked at the first call.
template <std::string_view (*Packed)()>
std::string_view unpacked_once() {
    static const std::string bytes = *gunzip(Packed(), limits::weights_bytes);
    return bytes;
}

// Deterministic: the header holds no time stamp.
std::string gzip(std::string_view bytes);

}  // namespace qiguan::search
