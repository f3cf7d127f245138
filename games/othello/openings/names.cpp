#include "games/othello/openings/names.h"

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>

#include "games/othello/rules/notation.h"

namespace qiguan::othello {
namespace {

struct Opening {
    std::string_view moves;
    const char* name;
};

constexpr auto named_openings = std::to_array<Opening>({
    {"f5d6", translatable("Perpendicular opening")},
    {"f5d6c3d3c4", translatable("Tiger opening")},
    {"f5d6c3d3c4b3", translatable("Aubrey opening")},
    {"f5d6c3d3c4b3d2f4", translatable("Aubrey, Feldborg continuation")},
    {"f5d6c3d3c4f4c5b3c2", translatable("Rose-Bill opening")},
    {"f5d6c3d3c4f4c5b3c2b4", translatable("Central Rose-Bill")},
    {"f5d6c3d3c4f4c5b3c2e6", translatable("Tamenori opening")},
    {"f5d6c3d3c4f4c5b4b5c6f3e6e3", translatable("Ishii opening")},
    {"f5d6c3d3c4f4c5b4b5c6f3e6e3g6f6g5d7g3", translatable("Mainline Tiger")},
    {"f5d6c3d3c4f4e3", translatable("Brightwell opening")},
    {"f5d6c3d3c4f4e6", translatable("Leader's Tiger")},
    {"f5d6c3d3c4f4f6", translatable("Stephenson opening")},
    {"f5d6c3d3c4f4f6b4", translatable("Kung opening")},
    {"f5d6c3d3c4f4f6f3", translatable("Comp'Oth opening")},
    {"f5d6c3d3c4f4f6f3e3", translatable("Lightning Bolt")},
    {"f5d6c3d3c4f4f6f3e6e7d7g6f8f7g5h6h4g4h3h5h7", translatable("F.A.T. draw")},
    {"f5d6c3d3c4f4f6g5", translatable("No-Kung opening")},
    {"f5d6c3d3c4f4f6g5e3f3g4h3g3f2", translatable("No-Kung continuation")},
    {"f5d6c3g5", translatable("Bent Ganglion")},
    {"f5d6c4d3c5", translatable("Cat opening")},
    {"f5d6c4d3c5f4e3f3c2b4b3", translatable("Berner opening")},
    {"f5d6c4d3c5f4e3f3c2c6", translatable("Sakaguchi opening")},
    {"f5d6c4d3e6", translatable("Italian opening")},
    {"f5d6c4g5", translatable("No-Cat opening")},
    {"f5d6c4g5c6", translatable("Swallow opening")},
    {"f5d6c4g5c6c5d7d3b4c3e3f3", translatable("No-Cat continuation")},
    {"f5d6c5f4d3", translatable("Horse opening")},
    {"f5d6c5f4e3c6d3f3", translatable("Ralle opening")},
    {"f5d6c5f4e3c6d3f6e6d7", translatable("Rose opening")},
    {"f5d6c5f4e3c6d3f6e6d7e7", translatable("Greenberg opening")},
    {"f5d6c5f4e3c6d3f6e6d7g3c4", translatable("Rose-Birth opening")},
    {"f5d6c5f4e3c6d3f6e6d7g3c4b4", translatable("Rose-Tamenori opening")},
    {"f5d6c5f4e3c6d3f6e6d7g3c4b4c3", translatable("Rose-Tamenori-Kling opening")},
    {"f5d6c5f4e3c6d3f6e6d7g3c4g5c3b4e2", translatable("Brightstein opening")},
    {"f5d6c5f4e3c6d3f6e6d7g4", translatable("Flat Rose")},
    {"f5d6c5f4e3c6d3f6e6d7g4c4", translatable("Rotating Flat Rose")},
    {"f5d6c5f4e3c6d3f6e6d7g4c4g6", translatable("Murakami variation")},
    {"f5d6c5f4e3c6d7", translatable("Bhagat opening")},
    {"f5d6c5f4e3c6e6", translatable("Inoue opening")},
    {"f5d6c5f4e3c6e6f6", translatable("Iago opening")},
    {"f5d6c5f4e3c6f3", translatable("Shaman opening")},
    {"f5f4", translatable("Parallel opening")},
    {"f5f6", translatable("Diagonal opening")},
    {"f5f6c4f4", translatable("Semi-Wing variation")},
    {"f5f6d3f4", translatable("Wing variation")},
    {"f5f6e6d6f7f3", translatable("Lysons opening")},
    {"f5f6e6f4c3", translatable("Buffalo opening")},
    {"f5f6e6f4c3c4", translatable("Hokuriku Buffalo")},
    {"f5f6e6f4c3d6f3c4c5b4", translatable("Tanida Buffalo")},
    {"f5f6e6f4c3d7f3", translatable("Maruoka Buffalo")},
    {"f5f6e6f4e3", translatable("Cow opening")},
    {"f5f6e6f4e3c5c4", translatable("Rose-v-Toth opening")},
    {"f5f6e6f4e3c5c4d3c3", translatable("Landau opening")},
    {"f5f6e6f4e3c5c4d3f3e2", translatable("Maruoka opening")},
    {"f5f6e6f4e3c5c4e7", translatable("Tanida opening")},
    {"f5f6e6f4e3c5c4e7b5e2", translatable("Sailboat opening")},
    {"f5f6e6f4e3c5c4e7g4", translatable("Aircraft opening")},
    {"f5f6e6f4e3c5g5", translatable("Bat opening")},
    {"f5f6e6f4e3c5g5g3g4f3c4", translatable("Melnikov opening")},
    {"f5f6e6f4e3d6", translatable("Chimney opening")},
    {"f5f6e6f4g3", translatable("Rocket opening")},
    {"f5f6e6f4g3d6", translatable("Lollipop opening")},
    {"f5f6e6f4g3f3g4", translatable("Hamilton opening")},
    {"f5f6e6f4g4", translatable("Raccoon Dog opening")},
    {"f5f6e6f4g5", translatable("Heath opening")},
    {"f5f6e6f4g5d6", translatable("Heath-Chimney opening")},
    {"f5f6e6f4g5e7d7", translatable("Iwasaki variation")},
    {"f5f6e6f4g5e7e3", translatable("Heath-Bat opening")},
    {"f5f6e6f4g5e7f7c5e3f3c4d3c2", translatable("Mimura variation")},
    {"f5f6e6f4g6", translatable("Snake opening")},
    {"f5f6e6f4g6c5g4g5f3e3c4", translatable("Pyramid opening")},
    {"f5f6e6f4g7", translatable("X-square opening")},
});

constexpr int most_discs_named = 25;

// The starting position is symmetric about both diagonals.
Square mirrored(Square square, bool main_diagonal, bool other_diagonal) {
    if (main_diagonal) square = square_at(row_of(square), column_of(square));
    if (other_diagonal) square = square_at(7 - row_of(square), 7 - column_of(square));
    return square;
}

std::unordered_map<std::uint64_t, const char*> names_by_key() {
    std::unordered_map<std::uint64_t, const char*> names;
    for (const Opening& opening : named_openings)
        for (int mirrors = 0; mirrors < 4; ++mirrors) {
            Board board = first_board;
            for (const std::string& move : split_moves(opening.moves))
                board = board.after(mirrored(*parse_square(move), mirrors & 1, mirrors & 2));
            names[board.key()] = opening.name;
        }
    return names;
}

}  // namespace

const char* opening_name(const Board& board) {
    if (count(~board.empty()) > most_discs_named) return nullptr;
    static const auto names = names_by_key();
    const auto found = names.find(board.key());
    return found == names.end() ? nullptr : found->second;
}

}  // namespace qiguan::othello
