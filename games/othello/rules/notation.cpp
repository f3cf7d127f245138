#include "games/othello/rules/notation.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace qiguan::othello {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view set_up_word = "setup ";
constexpr std::string_view between_moves = " \t\r\n,;.-/|()";

std::optional<Color> disc_owner(char32_t symbol) {
    if (std::u32string_view(U"Xx*Bb#●").find(symbol) != std::u32string_view::npos) return Color::first;
    if (std::u32string_view(U"Oo0Ww○").find(symbol) != std::u32string_view::npos) return Color::second;
    return std::nullopt;
}

std::optional<Color> side_named(std::u32string_view word) {
    const std::string name = to_lower(to_utf8(word));
    if (name == "black") return Color::first;
    if (name == "white") return Color::second;
    return word.size() == 1 ? disc_owner(word.front()) : std::nullopt;
}

// The length of the move or pass that a text starts with, or 0.
std::size_t move_length(std::string_view text) {
    if (is_pass(text.substr(0, 4))) return std::min<std::size_t>(4, text.size());
    const std::string_view pair = text.substr(0, 2);
    return parse_square(pair) || is_pass(pair) ? 2 : 0;
}

}  // namespace

std::string square_name(Square square) {
    return {static_cast<char>('a' + column_of(square)), static_cast<char>('1' + row_of(square))};
}

std::optional<Square> parse_square(std::string_view text) {
    if (text.size() != 2) return std::nullopt;
    const int column = text[0] - (text[0] >= 'a' ? 'a' : 'A');
    const int row = text[1] - '1';
    if (column < 0 || column >= board_side || row < 0 || row >= board_side) return std::nullopt;
    return square_at(column, row);
}

Result<Square> read_square(std::string_view text) {
    if (const auto square = parse_square(text)) return *square;
    return fail("\"{0}\" is not a square. Squares run from a1 to h8, like f5.", excerpt(text));
}

bool is_pass(std::string_view text) {
    const std::string word = to_lower(text);
    return word == "pass" || word == "pa" || word == "ps" || word == "--";
}

std::string position_text(const Position& position) {
    std::string text(square_count, '-');
    for (const Square square : Each{position.discs(Color::first)}) text[index_of(square)] = 'X';
    for (const Square square : Each{position.discs(Color::second)}) text[index_of(square)] = 'O';
    return text + (position.turn == Color::first ? " X" : " O");
}

Result<Position> parse_position(std::string_view text) {
    if (trim(text).empty()) return Position{};
    const std::string folded = fold_width(text.substr(0, limits::field_bytes));
    std::u32string symbols = to_code_points(std::string_view(folded).substr(0, folded.find(';')));
    std::erase_if(symbols, [](char32_t symbol) { return symbol <= U' ' || symbol == U'/'; });
    // GGS writes "BO[8 ... *]", with the size first.
    if (symbols.starts_with(U"BO[")) symbols.erase(0, 2);
    if (symbols.starts_with(U'[') && symbols.ends_with(U']')) symbols = symbols.substr(1, symbols.size() - 2);
    if (symbols.starts_with(U'8')) symbols.erase(0, 1);

    PerColor<Bitboard> discs;
    for (int index = 0; index < std::min<int>(square_count, std::ssize(symbols)); ++index) {
        const auto square = static_cast<Square>(index);
        if (const auto owner = disc_owner(symbols[index]))
            discs[*owner] |= bit(square);
        else if (std::u32string_view(U"-._").find(symbols[index]) == std::u32string_view::npos)
            return fail("The position has \"{0}\" on {1}. A square is X, O or -.",
                        excerpt(to_utf8(symbols.substr(index, 1))), square_name(square));
    }
    const auto turn = symbols.size() > square_count ? side_named(symbols.substr(square_count)) : std::nullopt;
    if (!turn)
        return fail("A position is 64 squares and then X or O for the side to move; this has {0} symbols.",
                    symbols.size());
    if (!discs.first && !discs.second) return fail("The position has no discs.");
    return position_of(discs, *turn);
}

std::string set_up_event(const Position& position) {
    return std::string(set_up_word) + position_text(position);
}

std::optional<Position> position_set_up(std::string_view event) {
    if (!event.starts_with(set_up_word)) return std::nullopt;
    const auto position = parse_position(event.substr(set_up_word.size()));
    return position ? std::optional(*position) : std::nullopt;
}

std::vector<std::string> split_plies(std::string_view text) {
    std::string folded = fold_width(text);
    // Short games are often padded with dashes.
    folded.erase(folded.find_last_not_of(between_moves) + 1);
    folded.erase(0, folded.find_first_not_of(between_moves));
    std::vector<std::string> moves;
    for (std::string_view rest = folded; !rest.empty();) {
        std::size_t length = move_length(rest);
        if (length > 0) {
            moves.push_back(is_pass(rest.substr(0, length)) ? "pass" : to_lower(rest.substr(0, length)));
        } else if (between_moves.find(rest[0]) != std::string_view::npos ||
                   decimal_digits.find(rest[0]) != std::string_view::npos) {
            length = 1;
        } else {
            // A letter and a digit is a mistyped square; anything else runs to the next separator.
            const bool square_like =
                rest.size() > 1 && decimal_digits.find(rest[1]) != std::string_view::npos;
            length = square_like ? 2 : std::min(rest.find_first_of(between_moves), rest.size());
            moves.emplace_back(rest.substr(0, length));
        }
        rest.remove_prefix(length);
    }
    return moves;
}

std::vector<std::string> split_moves(std::string_view text) {
    std::vector<std::string> moves = split_plies(text);
    std::erase(moves, "pass");
    return moves;
}

std::vector<std::string> split_turns(std::string_view text) {
    std::vector<std::string> turns;
    for (std::string& ply : split_plies(text)) {
        if (!turns.empty() && (ply == "pass" || turns.back() == "pass"))
            turns.back() += ' ' + ply;
        else
            turns.push_back(std::move(ply));
    }
    return turns;
}

}  // namespace qiguan::othello
