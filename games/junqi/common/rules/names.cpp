#include "games/junqi/common/rules/names.h"

#include "core/base/text.h"

namespace qiguan::junqi {
namespace {

constexpr ByKind<KindNames> kind_names{{
    {"marshal", translatable("junqi|Marshal"), translatable("junqi|Mar9"), "司令", "9", "司"},
    {"general", translatable("junqi|General"), translatable("junqi|Gen8"), "军长", "8", "军"},
    {"major-general", translatable("junqi|Major General"), translatable("junqi|MGn7"), "师长", "7", "师"},
    {"brigadier", translatable("junqi|Brigadier"), translatable("junqi|Brg6"), "旅长", "6", "旅"},
    {"colonel", translatable("junqi|Colonel"), translatable("junqi|Col5"), "团长", "5", "团"},
    {"major", translatable("junqi|Major"), translatable("junqi|Maj4"), "营长", "4", "营"},
    {"captain", translatable("junqi|Captain"), translatable("junqi|Cpt3"), "连长", "3", "连"},
    {"lieutenant", translatable("junqi|Lieutenant"), translatable("junqi|Ltn2"), "排长", "2", "排"},
    {"engineer", translatable("junqi|Engineer"), translatable("junqi|Eng1"), "工兵", "1", "工"},
    {"mine", translatable("junqi|Mine"), translatable("junqi|Mine"), "地雷", "M", "雷"},
    {"bomb", translatable("junqi|Bomb"), translatable("junqi|Bomb"), "炸弹", "B", "炸"},
    {"flag", translatable("junqi|Flag"), translatable("junqi|Flag"), "军旗", "F", "旗"},
}};

}  // namespace

std::string text_of(Square square) {
    return static_cast<char>('a' + file_of(square)) + std::to_string(rank_of(square) + 1);
}

const KindNames& names_of(Kind kind) {
    return kind_names[kind];
}

Message name_of(Kind kind) {
    return kind == unknown ? msg("junqi|piece") : msg(kind_names[kind].name);
}

Message name_of(Army army) {
    return army == red ? msg("junqi|Red") : msg("junqi|Blue");
}

Message name_of(Unit unit) {
    const Message name = name_of(unit.kind);
    return unit.army == red ? msg("junqi|red {0}", name) : msg("junqi|blue {0}", name);
}

std::optional<Kind> kind_from_letter(char letter) {
    for (const char first : {'a', 'A'})
        if (letter >= first && letter < first + kind_count) return static_cast<Kind>(letter - first);
    return std::nullopt;
}

std::optional<Kind> kind_from_name(std::string_view name) {
    for (const Kind kind : all_kinds) {
        const KindNames& names = kind_names[kind];
        const bool is_strength = is_soldier(kind) && name == names.initial;
        if (is_strength || name == names.id || name == names.hanzi || name == names.hanzi_initial ||
            name == to_lower(msg(names.name).english()) || name == to_lower(msg(names.tile).english()))
            return kind;
    }
    return std::nullopt;
}

Piece tile_of(Kind kind, Seat army) {
    Piece piece{.army = army, .name = name_of(kind)};
    if (kind == unknown) return piece;
    const KindNames& names = kind_names[kind];
    piece.letters = msg(names.tile).english();
    piece.hanzi = names.hanzi;
    piece.initial = names.initial;
    piece.hanzi_initial = names.hanzi_initial;
    return piece;
}

Piece tile_of(Unit unit) {
    return tile_of(unit.kind, home_seat(unit.army));
}

}  // namespace qiguan::junqi
