// The trainer's ReLU and 3x3 convolution, and their gradients, by Winograd's method as in network/winograd.h.
// It is built as a shared library for convolution.py, since PyTorch multiplies four times as often on a CPU.
#include <algorithm>
#include <array>
#include <cstddef>

#include "games/go/network/matrix.h"

namespace qiguan::go::train {
namespace {

// The library is built for the processor that runs it, and PyTorch aligns its tensors for the widest vector.
#ifdef __AVX512F__
constexpr int lane_count = 16;
constexpr int rows_at_once = 8;  // as many as keep a product's sums in registers
#else
constexpr int lane_count = 8;
constexpr int rows_at_once = 4;
#endif
using Lanes = search::VectorOf<float, lane_count * sizeof(float)>::Type;

constexpr int group_tiles = 32;  // transformed together, so that their terms stay in the cache

template <class Number, std::size_t Rows, std::size_t Columns>
using Grid = std::array<std::array<Number, Columns>, Rows>;

// Lavin and Gray's B and A for tiles of 4x4, transposed. Without their last row and column they serve 3x3.
constexpr Grid<float, 6, 6> input_transform{{{4, 0, -5, 0, 1, 0},
                                             {0, -4, -4, 1, 1, 0},
                                             {0, 4, -4, -1, 1, 0},
                                             {0, -2, -1, 2, 1, 0},
                                             {0, 2, -1, -2, 1, 0},
                                             {0, 4, 0, -5, 0, 1}}};
constexpr Grid<float, 4, 6> output_transform{
    {{1, 1, 1, 1, 1, 0}, {0, 1, -1, 2, -2, 0}, {0, 1, 1, 4, 4, 0}, {0, 1, -1, 8, -8, 1}}};

template <std::size_t Rows, std::size_t Columns>
constexpr Grid<float, Rows, Columns> corner_of(const auto& matrix, bool transposed) {
    Grid<float, Rows, Columns> corner{};
    for (std::size_t row = 0; row < Rows; ++row)
        for (std::size_t column = 0; column < Columns; ++column)
            corner[row][column] = transposed ? matrix[column][row] : matrix[row][column];
    return corner;
}

// For tiles of `Span` x `Span` points. Gradients flow back through the transposes.
template <int Span>
struct Transforms {
    static constexpr int side = Span + 2;
    static constexpr auto from_inputs = corner_of<side, side>(input_transform, false);
    static constexpr auto to_inputs = corner_of<side, side>(input_transform, true);
    static constexpr auto to_outputs = corner_of<Span, side>(output_transform, false);
    static constexpr auto from_outputs = corner_of<side, Span>(output_transform, true);
};

// Matrix * square * transposed(Matrix): first down the columns, and then along the rows.
template <const auto& Matrix>
[[gnu::always_inline]] inline void transform(const auto& read, const auto& write) {
    constexpr int from = Matrix[0].size();
    constexpr int to = Matrix.size();
    const auto row_times = [](int row, const std::array<Lanes, from>& line) {
        Lanes sum{};
#pragma GCC unroll 6
        for (int inner = 0; inner < from; ++inner)
            if (Matrix[row][inner] != 0) sum += Matrix[row][inner] * line[inner];
        return sum;
    };
    Grid<Lanes, to, from> half_done;
#pragma GCC unroll 6
    for (int x = 0; x < from; ++x) {
        std::array<Lanes, from> line;
#pragma GCC unroll 6
        for (int y = 0; y < from; ++y) line[y] = read(y, x);
#pragma GCC unroll 6
        for (int y = 0; y < to; ++y) half_done[y][x] = row_times(y, line);
    }
#pragma GCC unroll 6
    for (int y = 0; y < to; ++y)
#pragma GCC unroll 6
        for (int x = 0; x < to; ++x) write(y, x, row_times(x, half_done[y]));
}

// A batch of boards, each a row of channels for every point.
struct Boards {
    int count;
    int size;
    int channels;
    int span;  // of a tile

    int across() const { return (size + span - 1) / span; }
    int tiles() const { return count * across() * across(); }
    int term_count() const { return (span + 2) * (span + 2); }

