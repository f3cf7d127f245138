// The network that is trained: its weights, the operations that use them, and its file. The file is a KataGo
// model of version 8, so the engine reads it like any other.
#pragma once

#include <string>

#include "core/base/random.h"
#include "games/go/network/network.h"

namespace qiguan::go::train {

struct Parameter {
    enum class Kind : std::uint8_t { stem, filters, hidden, output, bias };

    Kind kind;
    Matrix value;         // as the file has it
    std::string heading;  // all that the file has between the parameter before and this one's numbers
    // The value in the form in which it is applied, and in which a gradient is sent back through it.
    Matrix forward;
    Matrix backward;
};

// Gives one matrix, which later operations name by this one's index.
struct Operation {
    enum class Kind : std::uint8_t {
        globals,
        stem,
        convolve,
        multiply,
        shift,
        rectify,
        pool_maximum,
        pool_area
    };
    static constexpr int none = -1;

    Kind kind;
    int input = none;
    int parameter = none;
    int base = none;  // what the result is added to; if that is one row, then to every row
};

struct Shape {
    int blocks;
    int channels;
};

class Student {
public:
    static constexpr int stem_extent = 5;

    // With random weights.
    Student(const Shape& shape, Random& random);
    // Takes the unpacked bytes that `write` gave.
    static Result<Student> read(std::string_view bytes);
    std::string write() const;

    // Call it after the values have changed.
    void prepare();
    // Turns the gradient of a parameter's `forward` into that of its value.
    static Matrix folded(const Parameter& parameter, const Matrix& gradient);

    std::vector<Parameter> parameters;
    std::vector<Operation> operations;
    // The operations that give the outputs.
    int moves = 0;
    int passing = 0;
    int result = 0;
    int scores = 0;
    int ownership = 0;
    std::uint64_t samples_seen = 0;

private:
    Shape shape_;
};

}  // namespace qiguan::go::train
