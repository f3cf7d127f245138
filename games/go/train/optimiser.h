// Moves the weights down their gradient. Hidden layers take Muon's step, the momentum with all its singular
// values set to about 1, which learns much more from each sample than Adam's; the rest take Adam's.
#pragma once

#include "games/go/train/student.h"

namespace qiguan::go::train {

class Optimiser {
public:
    explicit Optimiser(Student& student);

    // `pace` scales the learning rates, from 0 to 1. The size of the gradients does not matter.
    void step(const std::vector<Matrix>& gradients, float pace);

private:
    Student& student_;
    // By parameter.
    std::vector<Matrix> momenta_;
    std::vector<Matrix> squares_;
    int steps_ = 0;
};

}  // namespace qiguan::go::train