    // Where the rows of a tile's points start, with a border if `Side` leaves room for one. It is -1 off the
    // board.
    template <int Side>
    Grid<int, Side, Side> rows_of(int tile) const {
        const int border = (Side - span) / 2;
        const int board = tile / (across() * across());
        const int top = tile / across() % across() * span - border;
        const int left = tile % across() * span - border;
        Grid<int, Side, Side> starts;
        for (int y = top; y < top + Side; ++y)
            for (int x = left; x < left + Side; ++x)
                starts[y - top][x - left] = board < count && std::min(x, y) >= 0 && std::max(x, y) < size
                                                ? ((board * size + y) * size + x) * channels
                                                : -1;
        return starts;
    }
};

Lanes& lanes_at(float* numbers) {
    return *reinterpret_cast<Lanes*>(numbers);
}

const Lanes& lanes_at(const float* numbers) {
    return *reinterpret_cast<const Lanes*>(numbers);
}

// A group of tiles: for each term, a matrix with a row of channels for each tile.
class Terms {
public:
    // The padding keeps a tile's terms from all falling in one set of the cache.
    explicit Terms(const Boards& boards)
        : boards_(boards),
          step_(group_tiles * boards.channels + lane_count),
          numbers_(boards.term_count() * step_) {}

    float* operator[](int term) { return &numbers_[term * step_]; }

    // `read(place)` gives the channels that start at that place of a batch.
    template <const auto& Matrix>
    void gather(int first_tile, const auto& read) {
        for_each_strip<Matrix[0].size()>(first_tile, [&](const auto& rows, int channel, float* terms) {
            transform<Matrix>(
                [&](int y, int x) { return rows[y][x] < 0 ? Lanes{} : read(rows[y][x] + channel); },
                [&, step = step_](int y, int x, const Lanes& term) {
                    lanes_at(terms + (y * Matrix.size() + x) * step) = term;
                });
        });
    }

    // Calls `write(place, channel, lanes)` for the points on the board.
    template <const auto& Matrix>
    void scatter(int first_tile, const auto& write) {
        for_each_strip<Matrix.size()>(first_tile, [&](const auto& rows, int channel, const float* terms) {
            transform<Matrix>(
                [&](int y, int x) { return lanes_at(terms + (y * Matrix[0].size() + x) * step_); },
                [&](int y, int x, const Lanes& point) {
                    if (rows[y][x] >= 0) write(rows[y][x] + channel, channel, point);
                });
        });
    }

private:
    template <int Side>
    void for_each_strip(int first_tile, const auto& work) {
        for (int tile = 0; tile < group_tiles; ++tile) {
            const auto rows = boards_.rows_of<Side>(first_tile + tile);
            for (int channel = 0; channel < boards_.channels; channel += lane_count)
                work(rows, channel, &numbers_[tile * boards_.channels + channel]);
        }
    }

