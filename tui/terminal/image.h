// Pixels, for the terminals that can show them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "tui/terminal/geometry.h"

namespace qiguan::tui {

// 0xAARRGGBB, with the colours already multiplied by the alpha, as Cairo has them.
using Pixel = std::uint32_t;

struct Image {
    explicit Image(Size pixels_each_way)
        : size(pixels_each_way), pixels(static_cast<std::size_t>(size.width) * size.height) {}

    Pixel* row(int y) { return pixels.data() + static_cast<std::size_t>(y) * size.width; }
    const Pixel* row(int y) const { return pixels.data() + static_cast<std::size_t>(y) * size.width; }
    bool operator==(const Image&) const = default;

    Size size;
    std::vector<Pixel> pixels;  // row by row
};

// Two images of one size. The marks change with every cursor step, so they are kept apart from what seldom
// does. An image that has not changed keeps its address.
struct Layers {
    std::shared_ptr<const Image> base;   // opaque
    std::shared_ptr<const Image> marks;  // mostly transparent
};

}  // namespace qiguan::tui
