#include "games/xiangqi/rules/fen.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "games/xiangqi/rules/names.h"

namespace qiguan::xiangqi {
namespace {

constexpr PerColor<std::string_view> fen_letters{"KABNRCP", "kabnrcp"};
constexpr int largest_counter = 100'000'000;

Result<void> read_fen_rank(Position& position, int rank, std::string_view text) {
    std::size_t file = 0;
    for (const char32_t letter : to_code_points(text)) {
        if (letter >= '1' && letter <= '9') {
            file += letter - '0';
            continue;
        }
        const auto role = role_from_letter(letter);
        if (!role)
            return fail("\"{0}\" on rank {1} of the FEN is no piece.", excerpt(to_utf8({&letter, 1})), rank);
        if (file < file_count) position.put(square_at(file, rank), {*role, letter < 'a' ? red : black});
        ++file;
    }
    if (file != file_count) return fail("Rank {0} of the FEN has {1} points instead of 9.", rank, file);
    return {};
}

// The fields after the side to move: dashes, and then up to two counters.
Result<void> read_fen_counters(Position& position, std::string_view text) {
    std::array counters{0, 1};
    std::size_t found = 0;
    for (const std::string_view word : split_words(text)) {
        if (word == "-") continue;
        const auto number = parse_int(word);
        if (!number || *number < 0 || *number > largest_counter || found == counters.size())
            return fail("\"{0}\" at the end of the FEN is no move counter.", excerpt(word));
        counters[found++] = *number;
    }
    position.set_counters(counters[0], std::max(counters[1], 1));
    return {};
}

}  // namespace

Result<Position> read_fen(std::string_view text) {
    if (text.size() > limits::field_bytes)
        return fail("The position is longer than {0} bytes.", limits::field_bytes);
    const std::string folded = fold_width(text);
    const auto [board, after_board] = split_first_word(folded);
    const auto [side, counters] = split_first_word(after_board);

    const auto ranks = split(board, '/');
    if (ranks.size() != rank_count)
        return fail("A Xiangqi FEN has 10 ranks, and this one has {0}.", ranks.size());
    Position position;
    for (int rank = 0; rank < rank_count; ++rank)
        if (const auto read = read_fen_rank(position, rank, ranks[rank_count - 1 - rank]); !read)
            return read.failure();

    const std::string turn = to_lower(side);
    if (!turn.empty() && turn != "w" && turn != "r" && turn != "b")
        return fail("The side to move in a FEN is w, r or b, not \"{0}\".", excerpt(side));
    position.set_turn(turn == "b" ? black : red);

    if (const auto read = read_fen_counters(position, counters); !read) return read.failure();
    if (const auto checked = check_position(position); !checked) return checked.failure();
    return position;
}

std::string write_fen(const Position& position) {
    std::string board;
    for (int rank = rank_count - 1; rank >= 0; --rank) {
        for (int file = 0; file < file_count; ++file) {
            if (const Chessman piece = position.at(square_at(file, rank)))
                board += fen_letters[piece.side][piece.role];
            else if (file > 0 && board.back() <= '9')
                ++board.back();
            else
                board += '1';
        }
        if (rank > 0) board += '/';
    }
    return fmt::format("{} {} - - {} {}", board, position.turn() == red ? 'w' : 'b',
                       position.plies_since_capture(), position.move_number());
}

Result<void> check_position(const Position& position) {
    for (const Color side : both_colors) {
        if (position.pieces(side, general) == 0) return fail("{0} has no general.", side_name(side));
        for (const Role role : all_roles)
            if (count(position.pieces(side, role)) > full_army[role])
                return fail("{0} has more than {1} of this piece: {2}.", side_name(side), full_army[role],
                            piece_name({role, side}));
    }
    for (const Square square : Squares(position.pieces()))
        if (const Chessman piece = position.at(square); !can_stand(piece, square))
            return fail("{0}'s {1} can never stand on {2}.", side_name(piece.side), piece_name(piece),
                        square_name(square));

    const Color waiting = other(position.turn());
    const Bitboard checkers = position.checkers(waiting);
    if ((checkers & position.pieces(general)) != 0) return fail("The generals may not face each other.");
    if (checkers != 0) return fail("{0} is in check but is not to move.", side_name(waiting));
    return {};
}

}  // namespace qiguan::xiangqi
