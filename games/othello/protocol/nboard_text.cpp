#include "games/othello/protocol/nboard_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "games/othello/records/formats.h"
#include "games/othello/rules/notation.h"
#include "search/softmax_choice.h"

namespace qiguan::othello {
namespace {

constexpr double outside_winning_discs = 5;  // scores 73%
constexpr double longest_clock_seconds = 1e7;

std::optional<Milliseconds> read_ggf_time(std::string_view text) {
    double seconds = 0;
    for (const std::string_view part : split(text.substr(0, text.find_first_of("/,")), ':')) {
        const auto number = parse_decimal(trim(part));
        if (!number) return std::nullopt;
        seconds = std::clamp(seconds * 60 + *number, 0.0, longest_clock_seconds);
    }
    return Milliseconds(std::llround(seconds * 1000));
}

}  // namespace

Result<void> NboardGame::play(std::string_view move) {
    const auto parts = split(trim(move), '/');
    const auto square = is_pass(parts[0]) ? Square::none : read_square(parts[0]);
    if (!square) return square.failure();
    if (*square != Square::none && position.must_pass()) position.pass();
    const Color mover = position.turn;
    if (auto legal = *square == Square::none ? position.check_pass() : position.check(mover, *square); !legal)
        return legal;
    if (*square == Square::none)
        position.pass();
    else
        position.play(*square);
    if (parts.size() > 2 && time_left[mover])
        *time_left[mover] =
            std::max(*time_left[mover] - read_ggf_time(parts[2]).value_or(Milliseconds{0}), Milliseconds{1});
    return {};
}

Result<NboardGame> read_nboard_game(std::string_view text) {
    const Facts tags = read_ggf_tags(text);
    NboardGame game;
    bool has_board = false;
    for (const auto& [name, value] : tags) {
        if (name == "BO") {
            const auto start = parse_position(split_first_word(value).second);
            if (!start) return start.failure();
            game.position = *start;
            has_board = true;
        }
        // A time of nothing means that there is no clock.
        const auto time = name.starts_with('T') ? read_ggf_time(value) : std::nullopt;
        if (time > Milliseconds{0} && (name == "TI" || name == "TB")) game.time_left.first = time;
        if (time > Milliseconds{0} && (name == "TI" || name == "TW")) game.time_left.second = time;
        if (const auto played = name == "B" || name == "W" ? game.play(value) : Result<void>(); !played)
            return played.failure();
    }
    if (!has_board) return fail("othello|The game has no board.");
    return game;
}

std::string write_nboard_game(const Position& start, std::span<const Square> moves) {
    std::string board = position_text(start);
    std::ranges::replace(board, 'X', '*');
    std::string text = "(;GM[Othello]PC[qiguan]TY[8]BO[8 " + board + "]";
    Position position = start;
    const auto add = [&](const std::string& move) {
        text += (position.turn == Color::first ? "B[" : "W[") + move + "]";
    };
    const auto pass_if_forced = [&] {
        if (!position.must_pass()) return;
        add("PA");
        position.pass();
    };
    pass_if_forced();
    for (const Square square : moves) {
        add(to_upper(square_name(square)));
        position.play(square);
        pass_if_forced();
    }
    return text + ";)";
}

// "search F5-d6 +1.50 0 12", where the number before the depth counts games in the book.
std::optional<NboardHint> read_nboard_hint(std::string_view line) {
    const auto words = split_words(line);
    if (words.size() < 5 || (words[0] != "search" && words[0] != "book")) return std::nullopt;
    // A book may give two values, for draws that count for Black and for White.
    const auto value = parse_decimal(words[2].substr(0, words[2].find(',')));
    std::vector<std::string> moves = split_moves(to_lower(words[1]));
    if (!value || moves.empty() || !parse_square(moves[0])) return std::nullopt;

    const double lead = std::clamp<double>(*value, -square_count, square_count);
    const std::string_view depth = words[4];
    const std::size_t digits = std::min(depth.find_first_not_of("0123456789"), depth.size());
    const bool is_solve = depth.substr(digits).starts_with('%');
    Score score{search::expectation_of(lead, outside_winning_discs), lead, std::nullopt, depth == "100%"};
    if (depth.starts_with("100%")) score.expectation = lead > 0 ? 1 : lead < 0 ? 0 : 0.5;
    return NboardHint{{std::move(moves), score},
                      is_solve ? square_count : parse_int(depth.substr(0, digits)).value_or(0),
                      words[0] == "book"};
}

std::string write_nboard_hint(const PrincipalVariation& line, int depth) {
    return fmt::format("search {} {:.2f} 0 {}", to_upper(join(line.actions, "-")),
                       line.score.lead.value_or(0), line.score.exact ? "100%" : std::to_string(depth));
}

}  // namespace qiguan::othello
