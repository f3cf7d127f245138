#include "games/xiangqi/rules/names.h"

#include <string_view>

#include "core/base/text.h"

namespace qiguan::xiangqi {

Message side_name(Color side) {
    return side == red ? msg("xiangqi|Red") : msg("xiangqi|Black");
}

Message piece_name(Chessman piece) {
    static constexpr PerColor<PerRole<const char*>> names{
        {translatable("red|general"), translatable("red|advisor"), translatable("red|elephant"),
         translatable("xiangqi|horse"), translatable("xiangqi|chariot"), translatable("xiangqi|cannon"),
         translatable("red|soldier")},
        {translatable("black|general"), translatable("black|advisor"), translatable("black|elephant"),
         translatable("xiangqi|horse"), translatable("xiangqi|chariot"), translatable("xiangqi|cannon"),
         translatable("black|soldier")}};
    return msg(names[piece.side][piece.role]);
}

Message point_name(Square square, Color side) {
    constexpr std::u32string_view red_files = U"九八七六五四三二一";
    const int file = file_of(square);
    return msg("point|{0}", square_name(square),
               side == red ? to_utf8(red_files.substr(file, 1)) : std::to_string(file + 1));
}

std::optional<Role> role_from_letter(char32_t letter) {
    if (letter >= 'a' && letter <= 'z') letter -= 'a' - 'A';
    if (letter == 'N') return horse;
    if (letter == 'B') return elephant;
    for (const Role role : all_roles)
        if (letter == static_cast<char32_t>(role_letters[role])) return role;
    return std::nullopt;
}

std::string square_name(Square square) {
    return {static_cast<char>('a' + file_of(square)), static_cast<char>('0' + rank_of(square))};
}

std::optional<Square> square_from_name(char32_t file, char32_t rank) {
    const int x = static_cast<int>(file) - 'a';
    const int y = static_cast<int>(rank) - '0';
    if (!on_board(x, y)) return std::nullopt;
    return square_at(x, y);
}

}  // namespace qiguan::xiangqi
