#include "games/othello/othello.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "games/othello/coach/coach.h"
#include "games/othello/coach/lesson.h"
#include "games/othello/engine/engines.h"
#include "games/othello/game.h"
#include "games/othello/openings/tables.h"
#include "games/othello/protocol/clients.h"
#include "games/othello/protocol/nboard.h"
#include "games/othello/protocol/solve.h"
#include "games/othello/puzzles/rules.h"
#include "games/othello/records/formats.h"
#include "games/othello/records/margin.h"
#include "games/othello/rules/notation.h"
#include "games/othello/view/help.h"

namespace qiguan::othello {
namespace {

constexpr double decisive_discs = 16;

Result<std::unique_ptr<Game>> create_game(const Setup& setup, std::optional<Seat> /*viewer*/) {
    const auto start = parse_position(setup.position);
    if (!start) return start.failure();
    return std::make_unique<OthelloGame>(*start);
}

Result<std::uint64_t> count_sequences(const Setup& setup, int depth) {
    const auto start = parse_position(setup.position);
    if (!start) return start.failure();
    return perft(start->board, depth);
}

std::vector<EngineKind> all_engines() {
    std::vector<EngineKind> engines = simple_engines();
    engines.insert(engines.begin(), {with_book<pattern_engine, book>(), with_book<classic_engine, book>()});
    return engines;
}

Winner stated_winner(const Record& record) {
    const auto margin = margin_of(record);
    return !margin             ? Winner::unknown
           : margin->discs > 0 ? Winner::first
           : margin->discs < 0 ? Winner::second
                               : Winner::draw;
}

}  // namespace

const GameKind& kind() {
    static const GameKind othello{
        .id = "othello",
        .title = msg("Othello"),
        .hanzi = "黑白棋",
        .tagline = msg("Reversi"),
        .seating = two_player_seating(colour_name(Color::first), colour_name(Color::second)),
        .preferences = scene_preferences(),
        .notations = {{"squares", msg("othello|Squares")}},
        .create = create_game,
        .split_moves = split_turns,
        .engines = all_engines(),
        .protocols = engine_protocols(),
        .big_lead = decisive_discs,
        .coach = coach(),
        .formats = {transcript_format(), ggf_format(), pgn_format(), sgf_format(), wthor_format(),
                    obf_format(), quest_format()},
        .stated_winner = stated_winner,
        .master_games = master_games(),
        .puzzles = &puzzle_rules(),
        .rules = rules_help(),
        .how_to_move = msg("Place a disc. So does a click."),
        .move_example = Message::verbatim("f5"),
        .lesson = first_lesson,
        .editor = position_editor(),
        .perft = count_sequences,
        .serve = serve_protocol,
        .solve = solve_positions,
    };
    return othello;
}

}  // namespace qiguan::othello
