// Winograd's F(4x4, 3x3) convolution (Lavin and Gray, 2015). The board is cut into tiles of 4x4 points. A
// tile with its border, and a filter, are each transformed into 36 numbers, called terms here. The terms
// multiply elementwise, and the 36 products transform back into the tile. That takes a quarter of the
// multiplications.
//
// Without the last row and column of its terms, the same filter serves tiles of 3x3, which fit 9x9 exactly.
#pragma once

#include <array>

#include "games/go/network/matrix.h"

namespace qiguan::go {

inline constexpr int term_side = 6;
inline constexpr int most_terms = term_side * term_side;
inline constexpr int filter_taps = 9;

// The filter transform: the weight of each tap, in reading order, in each term.
const std::array<std::array<float, filter_taps>, most_terms>& filter_transform();

class Tiling {
public:
    explicit Tiling(int size, search::Simd simd = search::best_simd());

    int tile_count() const { return across_ * across_; }
    int term_count() const { return (span_ + 2) * (span_ + 2); }
    // Which of a filter's 36 terms goes with a term of a tile.
    int filter_term(int term) const { return term / (span_ + 2) * term_side + term % (span_ + 2); }

    // In both, a tile's terms are rows of channels that lie `step` apart.
    void to_terms(const Matrix& points, int tile, float* terms, int step) const;
    // Adds to the strip of channels at `column`.
    void add_from_terms(const float* terms, int step, int tile, Matrix& points, int column) const;

private:
    using Rows = std::array<const float*, most_terms>;

    // The tile's points and its border, with zeros off the board.
    Rows rows_of(const Matrix& points, int tile) const;
    template <class Work>
    void run(const Work& work) const;

    int size_;
    int span_;  // of a tile
    int across_;
    search::Simd simd_;
};

}  // namespace qiguan::go
