#include "games/go/train/student.h"

#include <cmath>
#include <utility>

#include "core/base/text.h"
#include "games/go/network/model_reader.h"
#include "games/go/train/trouble.h"

namespace qiguan::go::train {
namespace {

constexpr int pooled_channels = 16;
constexpr int policy_channels = 16;
constexpr int value_channels = 32;
constexpr int value_hidden = 48;
constexpr int pooling_period = 3;  // in blocks
constexpr int stem_area = Student::stem_extent * Student::stem_extent;

// There is no normalisation, so whatever is added to the trunk, and every output, starts small.
constexpr float rectified_gain = 1.4F;
constexpr float quiet_gain = 0.2F;

std::string binary_numbers(const Matrix& matrix) {
    std::string bytes(binary_mark);
    for (int row = 0; row < matrix.rows(); ++row)
        bytes.append(reinterpret_cast<const char*>(matrix[row]), matrix.columns() * sizeof(float));
    return bytes + '\n';
}

// Adds each layer to the operations and to the file at once, as the two have the same order.
class Builder {
public:
    Builder(Student& student, Random& random) : student_(student), random_(random) {}

    void say(const std::string& words) { heading_ += words + '\n'; }

    int trunk(const Shape& shape) {
        const int channels = shape.channels;
        say(fmt::format("8 {0} {1}\ntrunk {2} {3} {3} {3} {4} {4}", plane_count, global_count, shape.blocks,
                        channels, pooled_channels));
        say(fmt::format("stem {0} {0} {1} {2} 1 1", Student::stem_extent, plane_count, channels));
        const int stamps = parameter(Parameter::Kind::stem, stem_area * plane_count, channels, 1);
        const int globals =
            dense(add({Operation::Kind::globals}, global_count), channels, Parameter::Kind::output);
        int trunk = add({Operation::Kind::stem, Operation::none, stamps, globals}, channels);
        for (int block = 0; block < shape.blocks; ++block) {
            const bool pools = block % pooling_period == 1;
            say(fmt::format("{} block{}", pools ? "gpool_block" : "ordinary_block", block));
            const int input = rectified(trunk);
            int middle = convolution(input, channels, rectified_gain);
            if (pools) middle = broadcast(pooled(input), middle);
            trunk = convolution(rectified(middle), channels, quiet_gain, trunk);
        }
        return rectified(trunk);
    }

    void heads(int trunk) {
        say("policy");
        const int local = pointwise(trunk, policy_channels, Parameter::Kind::hidden);
        const int whole = pooled(trunk);
        student_.moves = pointwise(rectified(broadcast(whole, local)), 1, Parameter::Kind::output);
        student_.passing = dense(whole, 1, Parameter::Kind::output);

        say("value");
        const int points = rectified(pointwise(trunk, value_channels, Parameter::Kind::hidden));
        const int summary = add({Operation::Kind::pool_area, points}, 3 * value_channels);
        const int hidden =
            shifted(dense(summary, value_hidden, Parameter::Kind::hidden), Operation::Kind::rectify);
        say("relu");
        student_.result = shifted(dense(hidden, 3, Parameter::Kind::output), Operation::Kind::shift);
        student_.scores = shifted(dense(hidden, 4, Parameter::Kind::output), Operation::Kind::shift);
        student_.ownership = pointwise(points, 1, Parameter::Kind::output);
    }

private:
    int add(const Operation& operation, int width) {
        student_.operations.push_back(operation);
        widths_.push_back(width);
        return static_cast<int>(widths_.size()) - 1;
    }

    int parameter(Parameter::Kind kind, int rows, int columns, float gain) {
        Matrix value(rows, columns);
        const double reach = gain * std::sqrt(3.0 / rows);
        for (int row = 0; row < rows; ++row)
            for (float& weight : std::span(value[row], columns))
                weight = static_cast<float>((2 * random_.fraction() - 1) * reach);
        student_.parameters.push_back({kind, std::move(value), std::exchange(heading_, {})});
        return static_cast<int>(student_.parameters.size()) - 1;
    }

    int product(int input, int outputs, Parameter::Kind kind) {
        const float gain = kind == Parameter::Kind::hidden ? 1 : quiet_gain;
        return add({Operation::Kind::multiply, input, parameter(kind, widths_[input], outputs, gain)},
                   outputs);
    }

    int dense(int input, int outputs, Parameter::Kind kind) {
        say(fmt::format("dense {} {}", widths_[input], outputs));
        return product(input, outputs, kind);
    }

    int pointwise(int input, int outputs, Parameter::Kind kind) {
        say(fmt::format("pointwise 1 1 {} {} 1 1", widths_[input], outputs));
        return product(input, outputs, kind);
    }

    int convolution(int input, int outputs, float gain, int base = Operation::none) {
        say(fmt::format("convolution 3 3 {} {} 1 1", widths_[input], outputs));
        const int filters = parameter(Parameter::Kind::filters, filter_taps * widths_[input], outputs, gain);
        return add({Operation::Kind::convolve, input, filters, base}, outputs);
    }

    int biased(int input, Operation::Kind kind) {
        return add({kind, input, parameter(Parameter::Kind::bias, 1, widths_[input], 0)}, widths_[input]);
    }

    int shifted(int input, Operation::Kind kind) {
        say(fmt::format("bias {}", widths_[input]));
        return biased(input, kind);
    }

