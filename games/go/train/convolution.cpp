// The trainer's ReLU and 3x3 convolution, and their gradients, by Winograd's F(4x4, 3x3) as in
// network/winograd.h. It is built as a shared library for convolution.py, since PyTorch multiplies four times
// as often on a CPU.
#include <algorithm>
#include <array>
#include <cstddef>

#include "games/go/network/matrix.h"

namespace qiguan::go::train {
namespace {

using Lanes = search::VectorOf<float, 32>::Type;  // PyTorch aligns its tensors for these
constexpr int lane_count = sizeof(Lanes) / sizeof(float);

constexpr int tile_side = 4;
constexpr int term_side = 6;
constexpr int term_count = term_side * term_side;
constexpr int group_tiles = 32;  // transformed together, so that their terms stay in the cache

template <class Number, std::size_t Rows, std::size_t Columns>
using Grid = std::array<std::array<Number, Columns>, Rows>;

template <std::size_t Rows, std::size_t Columns>
constexpr Grid<float, Columns, Rows> transposed(const Grid<float, Rows, Columns>& matrix) {
    Grid<float, Columns, Rows> result{};
    for (std::size_t row = 0; row < Rows; ++row)
        for (std::size_t column = 0; column < Columns; ++column) result[column][row] = matrix[row][column];
    return result;
}

// Lavin and Gray's B and A, transposed. Gradients flow back through the transposes of these.
constexpr Grid<float, term_side, term_side> from_inputs{{{4, 0, -5, 0, 1, 0},
                                                         {0, -4, -4, 1, 1, 0},
                                                         {0, 4, -4, -1, 1, 0},
                                                         {0, -2, -1, 2, 1, 0},
                                                         {0, 2, -1, -2, 1, 0},
                                                         {0, 4, 0, -5, 0, 1}}};
constexpr Grid<float, tile_side, term_side> to_outputs{
    {{1, 1, 1, 1, 1, 0}, {0, 1, -1, 2, -2, 0}, {0, 1, 1, 4, 4, 0}, {0, 1, -1, 8, -8, 1}}};
constexpr auto to_inputs = transposed(from_inputs);
constexpr auto from_outputs = transposed(to_outputs);

// (Matrix * grid), transposed. Twice over, that transforms both the rows and the columns.
template <const auto& Matrix, std::size_t Rows, std::size_t Columns>
[[gnu::always_inline]] inline auto transform(const Grid<Lanes, Rows, Columns>& grid) {
    Grid<Lanes, Columns, Matrix.size()> result;
#pragma GCC unroll 6
    for (std::size_t column = 0; column < Columns; ++column)
#pragma GCC unroll 6
        for (std::size_t row = 0; row < Matrix.size(); ++row) {
            Lanes sum{};
#pragma GCC unroll 6
            for (std::size_t inner = 0; inner < Rows; ++inner)
                if (Matrix[row][inner] != 0) sum += Matrix[row][inner] * grid[inner][column];
            result[column][row] = sum;
        }
    return result;
}

// A batch of boards, each a row of channels for every point.
struct Boards {
    int count;
    int size;

    int across() const { return (size + tile_side - 1) / tile_side; }
    int tiles() const { return count * across() * across(); }

    // The points of a tile, with a border if `Side` leaves room for one, and -1 off the board.
    template <std::size_t Side>
    Grid<int, Side, Side> points_of(int tile) const {
        constexpr int border = (Side - tile_side) / 2;
        const int board = tile / (across() * across());
        const int top = tile / across() % across() * tile_side - border;
        const int left = tile % across() * tile_side - border;
        Grid<int, Side, Side> points;
        for (int y = top; y < top + int{Side}; ++y)
            for (int x = left; x < left + int{Side}; ++x)
                points[y - top][x - left] = board < count && std::min(x, y) >= 0 && std::max(x, y) < size
                                                ? (board * size + y) * size + x
                                                : -1;
        return points;
    }
};

// A group of tiles: for each term, a matrix with a row of channels for each tile.
class Terms {
public:
    // The padding keeps a tile's terms from all falling in one set of the cache.
    explicit Terms(int channels)
        : channels_(channels), step_(group_tiles * channels + 2 * lane_count), numbers_(term_count * step_) {}

    float* operator[](int term) { return &numbers_[term * step_]; }

