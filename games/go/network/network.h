// A residual network of the kind that KataGo trains (Wu, "Accelerating Self-Play Learning in Go", 2019).
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "games/go/network/convolution.h"
#include "games/go/network/layers.h"
#include "search/gzip.h"

namespace qiguan::go {

// Pools some channels over the whole board, and turns them into a bias for every point.
struct PoolingBias {
    Convolution convolution;
    BatchNorm norm;
    Matrix to_bias;  // from the pooled channels
};

// A pre-activation residual block, or a nested bottleneck block.
struct Block {
    BatchNorm first_norm;
    Convolution first;
    std::optional<PoolingBias> pooling_bias;  // in parallel with `first`
    std::vector<Block> nested;                // between the two
    BatchNorm second_norm;
    Convolution second;
};

// A fully connected layer.
struct Dense {
    Matrix weights;
    BatchNorm norm;
};

struct PolicyHead {
    Convolution first;
    PoolingBias pooling_bias;
    BatchNorm norm;
    Convolution to_moves;
    std::vector<Dense> to_pass;  // from the pooled channels
};

struct ValueHead {
    Convolution first;
    BatchNorm norm;
    Dense hidden;     // from the pooled channels
    Dense to_result;  // a win, a loss, no result
    Dense to_scores;
    Convolution to_ownership;
};

inline constexpr int lead_output = 2;  // of `to_scores`
inline constexpr float usual_lead_unit = 20;

// It never changes once it is read, so any number of threads may share one.
struct Network {
    Matrix patches;
    int patch_extent = 1;
    Matrix from_globals;
    std::vector<Block> blocks;
    BatchNorm last_norm;
    PolicyHead policy;
    ValueHead value;
    float lead_unit = usual_lead_unit;
    std::size_t weight_count = 0;
};

// Parses an uncompressed KataGo model, binary or text. Refuses a damaged or unsupported one.
Result<Network> read_network(std::string_view bytes, const search::Unpacking& go_on = {});

}  // namespace qiguan::go
