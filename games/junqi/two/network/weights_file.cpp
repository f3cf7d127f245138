// A weights file is gzip of a heading, the head and the habits as floats, and the rows as 16-bit integers.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "core/base/embed.h"
#include "games/junqi/two/network/network.h"
#include "search/gzip.h"

QIGUAN_EMBED(junqi_open_weights, "games/junqi/two/network/open.gz");
QIGUAN_EMBED(junqi_dark_weights, "games/junqi/two/network/dark.gz");
QIGUAN_EMBED(junqi_flip_weights, "games/junqi/two/network/flip.gz");

namespace qiguan::junqi {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view weights_heading = "qiguan junqi weights 1\n";
constexpr float steps_per_unit = 1024;
using PackedRow = std::array<std::int16_t, first_layer_units>;

template <Mode Wanted, std::string_view (*Packed)()>
const Network& unpacked_network() {
    static const Network network = *unpack_network(Wanted, Packed());
    return network;
}

}  // namespace

std::string pack(const Network& network) {
    std::string bytes(weights_heading);
    const auto write = [&](const auto& part) {
        bytes.append(reinterpret_cast<const char*>(&part), sizeof part);
    };
    write(network.head);
    write(network.habits);
    for (const FirstLayer& row : network.rows) {
        PackedRow packed;
        std::ranges::transform(row, packed.begin(), [](float weight) {
            return static_cast<std::int16_t>(
                std::clamp<long>(std::lround(weight * steps_per_unit), INT16_MIN, INT16_MAX));
        });
        write(packed);
    }
    return search::gzip(bytes);
}

Result<Network> unpack_network(Mode mode, std::string_view bytes) {
    Network network(mode);
    const auto unpacked = search::gunzip(bytes, limits::weights_bytes);
    if (!unpacked) return unpacked.failure();
    if (!unpacked->starts_with(weights_heading) ||
        unpacked->size() != weights_heading.size() + sizeof network.head + sizeof network.habits +
                                network.rows.size() * sizeof(PackedRow))
        return Failure{Message::verbatim("These are not weights for this mode of Junqi.")};

    const char* next = unpacked->data() + weights_heading.size();
    const auto read = [&](auto& part) {
        std::memcpy(&part, next, sizeof part);
        next += sizeof part;
    };
    read(network.head);
    read(network.habits);
    for (FirstLayer& row : network.rows) {
        PackedRow packed;
        read(packed);
        std::ranges::transform(packed, row.begin(), [](float steps) { return steps / steps_per_unit; });
    }
    return network;
}

const Network& built_in_network(Mode mode) {
    if (mode == Mode::open) return unpacked_network<Mode::open, junqi_open_weights>();
    if (mode == Mode::dark) return unpacked_network<Mode::dark, junqi_dark_weights>();
    return unpacked_network<Mode::flip, junqi_flip_weights>();
}

}  // namespace qiguan::junqi
