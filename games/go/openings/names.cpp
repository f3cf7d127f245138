#include "games/go/openings/names.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "core/base/text.h"
#include "core/game/position_key.h"
#include "games/go/rules/notation.h"

namespace qiguan::go {
namespace {

struct Fuseki {
    std::string_view stones;
    std::size_t among_first;  // of Black's stones
    const char* name;
};

// The first match gives the name.
constexpr auto named_fuseki = std::to_array<Fuseki>({
    {"K10", 1, translatable("Tengen opening")},
    {"Q16 Q4 Q10", 4, translatable("Sanrensei")},
    {"Q16 Q3 R9", 4, translatable("Low Chinese opening")},
    {"Q16 Q3 Q9", 4, translatable("High Chinese opening")},
    {"Q3 R14 R9", named_stones, translatable("Mini Chinese opening")},
    {"Q3 R14 R8", named_stones, translatable("Micro Chinese opening")},
    {"Q16 Q3 F3 K4", 4, translatable("Kobayashi opening")},
    {"R16 Q3 C4", 3, translatable("Shusaku opening")},
    {"Q16 R4 P3", 3, translatable("Orthodox opening")},
    {"Q16 Q4", 2, translatable("Nirensei")},
    {"Q16 D4", 2, translatable("Diagonal star points")},
    {"Q16 Q3", 2, translatable("Star point and 3-4 point")},
    {"Q16 R4", 2, translatable("Star point and 3-4 point")},
    {"Q16 C4", 2, translatable("Diagonal star point and 3-4 point")},
    {"R16 Q3", 2, translatable("Rotating 3-4 points")},
    {"R16 R4", 2, translatable("Facing 3-4 points")},
    {"Q17 Q3", 2, translatable("Parallel 3-4 points")},
    {"R16 C4", 2, translatable("Diagonal 3-4 points")},
    {"R16 D3", 2, translatable("Diagonal 3-4 points")},
    {"R17 R3", 2, translatable("Double 3-3 points")},
    {"Q16", 1, translatable("Star point opening")},
    {"R16", 1, translatable("3-4 point opening")},
    {"R17", 1, translatable("3-3 point opening")},
    {"R15", 1, translatable("5-3 point opening")},
    {"Q15", 1, translatable("5-4 point opening")},
});

int image_on_full_board(Vertex point, int symmetry) {
    return square_image(column_of(point), row_of(point), largest_size, symmetry);
}

}  // namespace

Message opening_name(std::span<const Vertex> black_stones) {
    for (const Fuseki& fuseki : named_fuseki) {
        const auto played = black_stones.first(std::min(black_stones.size(), fuseki.among_first));
        const auto wanted = split_words(fuseki.stones);
        for (int symmetry = 0; symmetry < symmetry_count; ++symmetry) {
            const auto was_played = [&](std::string_view name) {
                return std::ranges::count(played,
                                          image_on_full_board(*read_point(name, largest_size), symmetry),
                                          [](Vertex stone) { return image_on_full_board(stone, 0); }) > 0;
            };
            if (std::ranges::all_of(wanted, was_played)) return msg(fuseki.name);
        }
    }
    return {};
}

}  // namespace qiguan::go
