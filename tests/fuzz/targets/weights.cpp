// The weights of the three networks, and their gzip wrapping. A Go network that is accepted must run.
#include "games/xiangqi/network/weights.h"

#include <cmath>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "games/go/network/evaluator.h"
#include "games/othello/network/network.h"
#include "tests/fuzz/targets/target.h"
#include "tests/games/go/models.h"

namespace qiguan::fuzz {
namespace {

constexpr std::size_t most_unpacked = 16 << 20;

bool read_go_network(std::string_view bytes) {
    const auto network = go::read_network(bytes);
    if (!network) return refused(network.error());
    const go::Position position({.size = go::smallest_size}, {});
    const go::NetOutput output =
        go::Evaluator(*network).evaluate(go::FeatureEncoder().encode(go::search_position(position)));
    insist(std::isfinite(output.win_rate + output.lead + output.policy[0] + output.ownership[0]),
           "an opinion is made of numbers");
    return true;
}

// The other two are a heading and a fixed count of numbers.
bool read_fixed_networks(std::string_view packed) {
    const auto xiangqi = xiangqi::read_weights(packed);
    const auto othello = othello::unpack_network(packed);
    return xiangqi || refused(xiangqi.error()) || othello || refused(othello.error());
}

bool read_any_weights(std::string_view bytes) {
    if (!search::is_gzip(bytes))
        return bytes.starts_with("qiguan") ? read_fixed_networks(search::gzip(bytes))
                                           : read_go_network(bytes);
    const auto unpacked = search::gunzip(bytes, most_unpacked);
    if (!unpacked) return refused(unpacked.error());
    return unpacked->starts_with("qiguan") ? read_fixed_networks(bytes) : read_go_network(*unpacked);
}

Seeds weights_seeds() {
    const std::string zeros = xiangqi::write_weights(*std::make_unique<xiangqi::Weights>());
    return {go::tiny_model(8),
            go::tiny_model(11),
            go::tiny_model(16),
            go::tiny_model(15, false),
            search::gzip(go::tiny_model(13)),
            zeros,
            othello::pack(*std::make_unique<othello::Network>())};
}

}  // namespace

Target weights_target() {
    return {"weights", read_any_weights, weights_seeds};
}

}  // namespace qiguan::fuzz
