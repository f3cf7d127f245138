#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>

#include "core/base/embed.h"
#include "games/othello/network/network.h"
#include "search/gzip.h"

QIGUAN_EMBED(othello_weights, "games/othello/network/weights.gz");

namespace qiguan::othello {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view weights_heading = "qiguan othello weights 1\n";

bool in_range(const Network::Head& head) {
    const auto weights = std::bit_cast<std::array<std::int16_t, sizeof head / 2>>(head);
    return std::ranges::all_of(weights, [](int weight) { return std::abs(weight) <= largest_weight; });
}

}  // namespace

std::string pack(const Network& network) {
    std::string bytes(weights_heading);
    bytes.append(reinterpret_cast<const char*>(&network.heads), sizeof network.heads);
    for (int row = 0; const int canonical : canonical_rows())
        if (canonical == row++)
            bytes.append(reinterpret_cast<const char*>(&network.rows[canonical]), row_width);
    return search::gzip(bytes);
}

Result<std::unique_ptr<Network>> unpack_network(std::string_view bytes) {
    const auto unpacked = search::gunzip(bytes, sizeof(Network) + std::size_t{row_count} * row_width);
    if (!unpacked) return unpacked.failure();
    std::string_view rest = *unpacked;
    bool valid = rest.starts_with(weights_heading);
    if (valid) rest.remove_prefix(weights_heading.size());
    const auto read = [&](auto& into) {
        valid = valid && rest.size() >= sizeof into;
        if (!valid) return;
        std::memcpy(&into, rest.data(), sizeof into);
        rest.remove_prefix(sizeof into);
    };

    auto network = std::make_unique<Network>();
    read(network->heads);
    for (int row = 0; const int canonical : canonical_rows()) {
        if (canonical == row)
            read(network->rows[row]);
        else
            network->rows[row] = network->rows[canonical];
        ++row;
    }
    if (!valid || !rest.empty() || !std::ranges::all_of(network->heads, in_range))
        return fail("These are not weights for this version's Othello network.");
    return network;
}

const Result<std::unique_ptr<Network>>& built_in_network() {
    static const auto network = unpack_network(othello_weights());
    return network;
}

}  // namespace qiguan::othello
