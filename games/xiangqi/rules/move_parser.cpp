#include "games/xiangqi/rules/move_parser.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <utility>

#include "core/base/text.h"
#include "games/xiangqi/rules/illegal_reason.h"
#include "games/xiangqi/rules/move_writer.h"
#include "games/xiangqi/rules/names.h"

namespace qiguan::xiangqi {
namespace {

constexpr std::size_t longest_move_bytes = 64;

// Chinese notation is WXF in other characters, so it is turned into WXF and read as that. The front and
// the rear piece become + and -, and the middle one =.
struct Spelling {
    std::u32string_view written;
    char meant;
};
constexpr std::array<Spelling, 19> spellings{{
    {U"帅帥将將", 'k'}, {U"仕士", 'a'}, {U"相象", 'e'},   {U"马馬傌㐷", 'h'}, {U"车車俥伡", 'r'},
    {U"炮砲包", 'c'},   {U"兵卒", 'p'}, {U"进進前", '+'}, {U"退后後", '-'},   {U"平中.", '='},
    {U"一", '1'},       {U"二", '2'},   {U"三", '3'},     {U"四", '4'},       {U"五", '5'},
    {U"六", '6'},       {U"七", '7'},   {U"八", '8'},     {U"九", '9'},
}};

// Normalises to ASCII, without spaces or annotation marks. Letter case is kept.
std::string plain_spelling(std::string_view text) {
    if (text.size() > longest_move_bytes) return {};
    std::string plain;
    for (const char32_t character : to_code_points(fold_width(text))) {
        if (character <= ' ') continue;
        if (character < 0x80 && character != '.') {
            plain += static_cast<char>(character);
            continue;
        }
        const auto* known = std::ranges::find_if(spellings, [&](const Spelling& spelling) {
            return spelling.written.find(character) != std::u32string_view::npos;
        });
        plain +=
            known != spellings.end() ? known->meant : static_cast<char>(std::min<char32_t>(character, '~'));
    }
    plain.erase(plain.find_last_not_of("!?+#*=") + 1);
    return plain;
}

bool within(char character, char first, char last) {
    return character >= first && character <= last;
}

bool is_sign(char character) {
    return character == '+' || character == '-' || character == '=';
}

// A move as seen by its player: C2=5, C+=5, +C=5, Pa+1, 3P=6, and for soldiers +7+1, 17+1 and +P7+1.
struct Relative {
    Role role = soldier;
    int file = 0;    // 0 if it is not named
    char place = 0;  // a sign or a digit; 0 if it is not named
    char heading = 0;
    int amount = 0;
};

std::optional<Relative> as_relative(std::string_view text) {
    if (text.size() < 4 || text.size() > 5) return std::nullopt;
    Relative move{.heading = text[text.size() - 2], .amount = text.back() - '0'};
    if (!is_sign(move.heading) || !within(text.back(), '1', '9')) return std::nullopt;
    text.remove_suffix(2);

    const auto take = [&text] {
        const char first = text.front();
        text.remove_prefix(1);
        return first;
    };
    if (is_sign(text.front()) || within(text.front(), '1', '5')) move.place = take();
    if (const auto role = role_from_letter(static_cast<unsigned char>(text.front()))) {
        move.role = *role;
        take();
    }
    if (text.empty()) return move;

    const char which = take();
    if (!text.empty()) return std::nullopt;
    if (within(which, '1', '9'))
        move.file = which - '0';
    else if (move.place == 0 && is_sign(which))
        move.place = which;
    else if (move.place == 0 && within(which, 'a', 'e'))
        move.place = static_cast<char>(which - 'a' + '1');
    else
        return std::nullopt;
    return move;
}

Bitboard pieces_in_place(Color side, Bitboard pieces, char place) {
    const Tandem tandem = tandem_order(side, pieces);
    Bitboard found = 0;
    for (std::size_t index = 0; index < tandem.size(); ++index) {
        const bool front = index == 0 || file_of(tandem[index - 1]) != file_of(tandem[index]);
        const bool rear = index + 1 == tandem.size() || file_of(tandem[index + 1]) != file_of(tandem[index]);
        const char sign = front ? '+' : rear ? '-' : '=';
        if (place == sign || place == static_cast<char>('1' + index)) found |= bit(tandem[index]);
    }
    return found;
}

int file_from_number(Color side, int number) {
    return side == red ? file_count - number : number - 1;
}

std::optional<Square> destination_of(const Relative& move, Color side, Square from) {
    const int direction = move.heading == '=' ? 0 : move.heading == '+' ? forward(side) : -forward(side);
    int file = file_from_number(side, move.amount);
    int ranks = move.amount;
    if (!moves_straight(move.role)) {
        const int files = std::abs(file - file_of(from));
        ranks = move.role == horse ? 3 - std::clamp(files, 1, 2) : move.role == elephant ? 2 : 1;
    } else if (direction != 0) {
        file = file_of(from);
    }
    const int rank = rank_of(from) + direction * ranks;
    if (!on_board(file, rank)) return std::nullopt;
    return square_at(file, rank);
}

// The legal moves among `named`, or the reason why the most nearly legal one is not.
Result<MoveList> legal_among(const Position& position, const MoveList& named) {
    MoveList legal;
    Move nearest = named[0];
    for (const Move move : named) {
        if (is_legal(position, move)) legal.push_back(move);
        if (position.at(move.from) && contains(destinations(position, move.from), move.to)) nearest = move;
    }
    if (legal.empty()) return Failure{why_illegal(position, nearest)};
    return legal;
}

Result<MoveList> read_relative(const Position& position, const Relative& move) {
    const Color side = position.turn();
    Bitboard pieces = position.pieces(side, move.role);
    if (move.file != 0) {
        pieces &= file_points(file_from_number(side, move.file));
        if (pieces == 0)
            return fail("{0} has no {1} on file {2}, counted from its own right.", side_name(side),
                        piece_name({move.role, side}), move.file);
    }
    if (move.place != 0) pieces = pieces_in_place(side, pieces, move.place);
    if (pieces == 0)
        return fail("{0} has no such {1} sharing a file.", side_name(side), piece_name({move.role, side}));

    MoveList named;
    for (const Square from : Squares(pieces))
        if (const auto to = destination_of(move, side, from)) named.push_back({from, *to});
    if (named.empty()) return fail("That move would leave the board.");
    if (side == red) std::ranges::reverse(named);  // the front piece first
    return legal_among(position, named);
}

// A move by its points: h2e2 and H2-E2, or XBoard's Che2, Cxb0, exe6 and a5.
struct Absolute {
    std::optional<Role> role;  // nothing if `origins` is one point, whatever stands there
    Bitboard origins = whole_board;
    Square to{};
};

// Only its case tells the elephant in "Ed6" from the soldier in "ed6", so `as_piece` says which is meant.
std::optional<Absolute> as_absolute(std::string text, bool as_piece) {
    if (text.size() < 2) return std::nullopt;
    const auto to = square_from_name(static_cast<unsigned char>(text[text.size() - 2]),
                                     static_cast<unsigned char>(text.back()));
    if (!to) return std::nullopt;
    text.resize(text.size() - 2);
    if (text.ends_with('x') || text.ends_with('-')) text.pop_back();

    Absolute move{.role = soldier, .to = *to};
    std::string_view rest = text;
    if (as_piece) {
        move.role = role_from_letter(static_cast<unsigned char>(text[0]));
        if (!move.role) return std::nullopt;
        rest.remove_prefix(1);
    } else if (rest.size() == 2) {
        move.role.reset();
    }
    if (!rest.empty() && within(rest.front(), 'a', 'i')) {
        move.origins &= file_points(rest.front() - 'a');
        rest.remove_prefix(1);
    }
    if (!rest.empty() && within(rest.front(), '0', '9')) {
        move.origins &= rank_points(rest.front() - '0');
        rest.remove_prefix(1);
    }
    if (!rest.empty()) return std::nullopt;
    return move;
}

Result<MoveList> read_absolute(const Position& position, const Absolute& move) {
    MoveList named;
    if (!move.role) {
        named.push_back({lowest(move.origins), move.to});
        return legal_among(position, named);
    }
    const Color side = position.turn();
    // The pieces that could get there on an empty board, so that the refusal names what is in the way.
    const Chessman mover{*move.role == cannon ? chariot : *move.role, side};
    for (const Square from : Squares(move.origins & position.pieces(side, *move.role)))
        if (contains(Occupancy().attacks(mover, from), move.to)) named.push_back({from, move.to});
    if (named.empty())
        return fail("{0} has no {1} that can go to {2}.", side_name(side), piece_name({*move.role, side}),
                    square_name(move.to));
    return legal_among(position, named);
}

// Part of a Chinese move must not be read as a point: 马8 would otherwise become h8.
std::string latin_only(std::string_view text, const std::string& plain) {
    const bool latin = std::ranges::all_of(fold_width(text), [](unsigned char byte) { return byte < 0x80; });
    return latin ? to_lower(plain) : std::string();
}

// "Rh10" is "Rh9". A move in WXF stays as it is, and one with a rank 0 becomes no move.
std::string with_ranks_from_zero(std::string_view text) {
    const std::string plain = plain_spelling(text);
    if (as_relative(to_lower(plain)) || latin_only(text, plain).empty()) return std::string(text);
    std::string shifted;
    for (std::size_t at = 0; at < plain.size(); ++at) {
        const bool is_ten = plain.substr(at, 2) == "10";
        shifted += is_ten ? '9' : within(plain[at], '0', '9') ? static_cast<char>(plain[at] - 1) : plain[at];
        if (is_ten) ++at;
    }
    return shifted;
}

// A piece, perhaps t, g or s for the front, middle or rear one, its file, a direction, and a number. The
// general is Tg or Ts, the elephant T or V, and a soldier B or C. Anything else gives nothing.
std::string vietnamese_as_wxf(std::string_view text) {
    if (text.size() > longest_move_bytes) return {};
    std::string move = to_lower(fold_width(text));
    move.erase(move.find_last_not_of("!?+#*") + 1);
    if (move.size() < 4) return {};
    const auto translated = [](char letter, std::string_view from, std::string_view to) {
        return from.find(letter) == std::string_view::npos ? '~' : to[from.find(letter)];
    };
    std::string_view which = std::string_view(move).substr(1, move.size() - 3);
    const bool is_general = move[0] == 't' && which.size() == 2 && (which[0] == 'g' || which[0] == 's');
    if (is_general) which.remove_prefix(1);
    std::string wxf;
    if (!within(which.front(), '1', '9')) {
        wxf += translated(which.front(), "tgs", "+=-");
        which.remove_prefix(1);
    }
    wxf += is_general ? 'k' : translated(move[0], "stvmxpbc", "aeehrcpp");
    wxf.append(which) += translated(move[move.size() - 2], "./-", "+-=");
    return as_relative(wxf += move.back()) ? wxf : std::string();
}

bool has_usual_shape(std::string_view text) {
    const std::string plain = plain_spelling(text);
    if (as_relative(to_lower(plain))) return true;
    const std::string latin = latin_only(text, plain);
    return as_absolute(latin, false) || as_absolute(latin, true);
}

// Four characters that end like a Chinese move: 码二进三.
bool is_mistyped_chinese(std::string_view text) {
    const std::u32string characters = to_code_points(text);
    return characters.size() == 4 && characters[0] >= 0x80 &&
           std::u32string_view(U"进進退平").find(characters[2]) != std::u32string_view::npos &&
           parse_int(plain_spelling(to_utf8(characters.substr(3))));
}

bool has_move_shape(std::string_view text) {
    if (text.size() > longest_move_bytes) return false;
    if (read_iccs(text) || has_usual_shape(text) || !vietnamese_as_wxf(text).empty()) return true;
    return text.find("10") != std::string_view::npos && has_usual_shape(with_ranks_from_zero(text));
}

// The move itself may start with a digit, as in "12.25=4".
std::string_view without_move_number(std::string_view word) {
    for (const char* characters : {"0123456789", "."})
        word.remove_prefix(std::min(word.find_first_not_of(characters), word.size()));
    return word;
}

}  // namespace

Result<MoveList> read_move(const Position& position, std::string_view text, Convention convention) {
    if (convention != Convention::usual) {
        const std::string usual =
            convention == Convention::vietnamese ? vietnamese_as_wxf(text) : with_ranks_from_zero(text);
        if (has_usual_shape(usual)) return read_move(position, usual);
        return fail("\"{0}\" is no move. Write one like h2e2 or C2=5.", excerpt(text));
    }
    if (const auto move = read_iccs(text)) return read_absolute(position, {{}, bit(move->from), move->to});
    const std::string plain = plain_spelling(text);
    if (const auto relative = as_relative(to_lower(plain))) return read_relative(position, *relative);

    const std::string latin = latin_only(text, plain);
    auto likelier = as_absolute(latin, false);
    auto rarer = as_absolute(latin, true);
    const bool names_both_points = likelier && !likelier->role;
    const bool capital = !plain.empty() && within(plain.front(), 'A', 'Z');
    // "C2e2" is a cannon of rank 2, but "c2e2" and "C2E2" start on c2 and mean nothing else.
    if (names_both_points && (!capital || plain == to_upper(plain))) rarer.reset();
    if (rarer && (capital || !likelier)) std::swap(likelier, rarer);
    if (!likelier) return fail("\"{0}\" is no move. Write one like h2e2 or C2=5.", excerpt(text));

    auto moves = read_absolute(position, *likelier);
    if (moves || !rarer) return moves;
    auto others = read_absolute(position, *rarer);
    return others ? others : moves;
}

std::vector<std::string> cut_moves(std::string_view word) {
    if (word.size() < 2) return {};
    if (has_move_shape(word)) return {std::string(word)};
    constexpr std::size_t move_length = 4;
    const std::u32string characters = to_code_points(word);
    std::vector<std::string> moves;
    for (std::u32string_view rest = characters; !rest.empty();) {
        std::string move = to_utf8(rest.substr(0, move_length));
        if (rest.size() >= move_length && (has_move_shape(move) || is_mistyped_chinese(move))) {
            moves.push_back(std::move(move));
            rest.remove_prefix(move_length);
            continue;
        }
        // Punctuation, or the next move's number.
        const std::size_t digits = std::min(rest.find_first_not_of(U"0123456789"), rest.size());
        const std::size_t end = std::min(rest.find_first_not_of(U".:!?", digits), rest.size());
        if (moves.empty() || end == digits) return {};
        rest.remove_prefix(end);
    }
    return moves;
}

std::vector<std::string> split_move_list(std::string_view text) {
    std::string blanked = fold_width(text);
    std::ranges::replace_if(
        blanked, [](char character) { return character == ',' || character == ';'; }, ' ');
    std::vector<std::string> moves;
    for (const std::string_view word : split_words(blanked)) {
        std::vector<std::string> cut = cut_moves(word);
        const std::string_view unnumbered = without_move_number(word);
        if (cut.empty()) cut = cut_moves(unnumbered);
        if (cut.empty() && !unnumbered.empty()) moves.emplace_back(word);
        moves.insert(moves.end(), cut.begin(), cut.end());
    }
    return moves;
}

}  // namespace qiguan::xiangqi
