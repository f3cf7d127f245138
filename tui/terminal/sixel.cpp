#include "tui/terminal/sixel.h"

#include <sixel.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <unordered_map>
#include <vector>

namespace qiguan::tui {
namespace {

// Each colour is one more pass over the rows that have it.
constexpr int most_sixel_colours = 96;
// A colour that would mend less error than this, in pixels times squared distance, is not worth its bytes.
constexpr std::int64_t least_colour_gain = 2500;

struct IndexedImage {
    std::vector<unsigned char> palette;  // red, green and blue
    std::vector<unsigned char> indexes;
};

int colour_distance(Pixel one, Pixel two) {
    int sum = 0;
    for (const int shift : {16, 8, 0}) {
        const int difference = static_cast<int>(one >> shift & 0xff) - static_cast<int>(two >> shift & 0xff);
        sum += difference * difference;
    }
    return sum;
}

// Takes, one by one, the colour that is worst served by those taken so far. Unlike a median cut this takes no
// averages, so a thin mark keeps its colour, and a patch matches the picture around it.
IndexedImage with_palette(const Image& image, int most_colours) {
    struct Used {
        Pixel colour;
        std::int64_t count = 0;
        int error = 1 << 20;
        unsigned char index = 0;
    };
    std::vector<Used> used;
    std::unordered_map<Pixel, std::uint32_t> places;
    std::vector<std::uint32_t> place_of(image.pixels.size());
    for (std::size_t at = 0; at < image.pixels.size(); ++at) {
        const Pixel pixel = image.pixels[at];
        place_of[at] = at > 0 && pixel == image.pixels[at - 1]
                           ? place_of[at - 1]
                           : places.try_emplace(pixel, used.size()).first->second;
        if (place_of[at] == used.size()) used.push_back({pixel});
        ++used[place_of[at]].count;
    }

    IndexedImage indexed;
    const auto gain = [](const Used& each) { return each.count * each.error; };
    for (int index = 0; index < most_colours; ++index) {
        const Used best = *std::ranges::max_element(used, {}, gain);
        if (gain(best) < least_colour_gain) break;
        for (const int shift : {16, 8, 0}) indexed.palette.push_back(best.colour >> shift & 0xff);
        for (Used& each : used)
            if (const int error = colour_distance(each.colour, best.colour); error < each.error)
                each = {each.colour, each.count, error, static_cast<unsigned char>(index)};
    }
    indexed.indexes.resize(place_of.size());
    std::ranges::transform(place_of, indexed.indexes.begin(),
                           [&](std::uint32_t at) { return used[at].index; });
    return indexed;
}

int append_sixels(char* data, int size, void* text) {
    static_cast<std::string*>(text)->append(data, size);
    return size;
}

}  // namespace

std::string sixel_show(const Image& image, int most_colours) {
    IndexedImage indexed = with_palette(image, std::clamp(most_colours, 2, most_sixel_colours));
    // libsixel takes a palette of two for black and white, and leaves it out.
    indexed.palette.resize(std::max<std::size_t>(indexed.palette.size(), 9));

    // The 1 leaves alone whatever lies under the unused rows of the last band.
    std::string text = "\033P0;1";
    sixel_output_t* output = nullptr;
    sixel_dither_t* dither = nullptr;
    sixel_output_new(&output, append_sixels, &text, nullptr);
    sixel_dither_new(&dither, static_cast<int>(indexed.palette.size() / 3), nullptr);
    const std::unique_ptr<sixel_output_t, decltype(&sixel_output_unref)> own_output(output,
                                                                                    sixel_output_unref);
    const std::unique_ptr<sixel_dither_t, decltype(&sixel_dither_unref)> own_dither(dither,
                                                                                    sixel_dither_unref);
    if (!output || !dither) throw std::bad_alloc();

    sixel_output_set_skip_dcs_envelope(output, 1);
    sixel_output_set_encode_policy(output, SIXEL_ENCODEPOLICY_SIZE);
    sixel_dither_set_palette(dither, indexed.palette.data());
    sixel_dither_set_pixelformat(dither, SIXEL_PIXELFORMAT_PAL8);
    if (SIXEL_FAILED(
            sixel_encode(indexed.indexes.data(), image.size.width, image.size.height, 1, dither, output)))
        throw std::bad_alloc();
    return text + "\033\\";
}

}  // namespace qiguan::tui
