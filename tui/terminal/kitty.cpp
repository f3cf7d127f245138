#include "tui/terminal/kitty.h"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <cstddef>
#include <new>
#include <string_view>
#include <vector>

#include "tui/terminal/base64.h"

namespace qiguan::tui {
namespace {

constexpr std::size_t kitty_chunk_bytes = 4096;

// The protocol wants RGB or RGBA, and colours that are not multiplied by the alpha.
std::vector<Bytef> channels_of(const Image& image, bool with_alpha) {
    std::vector<Bytef> bytes(image.pixels.size() * (with_alpha ? 4 : 3));
    Bytef* next = bytes.data();
    for (const Pixel pixel : image.pixels) {
        const Pixel alpha = pixel >> 24;
        for (const int shift : {16, 8, 0}) {
            const Pixel value = pixel >> shift & 0xff;
            *next++ = static_cast<Bytef>(alpha == 0 || alpha == 0xff ? value : value * 0xff / alpha);
        }
        if (with_alpha) *next++ = static_cast<Bytef>(alpha);
    }
    return bytes;
}

std::string deflated(const std::vector<Bytef>& bytes) {
    constexpr int quick_level = 4;
    uLongf size = compressBound(bytes.size());
    std::string packed(size, '\0');
    if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size, bytes.data(), bytes.size(), quick_level) !=
        Z_OK)
        throw std::bad_alloc();
    packed.resize(size);
    return packed;
}

}  // namespace

std::string kitty_show(std::uint32_t id, const Image& image, Size cells, int level) {
    const bool has_alpha = std::ranges::any_of(image.pixels, [](Pixel pixel) { return pixel >> 24 != 0xff; });
    const std::string data = to_base64(deflated(channels_of(image, has_alpha)));
    std::string keys =
        fmt::format("a=T,i={},p=1,f={},o=z,s={},v={},c={},r={},z={},C=1,", id, has_alpha ? 32 : 24,
                    image.size.width, image.size.height, cells.width, cells.height, level);
    std::string commands;
    for (std::size_t start = 0; start < data.size(); start += kitty_chunk_bytes, keys.clear())
        commands += fmt::format("\033_G{}q=2,m={:d};{}\033\\", keys, start + kitty_chunk_bytes < data.size(),
                                std::string_view(data).substr(start, kitty_chunk_bytes));
    return commands;
}

std::string kitty_delete(std::uint32_t id) {
    return fmt::format("\033_Ga=d,d=I,i={},q=2\033\\", id);
}

}  // namespace qiguan::tui
