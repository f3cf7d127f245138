#include "games/xiangqi/rules/move_writer.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/base/text.h"
#include "games/xiangqi/rules/names.h"

namespace qiguan::xiangqi {
namespace {

// The parts of a move that WXF and Chinese notation share.
struct MoveParts {
    Role role = no_role;
    int file = 0;
    int place = 0;      // its index among the like pieces in tandem
    int in_tandem = 0;  // how many are in tandem; 0 if the file identifies the piece
    int heading = 0;    // 0 back, 1 sideways, 2 forward
    int amount = 0;     // a file, or a number of ranks
};

MoveParts describe(const Position& position, Move move) {
    const auto [role, side] = position.at(move.from);
    const int advance = rank_for(side, move.to) - rank_for(side, move.from);
    MoveParts parts{.role = role, .file = file_number(side, file_of(move.from))};
    parts.heading = std::clamp(advance, -1, 1) + 1;
    parts.amount =
        advance != 0 && moves_straight(role) ? std::abs(advance) : file_number(side, file_of(move.to));

    // Of two advisors or elephants on a file, one can only advance and the other only retreat.
    if (role == advisor || role == elephant) return parts;
    const Tandem tandem = tandem_order(side, position.pieces(side, role));
    if (const Square* found = std::ranges::find(tandem, move.from); found != tandem.end()) {
        parts.place = static_cast<int>(found - tandem.begin());
        parts.in_tandem = static_cast<int>(tandem.size());
    }
    return parts;
}

}  // namespace

std::string write_iccs(Move move) {
    return square_name(move.from) + square_name(move.to);
}

std::optional<Move> read_iccs(std::string_view text) {
    if (text.size() != 4) return std::nullopt;
    const auto point = [&](int at) {
        return square_from_name(static_cast<unsigned char>(text[at]),
                                static_cast<unsigned char>(text[at + 1]));
    };
    const auto from = point(0);
    const auto to = point(2);
    if (!from || !to) return std::nullopt;
    return Move{*from, *to};
}

std::string write_wxf(const Position& position, Move move) {
    const MoveParts parts = describe(position, move);
    char which = static_cast<char>('0' + parts.file);
    if (parts.in_tandem > 0) which = (parts.in_tandem == 2 ? "+-" : "abcde")[parts.place];
    return {role_letters[parts.role], which, "-=+"[parts.heading], static_cast<char>('0' + parts.amount)};
}

std::string write_chinese(const Position& position, Move move) {
    static constexpr PerColor<std::u32string_view> pieces{U"帅仕相马车炮兵", U"将士象马车炮卒"};
    static constexpr PerColor<std::u32string_view> numerals{U"一二三四五六七八九", U"１２３４５６７８９"};
    static constexpr std::array<std::u32string_view, 4> places{U"前后", U"前中后", U"一二三四",
                                                               U"一二三四五"};

    const MoveParts parts = describe(position, move);
    const Color side = position.turn();
    const char32_t piece = pieces[side][parts.role];
    std::u32string text = parts.in_tandem > 0
                              ? std::u32string{places[parts.in_tandem - 2][parts.place], piece}
                              : std::u32string{piece, numerals[side][parts.file - 1]};
    text += U"退平进"[parts.heading];
    text += numerals[side][parts.amount - 1];
    return to_utf8(text);
}

Tandem tandem_order(Color side, Bitboard pieces) {
    Tandem tandem;
    for (const Square square : Squares(pieces))
        if ((pieces & file_points(file_of(square))) != bit(square)) tandem.push_back(square);
    const auto place = [side](Square square) {
        return file_number(side, file_of(square)) * rank_count - rank_for(side, square);
    };
    Tandem ordered = tandem;
    for (const Square square : tandem)
        ordered[std::ranges::count_if(tandem, [&](Square rival) { return place(rival) < place(square); })] =
            square;
    return ordered;
}

}  // namespace qiguan::xiangqi
