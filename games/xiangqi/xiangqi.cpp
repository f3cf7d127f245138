#include "games/xiangqi/xiangqi.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "games/xiangqi/coach/coach.h"
#include "games/xiangqi/coach/lesson.h"
#include "games/xiangqi/engine/engines.h"
#include "games/xiangqi/game.h"
#include "games/xiangqi/openings/tables.h"
#include "games/xiangqi/protocol/uci.h"
#include "games/xiangqi/protocol/uci_client.h"
#include "games/xiangqi/puzzles/rules.h"
#include "games/xiangqi/records/formats.h"
#include "games/xiangqi/records/result_words.h"
#include "games/xiangqi/rules/handicap.h"
#include "games/xiangqi/rules/move_parser.h"
#include "games/xiangqi/rules/movegen.h"
#include "games/xiangqi/rules/names.h"
#include "games/xiangqi/view/help.h"
#include "games/xiangqi/view/scene.h"

namespace qiguan::xiangqi {
namespace {

constexpr double decisive_soldiers = 4;
// Any deeper count from the start overflows 64 bits.
constexpr int deepest_perft = 11;

Result<std::unique_ptr<Game>> create_game(const Setup& setup, std::optional<Seat> /*viewer*/) {
    const auto start = start_of(setup);
    if (!start) return start.failure();
    const Option handicap = handicap_option();
    const std::string_view odds = value_of(setup.options, handicap.id);
    const bool at_odds = setup.position.empty() && !odds.empty() && odds != handicap.fallback;
    return std::make_unique<XiangqiGame>(*start, at_odds ? handicap.label(odds) : Message());
}

Result<std::uint64_t> count_sequences(const Setup& setup, int depth) {
    if (depth < 0 || depth > deepest_perft)
        return fail("xiangqi|The depth must be from 0 to {0}.", deepest_perft);
    auto start = start_of(setup);
    if (!start) return start.failure();
    return perft(*start, depth);
}

Winner stated_winner(const Record& record) {
    const std::string_view result = result_from_text(record.result).pgn;
    return result == unknown_result.pgn ? Winner::unknown
           : result == "1-0"            ? Winner::first
           : result == "0-1"            ? Winner::second
                                        : Winner::draw;
}

}  // namespace

const GameKind& kind() {
    static const GameKind xiangqi{
        .id = "xiangqi",
        .title = msg("Xiangqi"),
        .hanzi = "象棋",
        .tagline = msg("Chinese chess"),
        .seating = two_player_seating(side_name(red), side_name(black)),
        .options = {handicap_option()},
        .preferences = {tips_preference()},
        .notations = {{"iccs", msg("Coordinates (h2e2)")},
                      {"wxf", msg("WXF (C2=5)")},
                      {"chinese", msg("xiangqi|Chinese"), true}},
        .numbers_pairs = true,
        .create = create_game,
        .split_moves = split_move_list,
        .engines = {with_book<neural_engine, book>(), with_book<classic_engine, book>()},
        .protocols = engine_protocols(),
        .big_lead = decisive_soldiers,
        .coach = coach(),
        .formats = {pgn_format(), ubb_format(), xqf_format(), wxf_format(), cbf_format(), cbr_format(),
                    cbl_format(), chinese_format()},
        .stated_winner = stated_winner,
        .master_games = master_games(),
        .puzzles = &puzzle_rules(),
        .rules = rules_help(),
        .how_to_move = msg("Pick a piece up, and put it down. So does a click."),
        .move_example = msg("h2e2, C2=5"),
        .lesson = first_lesson,
        .editor = position_editor(),
        .perft = count_sequences,
        .serve = serve_protocol,
    };
    return xiangqi;
}

}  // namespace qiguan::xiangqi
