#include "games/xiangqi/network/weights.h"

#include <bit>
#include <cstring>
#include <type_traits>

#include "core/base/embed.h"
#include "search/gzip.h"

QIGUAN_EMBED(xiangqi_weights, "games/xiangqi/network/weights.gz");

namespace qiguan::xiangqi {
namespace {

constexpr std::string_view weights_heading = "qiguan xiangqi network 3\n";
constexpr std::size_t largest_weights = weights_heading.size() + sizeof(Weights);

static_assert(std::endian::native == std::endian::little &&
              std::has_unique_object_representations_v<Weights>);

}  // namespace

Result<std::unique_ptr<Weights>> read_weights(std::string_view bytes) {
    const auto plain = search::gunzip(bytes, largest_weights);
    if (!plain) return plain.failure();
    if (!plain->starts_with(weights_heading) || plain->size() != weights_heading.size() + sizeof(Weights))
        return fail("These are not the weights of this Xiangqi network.");
    auto weights = std::make_unique<Weights>();
    std::memcpy(weights.get(), plain->data() + weights_heading.size(), sizeof(Weights));
    return weights;
}

std::string write_weights(const Weights& weights) {
    return search::gzip(
        std::string(weights_heading).append(reinterpret_cast<const char*>(&weights), sizeof weights));
}

std::string_view built_in_weights() {
    return xiangqi_weights();
}

}  // namespace qiguan::xiangqi
