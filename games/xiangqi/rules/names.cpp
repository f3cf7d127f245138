#include "games/xiangqi/rules/names.h"

namespace qiguan::xiangqi {

Message side_name(Color side) {
    return side == red ? msg("xiangqi|Red") : msg("xiangqi|Black");
}

Message role_name(Role role) {
    static constexpr PerRole<const char*> names{
        translatable("xiangqi|general"), translatable("xiangqi|advisor"), translatable("xiangqi|elephant"),
        translatable("xiangqi|horse"),   translatable("xiangqi|chariot"), translatable("xiangqi|cannon"),
        translatable("xiangqi|soldier")};
    return msg(names[role]);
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
