// How far a student's outputs are from the teacher's opinion, and which way each should move.
#pragma once

#include "games/go/train/samples.h"

namespace qiguan::go::train {

// Each part is weighted, and 0 for a perfect copy.
struct Loss {
    double policy = 0;
    double result = 0;
    double lead = 0;
    double ownership = 0;
    double same_move = 0;  // no loss: 1 if both like the same move best

    double total() const { return policy + result + lead + ownership; }
    void add(const Loss& other, double share);
};

struct Output {
    const Matrix& value;
    Matrix& slope;
};

struct Outputs {
    Output moves;
    Output passing;
    Output result;
    Output scores;
    Output ownership;
};

// Also sets the slopes.
Loss loss_of(const Sample& sample, const Outputs& outputs);

}  // namespace qiguan::go::train
