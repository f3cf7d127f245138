#include "games/xiangqi/xiangqi.h"

#include <algorithm>

#include "core/text.h"
#include "games/xiangqi/engine/classic/classic.h"
#include "games/xiangqi/engine/neural/neural.h"
#include "games/xiangqi/game.h"
#include "games/xiangqi/movegen.h"
#include "games/xiangqi/names.h"
#include "games/xiangqi/odds.h"
#include "games/xiangqi/protocol.h"
#include "games/xiangqi/reading.h"
#include "games/xiangqi/records/formats.h"
#include "games/xiangqi/scenery.h"
#include "games/xiangqi/teaching.h"

namespace qiguan::xiangqi {
namespace {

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

// A list pasted from a book has move numbers, and its Chinese moves may have no blanks between them.
std::vector<std::string> split_move_list(std::string_view text) {
    std::string blanked = fold_width(text);
    std::ranges::replace_if(
        blanked, [](char character) { return character == ',' || character == ';'; }, ' ');
    std::vector<std::string> moves;
    for (std::string_view word : split_words(blanked)) {
        if (cut_moves(word).empty())
            word.remove_prefix(std::min(word.find_first_not_of("0123456789."), word.size()));
        const auto cut = cut_moves(word);
        moves.insert(moves.end(), cut.begin(), cut.end());
        if (cut.empty() && !word.empty()) moves.emplace_back(word);
    }
    return moves;
}

Result<std::uint64_t> count_sequences(const Setup& setup, int depth) {
    if (depth < 0 || depth > deepest_perft)
        return fail("xiangqi|The depth must be from 0 to {0}.", deepest_perft);
    auto start = start_of(setup);
    if (!start) return start.failure();
    return perft(*start, depth);
}

}  // namespace

const GameKind& kind() {
    static const GameKind xiangqi{
        .id = "xiangqi",
        .title = msg("Xiangqi"),
        .hanzi = "象棋",
        .tagline = msg("Chinese chess"),
        .side_names = {side_name(red), side_name(black)},
        .options = {handicap_option()},
        .preferences = {tips_preference()},
        .notations = {{"iccs", msg("Coordinates (h2e2)")},
                      {"wxf", msg("WXF (C2=5)")},
                      {"chinese", msg("xiangqi|Chinese"), true}},
        .numbers_pairs = true,
        .create = create_game,
        .split_moves = split_move_list,
        .engines = {neural_engine(), classic_engine()},
        .big_lead = 4,
        .formats = {pgn_format(), ubb_format(), xqf_format(), wxf_format()},
        .rules = rules_help(),
        .move_example = msg("h2e2, C2=5"),
        .lesson = first_lesson,
        .editor = position_editor(),
        .perft = count_sequences,
        .serve = serve_protocol,
    };
    return xiangqi;
}

}  // namespace qiguan::xiangqi
