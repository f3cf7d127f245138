#include "games/xiangqi/rules/handicap.h"

#include <array>
#include <string>
#include <string_view>

#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/names.h"

namespace qiguan::xiangqi {
namespace {

struct Handicap {
    std::string_view id;
    const char* label;
    std::string_view removed;
};

// By custom Red gives the odds, and from its left. Black's are for a learner who wants the first move too.
constexpr std::array<Handicap, 9> handicaps{{
    {"none", translatable("xiangqi|None"), ""},
    {"horse", translatable("Red gives a horse"), "b0"},
    {"cannon", translatable("Red gives a cannon"), "b2"},
    {"two-horses", translatable("Red gives both horses"), "b0 h0"},
    {"chariot", translatable("Red gives a chariot"), "a0"},
    {"nine", translatable("Red gives nine pieces"), "a3 c3 e3 g3 i3 c0 d0 f0 g0"},
    {"black-horse", translatable("Black gives a horse"), "h9"},
    {"black-two-horses", translatable("Black gives both horses"), "b9 h9"},
    {"black-chariot", translatable("Black gives a chariot"), "i9"},
}};

}  // namespace

Option handicap_option() {
    Option option{.id = "handicap",
                  .title = msg("xiangqi|Handicap"),
                  .help = msg("The stronger player starts without some pieces."),
                  .fallback = "none"};
    for (const Handicap& odds : handicaps) option.values.push_back({std::string(odds.id), msg(odds.label)});
    return option;
}

Result<Position> start_of(const Setup& setup) {
    if (!setup.position.empty()) return read_fen(setup.position);
    std::string_view removed;
    for (const Handicap& odds : handicaps)
        if (odds.id == value_of(setup.options, "handicap")) removed = odds.removed;

    const Position usual = *read_fen(start_fen);
    Position start;
    for (const Square square : Squares(usual.pieces()))
        if (removed.find(square_name(square)) == std::string_view::npos) start.put(square, usual.at(square));
    return start;
}

}  // namespace qiguan::xiangqi
