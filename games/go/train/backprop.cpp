#include "games/go/train/backprop.h"

#include <bit>

#include "games/go/network/simd.h"

namespace qiguan::go::train {
namespace {

using Kind = Operation::Kind;

// Calls `[]<class Lanes>(int offset, int column)` for every vector of a matrix.
template <class Work>
void for_each_vector(const Matrix& matrix, const Work& work) {
    vectorised([work, cells = matrix.cell_count(), width = matrix.width()]<class Lanes>() {
        const Work own = work;  // which no store can alias
        for (int row = 0; row < cells; row += width)
            for (int column = 0; column < width; column += lane_count<Lanes>)
                own.template operator()<Lanes>(row + column, column);
    });
}

// To a matrix of the same shape, or all rows to one.
void accumulate(const Matrix& from, Matrix& to) {
    if (from.rows() == to.rows()) return add_numbers(from[0], to[0], from.cell_count());
    for_each_vector(from, [in = from[0], out = to[0]]<class Lanes>(int offset, int column) {
        lanes_at<Lanes>(out + column) += lanes_at<Lanes>(in + offset);
    });
}

void rectify(const Matrix& in, const Matrix& bias, Matrix& out) {
    out.reshape(in.rows(), in.columns());
    for_each_vector(in, [from = in[0], shift = bias[0], to = out[0]]<class Lanes>(int offset, int column) {
        lanes_at<Lanes>(to + offset) =
            larger(lanes_at<Lanes>(from + offset) + lanes_at<Lanes>(shift + column), Lanes{});
    });
}

void unrectify(const Matrix& value, const Matrix& slope, Matrix& input_slope, Matrix& bias_gradient) {
    for_each_vector(value, [out = value[0], from = slope[0], to = input_slope[0],
                            bias = bias_gradient[0]]<class Lanes>(int offset, int column) {
        const Lanes passed = lanes_at<Lanes>(out + offset) > 0 ? lanes_at<Lanes>(from + offset) : Lanes{};
        lanes_at<Lanes>(to + offset) += passed;
        lanes_at<Lanes>(bias + column) += passed;
    });
}

void unpool(const Matrix& in, const Matrix& pooled, const Matrix& slope, int size, Kind kind,
            Matrix& input_slope) {
    const int channels = in.columns();
    const auto [by_size, by_area] = size_weights(size);
    Matrix through_mean(1, channels);
    for (int channel = 0; channel < channels; ++channel) {
        const float third = slope[0][2 * channels + channel];
        through_mean[0][channel] = (slope[0][channel] + slope[0][channels + channel] * by_size +
                                    (kind == Kind::pool_area ? third * by_area : 0)) /
                                   static_cast<float>(in.rows());
        if (kind == Kind::pool_area) continue;
        int row = 0;
        while (row + 1 < in.rows() && in[row][channel] != pooled[0][2 * channels + channel]) ++row;
        input_slope[row][channel] += third;
    }
    add_to_rows(through_mean, input_slope);
}

}  // namespace

Tape::Tape(const Student& student)
    : student_(student), values_(student.operations.size()), slopes_(values_.size()), terms_(values_.size()) {
    for (const Parameter& parameter : student.parameters)
        gradients_.emplace_back(parameter.forward.rows(), parameter.forward.columns());
}

Loss Tape::measure(const Sample& sample) {
    for (int index = 0; index < std::ssize(values_); ++index) forward(index, sample.features);
    for (std::size_t index = 0; index < values_.size(); ++index)
        slopes_[index].reset(values_[index].rows(), values_[index].columns());
    const auto output = [&](int index) { return Output{values_[index], slopes_[index]}; };
    return loss_of(sample, {output(student_.moves), output(student_.passing), output(student_.result),
                            output(student_.scores), output(student_.ownership)});
}

Loss Tape::learn(const Sample& sample) {
    const Loss loss = measure(sample);
    for (auto index = static_cast<int>(values_.size()); index-- > 0;) backward(index, sample.features);
    return loss;
}

std::vector<Matrix> Tape::take_gradients() {
    std::vector<Matrix> taken;
    for (Matrix& gradient : gradients_) {
        taken.push_back(Student::folded(student_.parameters[taken.size()], gradient));
        gradient.reset(gradient.rows(), gradient.columns());
    }
    return taken;
}

void Tape::forward(int index, const Features& features) {
    const auto [kind, input, parameter, base] = student_.operations[index];
    const auto weights = [&, at = parameter]() -> const Matrix& { return student_.parameters[at].forward; };
    Matrix& out = values_[index];
    switch (kind) {
        case Kind::globals: out = Matrix(1, global_count, features.globals); break;
        case Kind::stem:
            out.reset(features.cell_count(), weights().columns());
            add_stamps(weights(), Student::stem_extent, features, scratch_, out);
            break;
        case Kind::convolve:
            out.reset(features.cell_count(), weights().columns());
            convolve(values_[input], weights(), features.size, terms_[index], out);
            break;
        case Kind::multiply:
            out.reset(values_[input].rows(), weights().columns());
            add_product(values_[input], weights(), out);
            break;
        case Kind::shift:
            out = values_[input];
            if (parameter != Operation::none) add_to_rows(weights(), out);
            break;
        case Kind::rectify: rectify(values_[input], weights(), out); break;
        case Kind::pool_maximum: pool(values_[input], features.size, Pool::with_maximum, out); break;
        case Kind::pool_area: pool(values_[input], features.size, Pool::with_area, out); break;
    }
    if (base == Operation::none) return;
    if (values_[base].rows() == 1) return add_to_rows(values_[base], out);
    accumulate(values_[base], out);
}

void Tape::backward(int index, const Features& features) {
    const auto [kind, input, parameter, base] = student_.operations[index];
    const Matrix& slope = slopes_[index];
    if (base != Operation::none) accumulate(slope, slopes_[base]);
    switch (kind) {
        case Kind::globals: break;
        case Kind::stem: add_stamp_gradient(features, slope, gradients_[parameter]); break;
        case Kind::convolve:
            add_filter_gradient(terms_[index], slope, features.size, gradients_[parameter]);
            convolve(slope, student_.parameters[parameter].backward, features.size, terms_[index],
                     slopes_[input]);
            break;
        case Kind::multiply: {
            const Matrix& in = values_[input];
            multiply({in[0], 1, slope[0], slope.width(), gradients_[parameter][0], slope.width(),
                      in.columns(), in.rows(), slope.width(), true, in.width()});
            add_product(slope, student_.parameters[parameter].backward, slopes_[input]);
            break;
        }
        case Kind::shift:
            accumulate(slope, slopes_[input]);
            if (parameter != Operation::none) accumulate(slope, gradients_[parameter]);
            break;
        case Kind::rectify: unrectify(values_[index], slope, slopes_[input], gradients_[parameter]); break;
        case Kind::pool_maximum:
        case Kind::pool_area:
            unpool(values_[input], values_[index], slope, features.size, kind, slopes_[input]);
    }
}

void Tape::convolve(const Matrix& in, const Matrix& filters, int size, Matrix& terms, Matrix& out) {
    const Tiling tiling(size);
    const int tiles = tiling.tile_count();
    terms.reshape(tiling.term_count() * tiles, in.columns());
    products_.reshape(terms.rows(), out.columns());
    for (int tile = 0; tile < tiles; ++tile) tiling.to_terms(in, tile, terms[tile], tiles * in.width());
    for (int term = 0; term < tiling.term_count(); ++term)
        multiply({terms[term * tiles], in.width(), filters[tiling.filter_term(term) * in.columns()],
                  out.width(), products_[term * tiles], out.width(), tiles, in.columns(), out.width(),
                  false});
    for (int tile = 0; tile < tiles; ++tile)
        tiling.add_from_terms(products_[tile], tiles * out.width(), tile, out, 0, out.width());
}

void Tape::add_filter_gradient(const Matrix& terms, const Matrix& slope, int size, Matrix& gradient) {
    const Tiling tiling(size);
    const int tiles = tiling.tile_count();
    const int width = slope.width();
    products_.reshape(terms.rows(), slope.columns());
    for (int tile = 0; tile < tiles; ++tile) tiling.to_products(slope, tile, products_[tile], tiles * width);
    for (int term = 0; term < tiling.term_count(); ++term)
        multiply({terms[term * tiles], 1, products_[term * tiles], width,
                  gradient[tiling.filter_term(term) * terms.columns()], width, terms.columns(), tiles, width,
                  true, terms.width()});
}

// The slopes around all points with the same planes are summed before they are shared out among those.
void Tape::add_stamp_gradient(const Features& features, const Matrix& slope, Matrix& gradient) {
    constexpr int area = Student::stem_extent * Student::stem_extent;
    const auto cells = cells_by_planes(features);
    scratch_.reset(area, slope.columns());
    for (std::size_t index = 0; index < cells.size(); ++index) {
        for_each_stamp_line(Student::stem_extent, features.size, cells[index],
                            [&](int point, int cell, int count) {
                                add_numbers(slope[cell], scratch_[point], count * slope.width());
                            });
        const Planes planes = features.planes_at(cells[index]);
        if (index + 1 < cells.size() && features.planes_at(cells[index + 1]) == planes) continue;
        for (Planes rest = planes; rest != 0; rest &= rest - 1)
            add_numbers(scratch_[0], gradient[std::countr_zero(rest) * area], scratch_.cell_count());
        scratch_.reset(area, slope.columns());
    }
}

}  // namespace qiguan::go::train
