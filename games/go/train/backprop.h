// Runs a student forwards on one sample, keeping every result, and then backwards to the gradient of its
// loss.
#pragma once

#include "games/go/train/loss.h"
#include "games/go/train/student.h"

namespace qiguan::go::train {

// Each thread has its own.
class Tape {
public:
    explicit Tape(const Student& student);

    Loss measure(const Sample& sample);
    // The same, and adds to the gradients.
    Loss learn(const Sample& sample);
    // By parameter, summed since the last call.
    std::vector<Matrix> take_gradients();

private:
    void forward(int index, const Features& features);
    void backward(int index, const Features& features);
    void convolve(const Matrix& in, const Matrix& filters, int size, Matrix& terms, Matrix& out);
    void add_filter_gradient(const Matrix& terms, const Matrix& slope, int size, Matrix& gradient);
    void add_stamp_gradient(const Features& features, const Matrix& slope, Matrix& gradient);

    const Student& student_;
    // By operation.
    std::vector<Matrix> values_;
    std::vector<Matrix> slopes_;  // of the loss, against the values
    std::vector<Matrix> terms_;   // of a convolution's input
    // By parameter, against its `forward`.
    std::vector<Matrix> gradients_;
    Matrix products_;
    Matrix scratch_;
};

}  // namespace qiguan::go::train