    // In the file it is a batch normalisation with a mean of 0 and a variance of 1.
    int rectified(int input) {
        const int width = widths_[input];
        say(fmt::format("norm {} 1e-20 0 1", width));
        heading_ += binary_numbers(Matrix(1, width)) + binary_numbers({1, width, std::vector(width, 1.0F)});
        const int output = biased(input, Operation::Kind::rectify);
        say("relu");
        return output;
    }

    int pooled(int input) {
        const int points = rectified(pointwise(input, pooled_channels, Parameter::Kind::hidden));
        return add({Operation::Kind::pool_maximum, points}, 3 * pooled_channels);
    }

    int broadcast(int summary, int points) {
        const int row = dense(summary, widths_[points], Parameter::Kind::output);
        return add({Operation::Kind::shift, points, Operation::none, row}, widths_[points]);
    }

    Student& student_;
    Random& random_;
    std::vector<int> widths_;  // by operation
    std::string heading_;
};

Matrix transposed(const Matrix& matrix) {
    Matrix turned(matrix.columns(), matrix.rows());
    for (int row = 0; row < matrix.rows(); ++row)
        for (int column = 0; column < matrix.columns(); ++column) turned[column][row] = matrix[row][column];
    return turned;
}

// The terms of all filters at once: by term, and then by input.
Matrix filter_terms(const Matrix& taps) {
    Matrix terms(taps.rows() / filter_taps * most_terms, taps.columns());
    const int width = taps.cell_count() / filter_taps;
    multiply({filter_shares()[0].data(), filter_taps, taps[0], width, terms[0], width, most_terms,
              filter_taps, width});
    return terms;
}

// The convolution that sends a gradient back has each filter turned round, and inputs for outputs.
Matrix reversed_filters(const Matrix& taps) {
    const int inputs = taps.rows() / filter_taps;
    Matrix reversed(filter_taps * taps.columns(), inputs);
    for (int row = 0; row < taps.rows(); ++row)
        for (int output = 0; output < taps.columns(); ++output)
            reversed[(filter_taps - 1 - row / inputs) * taps.columns() + output][row % inputs] =
                taps[row][output];
    return reversed;
}

}  // namespace

Student::Student(const Shape& shape, Random& random) : shape_(shape) {
    Builder builder(*this, random);
    builder.heads(builder.trunk(shape));
    prepare();
}

// The name holds the shape and the samples seen: qiguan-b6-c48-s1000.
std::string Student::write() const {
    std::string bytes = fmt::format("qiguan-b{}-c{}-s{}\n", shape_.blocks, shape_.channels, samples_seen);
    for (const Parameter& parameter : parameters)
        bytes += parameter.heading + binary_numbers(parameter.value);
    return bytes;
}

Result<Student> Student::read(std::string_view bytes) {
    const auto network = read_network(bytes);
    if (!network) return network.failure();
    const Failure foreign = trouble("This network was not made by this trainer.");
    const std::string_view name = bytes.substr(0, bytes.find('\n'));
    const auto parts = split(name, '-');
    if (parts.size() != 4 || parts[0] != "qiguan" || std::ranges::count(parts, "") > 0) return foreign;
    const Shape shape{parse_int(parts[1].substr(1)).value_or(0), parse_int(parts[2].substr(1)).value_or(0)};
    if (shape.blocks != std::ssize(network->blocks) || shape.channels != network->from_globals.columns() ||
        1.0 * shape.blocks * shape.channels * shape.channels > static_cast<double>(bytes.size()))
        return foreign;

    Random unused(0);
    Student student(shape, unused);
    student.samples_seen = parse_unsigned(parts[3].substr(1)).value_or(0);
    if (student.write().size() != bytes.size()) return foreign;
    bytes.remove_prefix(name.size() + 1);
    for (Parameter& parameter : student.parameters) {
        if (!bytes.starts_with(parameter.heading)) return foreign;
        bytes.remove_prefix(parameter.heading.size());
        Matrix& value = parameter.value;
        value = ModelText(bytes).matrix(value.rows(), value.columns());
        bytes.remove_prefix(binary_numbers(value).size());
    }
    student.prepare();
    return student;
}

void Student::prepare() {
    for (Parameter& parameter : parameters) {
        const Matrix& value = parameter.value;
        if (parameter.kind == Parameter::Kind::filters) {
            parameter.forward = filter_terms(value);
            parameter.backward = filter_terms(reversed_filters(value));
        } else if (parameter.kind == Parameter::Kind::stem) {
            parameter.forward = stamps_of(value, stem_extent);
        } else {
            parameter.forward = value;
            parameter.backward = transposed(value);
        }
    }
}

Matrix Student::folded(const Parameter& parameter, const Matrix& gradient) {
    Matrix sum(parameter.value.rows(), parameter.value.columns());
    if (parameter.kind == Parameter::Kind::filters) {
        const int width = sum.cell_count() / filter_taps;
        multiply({filter_shares()[0].data(), 1, gradient[0], width, sum[0], width, filter_taps, most_terms,
                  width, true, filter_taps});
        return sum;
    }
    for (int row = 0; row < sum.rows(); ++row)
        std::copy_n(gradient[parameter.kind == Parameter::Kind::stem ? stamp_row(row, stem_extent) : row],
                    sum.columns(), sum[row]);
    return sum;
}

}  // namespace qiguan::go::train