    Boards boards_;
    int step_;
    Aligned<float> numbers_;
};

struct ProductShape {
    int rows;  // a multiple of `rows_at_once`
    int depth;
    int columns;  // a multiple of 16
};

// out = left * right, or out += transposed(left) * right.
template <bool AddsTransposed, int Vectors>
void multiply_by(const float* left, const float* right, float* out, const ProductShape& shape) {
    for (int column = 0; column < shape.columns; column += Vectors * lane_count)
        for (int first = 0; first < shape.rows; first += rows_at_once) {
            Grid<Lanes, rows_at_once, Vectors> sums{};
            for (int inner = 0; inner < shape.depth; ++inner) {
                // Unless it is volatile, GCC loads this again for every row.
                const auto* line =
                    reinterpret_cast<const volatile Lanes*>(&right[inner * shape.columns + column]);
                std::array<Lanes, Vectors> factors;
                for (int at = 0; at < Vectors; ++at) factors[at] = line[at];
                for (int row = 0; row < rows_at_once; ++row) {
                    const float factor = AddsTransposed ? left[inner * shape.rows + first + row]
                                                        : left[(first + row) * shape.depth + inner];
                    for (int at = 0; at < Vectors; ++at) sums[row][at] += factor * factors[at];
                }
            }
#pragma GCC unroll 8
            for (int row = 0; row < rows_at_once; ++row) {
                Lanes* results = &lanes_at(&out[(first + row) * shape.columns + column]);
                for (int at = 0; at < Vectors; ++at)
                    results[at] = AddsTransposed ? results[at] + sums[row][at] : sums[row][at];
            }
        }
}

template <bool AddsTransposed = false>
void multiply(const float* left, const float* right, float* out, const ProductShape& shape) {
    if (shape.columns % (3 * lane_count) == 0)
        multiply_by<AddsTransposed, 3>(left, right, out, shape);
    else if (shape.columns % (2 * lane_count) == 0)
        multiply_by<AddsTransposed, 2>(left, right, out, shape);
    else
        multiply_by<AddsTransposed, 1>(left, right, out, shape);
}

auto after_relu(const float* inputs) {
    return [inputs](int place) { return lanes_at(inputs + place) > 0 ? lanes_at(inputs + place) : 0; };
}

template <class Tile>
void forward(const Boards& boards, const float* inputs, const float* filters, const float* bias,
             const float* skipped, float* outputs) {
    const int channels = boards.channels;
    Terms in(boards);
    Terms out(boards);
    for (int first = 0; first < boards.tiles(); first += group_tiles) {
        in.gather<Tile::from_inputs>(first, after_relu(inputs));
        for (int term = 0; term < boards.term_count(); ++term)
            multiply(in[term], &filters[term * channels * channels], out[term],
                     {group_tiles, channels, channels});
        out.scatter<Tile::to_outputs>(first, [=](int place, int channel, const Lanes& sum) {
            lanes_at(outputs + place) =
                sum + lanes_at(bias + channel) + (skipped ? lanes_at(skipped + place) : Lanes{});
        });
    }
}

template <class Tile>
void backward(const Boards& boards, const float* inputs, const float* filters, const float* output_slopes,
              float* input_slopes, float* filter_slopes, float* bias_slopes) {
    constexpr int sum_term = Tile::side + 1;  // weighs all of a tile's outputs by 1
    const int channels = boards.channels;
    Terms in(boards);
    Terms out(boards);
    for (int first = 0; first < boards.tiles(); first += group_tiles) {
        in.gather<Tile::from_inputs>(first, after_relu(inputs));
        out.gather<Tile::from_outputs>(first, [=](int place) { return lanes_at(output_slopes + place); });
        for (int tile = 0; tile < group_tiles; ++tile)
            for (int channel = 0; channel < channels; channel += lane_count)
                lanes_at(bias_slopes + channel) += lanes_at(out[sum_term] + tile * channels + channel);
        for (int term = 0; term < boards.term_count(); ++term) {
            const int filter = term * channels * channels;
            multiply<true>(in[term], out[term], &filter_slopes[filter], {channels, group_tiles, channels});
            multiply(out[term], &filters[filter], in[term], {group_tiles, channels, channels});
        }
        in.scatter<Tile::to_inputs>(first, [=](int place, int /*channel*/, const Lanes& slope) {
            lanes_at(input_slopes + place) += lanes_at(inputs + place) > 0 ? slope : 0;
        });
    }
}

}  // namespace

// In both, the channels are a multiple of 16, the same in and out, and `span` is 3 or 4. `filters` has a
// matrix for each term, with a row for each input channel. `skipped` is added to the outputs unless it is
// null.
extern "C" void convolve(int count, int size, int channels, int span, const float* inputs,
                         const float* filters, const float* bias, const float* skipped, float* outputs) {
    (span == 3 ? forward<Transforms<3>> : forward<Transforms<4>>)({count, size, channels, span}, inputs,
                                                                  filters, bias, skipped, outputs);
}

// Here `filters` has a row for each output channel, and the slopes are added to what is there.
extern "C" void convolve_back(int count, int size, int channels, int span, const float* inputs,
                              const float* filters, const float* output_slopes, float* input_slopes,
                              float* filter_slopes, float* bias_slopes) {
    (span == 3 ? backward<Transforms<3>> : backward<Transforms<4>>)({count, size, channels, span}, inputs,
                                                                    filters, output_slopes, input_slopes,
                                                                    filter_slopes, bias_slopes);
}

}  // namespace qiguan::go::train
