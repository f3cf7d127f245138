#include "games/go/go.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/match/match_record.h"
#include "core/storage/settings.h"
#include "games/go/coach/coach.h"
#include "games/go/coach/lesson.h"
#include "games/go/engine/net.h"
#include "games/go/engine/uct.h"
#include "games/go/game.h"
#include "games/go/openings/tables.h"
#include "games/go/protocol/gtp.h"
#include "games/go/protocol/gtp_client.h"
#include "games/go/protocol/solve.h"
#include "games/go/puzzles/rules.h"
#include "games/go/records/formats.h"
#include "games/go/rules/notation.h"
#include "games/go/view/help.h"
#include "games/go/view/scene.h"

namespace qiguan::go {
namespace {

constexpr int deepest_perft = 30;

Result<std::unique_ptr<Game>> create_game(const Setup& setup, std::optional<Seat> /*viewer*/) {
    auto position = position_of(setup);
    if (!position) return position.failure();
    return std::make_unique<GoGame>(*std::move(position));
}

Result<std::uint64_t> count_sequences(const Setup& setup, int depth) {
    if (depth > deepest_perft) return fail("Go's perft goes no deeper than {0}.", deepest_perft);
    const auto position = position_of(setup);
    if (!position) return position.failure();
    return perft(*position, depth);
}

std::string compose_position(const Scene& scene, Seat turn) {
    Diagram diagram{.size = scene.width, .turn = stone_of(color_of(turn))};
    for (int index = 0; index < std::ssize(scene.cells); ++index)
        if (const auto& piece = scene.cells[index].piece; piece && piece->army)
            diagram.put(vertex_at(scene.point(index).x, scene.point(index).y),
                        stone_of(color_of(*piece->army)));
    return position_text(diagram);
}

// In a list, a move after two passes means that play went on. Marks are spelt out: `dead D4`.
std::vector<std::string> split_actions(std::string_view text) {
    std::vector<std::string> actions;
    int passes = 0;
    for (const std::string& listed : split_listed_moves(text)) {
        const std::string word = to_lower(listed);
        const bool is_operand =
            !actions.empty() && (actions.back() == "dead" || (actions.back() == "accept" && parse_int(word)));
        if (is_operand) {
            actions.back() += " " + word;
            continue;
        }
        const bool counts = word == "dead" || word == "accept";
        if (passes >= 2 && !counts) {
            if (word != "resume") actions.emplace_back("resume");
            passes = 0;
        }
        if (!counts) passes = word == "pass" ? passes + 1 : 0;
        actions.push_back(counts ? word : listed);
    }
    return actions;
}

Option move_numbers() {
    return {std::string(numbers_preference),
            msg("Move numbers"),
            msg("In Go, writes on each stone the number of its move."),
            {{"off", msg("off")},
             {"5", msg("the last {0}", 5)},
             {"20", msg("the last {0}", 20)},
             {"all", msg("numbers|all")}},
            "off"};
}

Option atari_warnings() {
    return switch_option(std::string(atari_preference), msg("Atari warnings"),
                         msg("In Go, marks groups with one liberty left and counts liberties at the cursor."),
                         false);
}

// SGF's spellings, and the words that Chinese and Japanese servers put in their place.
Winner stated_winner(const Record& record) {
    const std::string result = to_lower(trim(fold_width(record.result)));
    const auto starts_with_any = [&](std::string_view starts) {
        return std::ranges::any_of(split(starts, ','),
                                   [&](std::string_view start) { return result.starts_with(start); });
    };
    if (result == "0" || starts_with_any("draw,jigo,和,持碁")) return Winner::draw;
    const bool names_loser = result.find("负") != result.npos || result.find("負") != result.npos;
    if (starts_with_any("b+,black+,black w,黑,黒")) return names_loser ? Winner::second : Winner::first;
    if (starts_with_any("w+,white+,white w,白")) return names_loser ? Winner::first : Winner::second;
    return Winner::unknown;
}

}  // namespace

const GameKind& kind() {
    static const GameKind go{
        .id = "go",
        .title = msg("game|Go"),
        .hanzi = "围棋",
        .tagline = msg("9x9, 13x13, 19x19"),
        .seating = two_player_seating(side_name(Color::first), side_name(Color::second)),
        .options = rule_options(),
        .preferences = {atari_warnings(), move_numbers()},
        .engine_options = {net_option(), ponder_option(), bandit_option()},
        .notations = {{"coordinates", msg("go|coordinates")}},
        .create = create_game,
        .split_moves = split_actions,
        .engines = {with_book<net_engine, book>(), with_book<uct_engine, book>()},
        .protocols = engine_protocols(),
        .big_lead = 15,
        .coach = coach(),
        .formats = {sgf_format(), gib_format(), ngf_format(), ugf_format()},
        .stated_winner = stated_winner,
        .master_games = master_games(),
        .puzzles = &puzzle_rules(),
        .rules = rules_help(),
        .how_to_move = msg("Place a stone, or in counting mark a group. So does a click."),
        .move_example = msg("D4, pass"),
        .lesson = first_lesson,
        .editor = {{stone_piece(Color::first), stone_piece(Color::second)}, compose_position},
        .perft = count_sequences,
        .serve = serve_gtp,
        .solve = solve_problems,
        .solves_in_time = true,
    };
    return go;
}

}  // namespace qiguan::go
