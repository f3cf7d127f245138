#include "core/formats/pgn.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "games/othello/records/builder.h"
#include "games/othello/records/formats.h"
#include "games/othello/records/margin.h"
#include "games/othello/rules/notation.h"

namespace qiguan::othello {
namespace {

std::vector<std::string> cut_squares(std::string_view word) {
    word = word.substr(0, word.find_last_not_of("!?") + 1);
    if (is_pass(word)) return {"pass"};
    std::vector<std::string> moves = split_plies(word);
    if (moves.empty() || !parse_square(moves.front())) return {};
    return moves;
}

// Checks each written move, depth first, and copies it into the record.
void record_tree(const MoveTree& written, Recorder start) {
    start.comment(written[MoveTree::root].comment);
    std::vector<std::pair<MoveTree::Id, Recorder>> waiting{{written[MoveTree::root].first_child, start}};
    while (!waiting.empty()) {
        auto [id, recorder] = waiting.back();
        waiting.pop_back();
        if (id == MoveTree::none) continue;
        const MoveTree::Node& move = written[id];
        if (move.next_sibling != MoveTree::none)
            waiting.emplace_back(move.next_sibling, recorder.variation());
        if (!recorder.play(move.action)) continue;
        recorder.comment(move.comment);
        waiting.emplace_back(move.first_child, recorder);
    }
}

Result<Record> read_pgn_game(std::string_view game) {
    Facts tags = pgn::read_tags(game);
    const auto take = [&](std::string_view name) { return pgn::take_tag(tags, name); };
    const auto start = parse_position(take("FEN"));
    if (!start) return start.failure();
    const auto movetext = pgn::read_moves(game, cut_squares);
    if (!movetext) return movetext.failure();

    Record record{.players = {take("Black"), take("White")},
                  .result = take("Result"),
                  .event = take("Event"),
                  .date = take("Date"),
                  .remarks = movetext->remarks};
    if (record.result.empty()) record.result = movetext->result;
    if (record.result == "*") record.result.clear();
    take("Game");
    record.other_tags = std::move(tags);
    record_tree(movetext->tree, Recorder(record, *start));
    return record;
}

// The transcript reader would accept the moves of a PGN too, so this must report a higher likelihood.
Likelihood recognise_pgn(std::string_view /*bytes*/, std::string_view text) {
    constexpr std::size_t convincing_moves = 4;
    const std::string_view game = pgn::split_games(text).front();
    Facts tags = pgn::read_tags(game);
    if (tags.empty() && game.find('{') == std::string_view::npos) return Likelihood::no;
    const std::string name = to_lower(pgn::take_tag(tags, "Game") + pgn::take_tag(tags, "Variant"));
    if (name == "othello" || name == "reversi") return Likelihood::certain;
    const auto record = read_pgn_game(game);
    if (!record || (record->tree.move_count() == 0 && record->setup.position.empty())) return Likelihood::no;
    return record->tree.move_count() >= convincing_moves ? Likelihood::certain : Likelihood::likely;
}

Result<std::unique_ptr<Collection>> open_pgn(Source source) {
    return pgn::collection_of(source.take_text(), {"Black", "White"}, read_pgn_game);
}

std::string pgn_result(const Record& record) {
    const auto margin = margin_of(record);
    if (!margin) return "*";
    const auto counts = split(record.result, '-');
    if (counts.size() == 2 && parse_unsigned(counts[0]) && parse_unsigned(counts[1])) return record.result;
    if (margin->resigned || margin->timed_out) return margin->discs > 0 ? "1-0" : "0-1";
    const auto black = std::clamp(static_cast<int>(square_count + margin->discs + 1) / 2, 0, square_count);
    return fmt::format("{}-{}", black, square_count - black);
}

Result<std::string> write_pgn(const Record& record) {
    const auto known = [](const std::string& value) { return value.empty() ? "?" : value; };
    const std::string result = pgn_result(record);
    Facts tags{{"Event", known(record.event)},
               {"Date", known(record.date)},
               {"Black", known(record.players[Seat::first])},
               {"White", known(record.players[Seat::second])},
               {"Result", result},
               {"Game", "Othello"}};
    if (!record.setup.position.empty()) {
        const auto start = parse_position(record.setup.position);
        if (!start) return start.failure();
        tags.emplace_back("FEN", position_text(*start));
    }
    tags.insert(tags.end(), record.other_tags.begin(), record.other_tags.end());
    return pgn::write_game(
        tags, record.tree, [](const MoveTree::Node& move) { return to_upper(move.action); }, result);
}

}  // namespace

RecordFormat pgn_format() {
    return {"pgn", "pgn", recognise_pgn, open_pgn, write_pgn, true};
}

}  // namespace qiguan::othello
