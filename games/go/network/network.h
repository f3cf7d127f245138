// A residual network of the kind that KataGo trains (Wu, "Accelerating Self-Play Learning in Go", 2019).
#pragma once

#include <optional>
#include <string_view>

#include "games/go/network/convolution.h"
#include "games/go/network/layers.h"
#include "search/gzip.h"

namespace qiguan::go {

// Lets every point hear of the whole board.
struct Broadcast {
    Convolution convolution;
    Norm norm;
    Matrix to_bias;  // from the pooled channels
};

// Two convolutions, whose result is added to what came in.
struct Block {
    Norm first_norm;
    Convolution first;
    std::optional<Broadcast> broadcast;  // beside the first
    std::vector<Block> nested;           // between the two
    Norm second_norm;
    Convolution second;
};

// A fully connected layer.
struct Dense {
    Matrix weights;
    Norm norm;
};

struct PolicyHead {
    Convolution first;
    Broadcast broadcast;
    Norm norm;
    Convolution to_moves;
    std::vector<Dense> to_pass;  // from the broadcast's pooled channels
};

struct ValueHead {
    Convolution first;
    Norm norm;
    Dense hidden;     // from the pooled channels
    Dense to_result;  // a win, a loss, no result
    Dense to_scores;
    Convolution to_ownership;
};

inline constexpr int lead_output = 2;  // of `to_scores`
inline constexpr float usual_lead_unit = 20;

// It never changes once it is read, so any number of threads may share one.
struct Network {
    Matrix stamps;
    int stamp_extent = 1;
    Matrix from_globals;
    std::vector<Block> blocks;
    Norm last_norm;
    PolicyHead policy;
    ValueHead value;
    float lead_unit = usual_lead_unit;
    std::size_t weight_count = 0;
};

// Takes an unpacked KataGo model file, binary or text, and refuses one that is damaged or of another kind.
Result<Network> read_network(std::string_view bytes, const search::Unpacking& go_on = {});

}  // namespace qiguan::go
