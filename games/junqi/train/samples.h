// Turns a played game into positions to learn from. In dark mode it learns the players' habits on the way.
#pragma once

#include <vector>

#include "core/base/random.h"
#include "games/junqi/train/played_game.h"
#include "games/junqi/two/network/network.h"

namespace qiguan::junqi {

struct Sample {
    std::vector<Input> inputs;
    float material_lead;
    float value;  // the label
};

struct Turn {
    Army mover;
    // Of a flip: how much better for the mover the piece is than the mean of those that it might have been.
    float luck = 0;
};

// An army's label before each ply, by TD(λ), less the luck that came later. `lambda` is the weight of the
// later values against the search's own.
std::vector<float> labels_of(const PlayedGame& game, const std::vector<Turn>& turns, Army viewer,
                             float lambda);

class Labeller {
public:
    // It keeps a `share` of the positions.
    Labeller(Network& network, float lambda, double share, Random& random)
        : network_(network), lambda_(lambda), share_(share), random_(random) {}

    Result<void> add_samples(std::vector<Sample>& samples, const PlayedGame& game);

private:
    float without_optimism(float label);

    Network& network_;
    float lambda_;
    double share_;
    Random& random_;
    double label_sum_ = 0;
    double doubt_sum_ = 100;  // so that the first few labels change little
};

}  // namespace qiguan::junqi
