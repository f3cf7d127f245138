#include "games/junqi/four/rules/notation.h"

#include <algorithm>
#include <cstddef>
#include <optional>

#include "core/base/text.h"
#include "games/junqi/common/rules/move_words.h"
#include "games/junqi/common/rules/names.h"

namespace qiguan::junqi::four {
namespace {

std::string exit_word(Seat seat, Exit exit) {
    return std::string(seat_words[seat]) + '-' + std::string(exit_words[static_cast<std::size_t>(exit)]);
}

std::optional<Seat> read_seat(std::string_view text) {
    for (const Seat seat : all_seats)
        if (const std::string word = to_lower(text);
            word == seat_words[seat] || word == seat_words[seat].substr(0, 1))
            return seat;
    return std::nullopt;
}

Result<void> put_piece(Position& position, std::string_view text, Point point) {
    if (text.ends_with('?'))
        return fail("The position hides pieces behind \"?\", so no game can be played from it.");
    const auto seat = read_seat(text.substr(0, 1));
    const auto kind = text.size() == 2 ? kind_from_letter(text[1]) : std::nullopt;
    if (!seat || !kind)
        return fail("\"{0}\" is not a piece. Give S, E, N or W, and a letter from a to l.", excerpt(text));
    const auto square = square_of(point);
    if (!square) return fail("File {0} has no point on this rank.", static_cast<char>('a' + point.x));
    const auto is_alike = [&](PieceId piece) { return position.kind_of(piece) == *kind; };
    if (std::ranges::count_if(pieces_of(*seat), is_alike) == full_army[*kind])
        return fail("{0} has too many of one piece: an army has {1} x {2}.", name_of(*seat), full_army[*kind],
                    name_of(*kind));
    const PieceId piece = first_piece_of(*seat) + position.pieces_left(*seat);
    position.set_kind(piece, *kind);
    position.put(piece, *square);
    return {};
}

Result<void> read_row(Position& position, std::string_view text, int y) {
    int x = 0;
    while (!text.empty() && x < board_side) {
        const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
        if (digits > 0) {
            x += std::min(parse_int(text.substr(0, digits)).value_or(board_side + 1), board_side + 1);
        } else if (const auto put = put_piece(position, text.substr(0, 2), {x++, y}); !put) {
            return fail("Rank {0} of the position: {1}", board_side - y, put.error());
        }
        text.remove_prefix(digits > 0 ? digits : 2);
    }
    if (x != board_side || !text.empty())
        return fail("Rank {0} of the position is not 17 cells wide.", board_side - y);
    return {};
}

void name_the_fallen(Position& position, Seat seat) {
    ByKind<int> missing = full_army;
    for (const PieceId piece : pieces_of(seat)) {
        if (position.kind_of(piece) == unknown)
            position.set_kind(piece,
                              *std::ranges::find_if(all_kinds, [&](Kind kind) { return missing[kind] > 0; }));
        --missing[position.kind_of(piece)];
    }
}

}  // namespace

Message name_of(Seat seat) {
    constexpr PerSeat<const char*> names{translatable("junqi|South"), translatable("junqi|East"),
                                         translatable("junqi|North"), translatable("junqi|West")};
    return msg(names[seat]);
}

std::string text_of(Move move) {
    return text_of(move.from) + '-' + text_of(move.to);
}

std::string text_of(const Report& report) {
    std::string text = report.move
                           ? text_of(*report.move)
                           : std::string(exit_words[static_cast<std::size_t>(report.exits[report.seat])]);
    if (report.battle != Battle::none) (text += ' ') += battle_words[static_cast<std::size_t>(report.battle)];
    for (const auto& square : report.flags_shown)
        if (square) ((text += ' ') += shown_prefix) += text_of(*square);
    for (const Seat seat : all_seats)
        if (const Exit exit = report.exits[seat]; exit != Exit::none && !is_withdrawal(exit))
            (text += ' ') += exit_word(seat, exit);
    return text;
}

std::string position_text(const std::function<std::string(Square)>& piece_on, Seat turn) {
    std::string text;
    for (int y = 0; y < board_side; ++y) {
        int run = 0;
        for (int x = 0; x < board_side; ++x) {
            const auto square = square_of({x, y});
            const std::string piece = square ? piece_on(*square) : "";
            if (!piece.empty() && run > 0) text += std::to_string(run);
            text += piece;
            run = piece.empty() ? run + 1 : 0;
        }
        if (run > 0) text += std::to_string(run);
        text += y + 1 < board_side ? '/' : ' ';
    }
    return text + letter_of(turn);
}

std::string text_of(const Position& position) {
    const auto piece_on = [&position](Square square) {
        if (position.is_empty(square)) return std::string();
        const Kind kind = position.kind_at(square);
        return std::string{letter_of(position.owner_at(square)), kind == unknown ? '?' : letter_of(kind)};
    };
    std::string text = position_text(piece_on, position.turn());
    if (position.quiet_plies() > 0) text += ' ' + std::to_string(position.quiet_plies());
    return text;
}

Result<Move> read_move(std::string_view text) {
    std::string_view rest = trim(text);
    const auto from = read_square(take_point(rest));
    drop_move_mark(rest);
    const auto to = read_square(take_point(rest));
    drop_move_mark(rest);
    if (!from || !to || !is_battle_annotation(rest))
        return fail("\"{0}\" is not a move. Name two points of the board, as in g6-g7.", excerpt(text));
    if (from == to) return fail("A move needs two different points.");
    return Move{*from, *to};
}

Result<Report> read_report(Seat seat, std::string_view text) {
    const auto [first, rest] = split_first_word(text);
    Report report{.seat = seat};
    for (const Exit exit : {Exit::resigned, Exit::timed_out})
        if (first == exit_words[static_cast<std::size_t>(exit)]) report.exits[seat] = exit;
    if (report.exits[seat] == Exit::none) {
        const auto move = read_move(first);
        if (!move) return move.failure();
        report.move = *move;
    }
    for (std::string_view word : split_words(rest)) {
        for (const Battle battle : {Battle::wins, Battle::loses, Battle::both})
            if (word == battle_words[static_cast<std::size_t>(battle)]) report.battle = battle;
        const auto shown = drop_prefix(word, shown_prefix) ? read_square(word) : std::nullopt;
        for (const Seat owner : all_seats) {
            if (shown && is_in_arm(*shown, owner)) report.flags_shown[owner] = shown;
            for (const Exit exit : {Exit::flag_taken, Exit::blocked})
                if (word == exit_word(owner, exit)) report.exits[owner] = exit;
        }
    }
    // Writing it again catches every stray, doubled or misplaced word.
    if (text_of(report) != text || (!report.move && !is_withdrawal(report.exits[seat])))
        return fail("\"{0}\" is not a report of a Junqi move.", excerpt(text));
    return report;
}

Result<Position> read_position(std::string_view text) {
    constexpr int most_quiet_plies = 1'000'000;
    const std::string folded = fold_width(text);
    const auto fields = split_words(folded);
    const auto turn = fields.size() == 2 || fields.size() == 3 ? read_seat(fields[1]) : std::nullopt;
    if (!turn)
        return fail(
            "A four-player position is the board, the seat to move (S, E, N or W) and perhaps a count of "
            "quiet plies.");
    const auto rows = split(fields[0], '/');
    if (rows.size() != board_side)
        return fail("A four-player position has 17 ranks, and this one has {0}.", rows.size());

    Position position;
    for (int y = 0; y < board_side; ++y)
        if (const auto read = read_row(position, rows[y], y); !read) return read.failure();
    for (const Seat seat : all_seats) name_the_fallen(position, seat);
    const auto quiet = fields.size() == 3 ? parse_int(fields[2]) : 0;
    if (!quiet || *quiet < 0 || *quiet > most_quiet_plies)
        return fail("\"{0}\" is not a count of quiet plies.", excerpt(fields[2]));
    position.set_turn(*turn);
    position.set_quiet_plies(*quiet);
    return position;
}

}  // namespace qiguan::junqi::four
