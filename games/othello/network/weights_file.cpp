#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/base/embed.h"
#include "games/othello/network/network.h"
#include "search/gzip.h"

QIGUAN_EMBED(othello_weights, "games/othello/network/weights.gz");

namespace qiguan::othello {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view weights_heading = "qiguan othello weights 2\n";

bool in_range(const Network::Head& head) {
    const auto weights = std::bit_cast<std::array<std::int16_t, sizeof head / 2>>(head);
    return std::ranges::all_of(weights, [](int weight) { return std::abs(weight) <= largest_weight; });
}

}  // namespace

void Network::set_rows(std::span<const std::int8_t> weights) {
    using Half = search::VectorOf<std::uint8_t, row_width>::Type;
    using Pairs = search::VectorOf<std::uint16_t, sizeof(Row)>::Type;
    for (int row = 0; const int mirror : mirror_rows()) {
        Half own;
        Half mirrored;
        std::memcpy(&own, &weights[row * row_width], sizeof own);
        std::memcpy(&mirrored, &weights[mirror * row_width], sizeof mirrored);
        const Pairs pairs = __builtin_convertvector(own, Pairs) | __builtin_convertvector(mirrored, Pairs)
                                                                      << 8;
        std::memcpy(&rows[row], &pairs, sizeof pairs);
        ++row;
    }
}

std::string pack(const Network& network) {
    std::string bytes(weights_heading);
    bytes.append(reinterpret_cast<const char*>(&network.heads), sizeof network.heads);
    for (int row = 0; row < row_count; ++row)
        for (int lane = 0; lane < row_width; ++lane) bytes += static_cast<char>(network.rows[row][2 * lane]);
    return search::gzip(bytes);
}

Result<std::unique_ptr<Network>> unpack_network(std::string_view bytes) {
    constexpr std::size_t row_bytes = std::size_t{row_count} * row_width;
    constexpr std::size_t file_bytes = weights_heading.size() + sizeof(Network::heads) + row_bytes;
    const auto file = search::gunzip(bytes, 2 * file_bytes);
    if (!file) return file.failure();
    if (file->size() == file_bytes && file->starts_with(weights_heading)) {
        auto network = std::make_unique<Network>();
        std::memcpy(&network->heads, &(*file)[weights_heading.size()], sizeof network->heads);
        network->set_rows(
            {reinterpret_cast<const std::int8_t*>(&(*file)[file_bytes - row_bytes]), row_bytes});
        if (std::ranges::all_of(network->heads, in_range)) return network;
    }
    return fail("These are not weights for this version's Othello network.");
}

const Result<std::unique_ptr<Network>>& built_in_network() {
    static const auto network = unpack_network(othello_weights());
    return network;
}

}  // namespace qiguan::othello