    template <const auto& Matrix, bool Rectifies>
    void gather(const Boards& boards, int first_tile, const float* rows) {
        constexpr std::size_t side = Matrix[0].size();
        for (int tile = 0; tile < group_tiles; ++tile) {
            const auto points = boards.points_of<side>(first_tile + tile);
            for (int channel = 0; channel < channels_; channel += lane_count) {
                Grid<Lanes, side, side> grid;
                for (std::size_t y = 0; y < side; ++y)
                    for (std::size_t x = 0; x < side; ++x) {
                        const Lanes value =
                            points[y][x] < 0 ? Lanes{} : lanes_at(rows, points[y][x], channel);
                        grid[y][x] = Rectifies ? (value > 0 ? value : 0) : value;
                    }
                const auto terms = transform<Matrix>(transform<Matrix>(grid));
                for (int term = 0; term < term_count; ++term)
                    lanes_at((*this)[term], tile, channel) = terms[term / term_side][term % term_side];
            }
        }
    }

    // Given `gates`, it adds only where they are positive.
    template <const auto& Matrix>
    void scatter_add(const Boards& boards, int first_tile, float* rows, const float* gates = nullptr) {
        constexpr std::size_t side = Matrix.size();
        for (int tile = 0; tile < group_tiles; ++tile) {
            const auto points = boards.points_of<side>(first_tile + tile);
            for (int channel = 0; channel < channels_; channel += lane_count) {
                Grid<Lanes, term_side, term_side> terms;
                for (int term = 0; term < term_count; ++term)
                    terms[term / term_side][term % term_side] = lanes_at((*this)[term], tile, channel);
                const auto grid = transform<Matrix>(transform<Matrix>(terms));
                for (std::size_t y = 0; y < side; ++y)
                    for (std::size_t x = 0; x < side; ++x) {
                        const int point = points[y][x];
                        if (point < 0) continue;
                        lanes_at(rows, point, channel) +=
                            gates ? (lanes_at(gates, point, channel) > 0 ? grid[y][x] : 0) : grid[y][x];
                    }
            }
        }
    }

private:
    Lanes& lanes_at(float* rows, int row, int channel) const {
        return *reinterpret_cast<Lanes*>(&rows[row * channels_ + channel]);
    }
    const Lanes& lanes_at(const float* rows, int row, int channel) const {
        return *reinterpret_cast<const Lanes*>(&rows[row * channels_ + channel]);
    }

    int channels_;
    int step_;
    Aligned<float> numbers_;
};

struct ProductShape {
    int rows;  // a multiple of 4
    int depth;
    int columns;  // a multiple of 16
};

// out = left * right, or out += transposed(left) * right.
template <bool AddsTransposed, int Vectors>
void multiply_by(const float* left, const float* right, float* out, const ProductShape& shape) {
    constexpr int rows_at_once = 4;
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
            for (int row = 0; row < rows_at_once; ++row) {
                auto* results = reinterpret_cast<Lanes*>(&out[(first + row) * shape.columns + column]);
                for (int at = 0; at < Vectors; ++at)
                    results[at] = AddsTransposed ? results[at] + sums[row][at] : sums[row][at];
            }
        }
}

template <bool AddsTransposed = false>
void multiply(const float* left, const float* right, float* out, const ProductShape& shape) {
    if (shape.columns % (3 * lane_count) == 0)
        multiply_by<AddsTransposed, 3>(left, right, out, shape);
    else
        multiply_by<AddsTransposed, 2>(left, right, out, shape);
}

}  // namespace

// In both, the channels are a multiple of 16, the same in and out, and the results are added to what is
// there. `filters` has a matrix for each term, with a row for each input channel.
extern "C" void convolve(int count, int size, int channels, const float* inputs, const float* filters,
                         float* outputs) {
    const Boards boards{count, size};
    Terms in(channels);
    Terms out(channels);
    for (int first = 0; first < boards.tiles(); first += group_tiles) {
        in.gather<from_inputs, true>(boards, first, inputs);
        for (int term = 0; term < term_count; ++term)
            multiply(in[term], &filters[term * channels * channels], out[term],
                     {group_tiles, channels, channels});
        out.scatter_add<to_outputs>(boards, first, outputs);
    }
}

// Here `filters` has a row for each output channel.
extern "C" void convolve_back(int count, int size, int channels, const float* inputs, const float* filters,
                              const float* output_slopes, float* input_slopes, float* filter_slopes) {
    const Boards boards{count, size};
    Terms in(channels);
    Terms out(channels);
    for (int first = 0; first < boards.tiles(); first += group_tiles) {
        in.gather<from_inputs, true>(boards, first, inputs);
        out.gather<from_outputs, false>(boards, first, output_slopes);
        for (int term = 0; term < term_count; ++term) {
            const int filter = term * channels * channels;
            multiply<true>(in[term], out[term], &filter_slopes[filter], {channels, group_tiles, channels});
            multiply(out[term], &filters[filter], in[term], {group_tiles, channels, channels});
        }
        in.scatter_add<to_inputs>(boards, first, input_slopes, inputs);
    }
}

}  // namespace qiguan::go::train
