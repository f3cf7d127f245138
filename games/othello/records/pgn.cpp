#include "core/formats/pgn.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/formats/annotations.h"
#include "core/formats/dates.h"
#include "core/formats/lines.h"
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

std::optional<pgn::WrittenPosition> find_board(std::string_view line) {
    if (line.size() < square_count) return std::nullopt;
    const auto position = parse_position(line);
    return position ? std::optional(pgn::WrittenPosition{position_text(*position)}) : std::nullopt;
}

constexpr pgn::Dialect othello_dialect{cut_squares, find_board};

// Checks each written move, depth first, and copies it into the record.
void record_tree(const MoveTree& written, Record& record, const Position& position) {
    const Recorder start(record, position);
    pgn::copy_notes(written[MoveTree::root], record.tree, MoveTree::root);
    std::vector<std::pair<MoveTree::Id, Recorder>> waiting{{written[MoveTree::root].first_child, start}};
    while (!waiting.empty()) {
        auto [id, recorder] = waiting.back();
        waiting.pop_back();
        if (id == MoveTree::none) continue;
        const MoveTree::Node& move = written[id];
        if (move.next_sibling != MoveTree::none)
            waiting.emplace_back(move.next_sibling, recorder.variation());
        const MoveTree::Id before = recorder.node();
        if (!recorder.play(move.action)) continue;
        if (recorder.node() == before)
            recorder.comment(move.comment);
        else
            pgn::copy_notes(move, record.tree, recorder.node());
        waiting.emplace_back(move.first_child, recorder);
    }
}

Result<Record> read_pgn_game(std::string_view game) {
    Facts tags = pgn::read_tags(game);
    const auto take = [&](std::string_view name) { return pgn::take_tag(tags, name); };
    const auto movetext = pgn::read_moves(game, othello_dialect);
    if (!movetext) return movetext.failure();
    const std::string fen = take("FEN");
    const auto start = parse_position(fen.empty() ? movetext->position : fen);
    if (!start) return start.failure();

    Record record{.players = {take("Black"), take("White")},
                  .result = take("Result"),
                  .event = take("Event"),
                  .date = take("Date"),
                  .format = "pgn"};
    movetext->report_to(record);
    if (record.result == "*") record.result.clear();
    take("Game");
    record.other_tags = std::move(tags);
    record_tree(movetext->tree, record, *start);
    return record;
}

// The transcript reader would accept the moves of a PGN too, so this must report a higher likelihood.
Likelihood recognise_pgn(std::string_view /*bytes*/, std::string_view text) {
    constexpr std::size_t convincing_moves = 4;
    const std::string_view game = pgn::split_games(text, othello_dialect).front();
    Facts tags = pgn::read_tags(game);
    if (tags.empty() && game.find('{') == std::string_view::npos) return Likelihood::no;
    const std::string name = to_lower(pgn::take_tag(tags, "Game") + pgn::take_tag(tags, "Variant"));
    if (name == "othello" || name == "reversi") return Likelihood::certain;
    const auto record = read_pgn_game(game);
    if (!record || (record->tree.move_count() == 0 && record->setup.position.empty())) return Likelihood::no;
    return record->tree.move_count() >= convincing_moves ? Likelihood::certain : Likelihood::likely;
}

Result<std::unique_ptr<Collection>> open_pgn(Source source) {
    return pgn::collection_of(source.take_text(), othello_dialect, {"Black", "White"}, read_pgn_game);
}

std::string pgn_result(const Record& record) {
    const auto margin = margin_of(record);
    if (!margin) return "*";
    std::string_view white_count = record.result;
    if (parse_unsigned(take_field(white_count, '-')) && parse_unsigned(white_count)) return record.result;
    if (margin->resigned || margin->timed_out) return margin->discs > 0 ? "1-0" : "0-1";
    const auto black = std::clamp(static_cast<int>(square_count + margin->discs + 1) / 2, 0, square_count);
    return fmt::format("{}-{}", black, square_count - black);
}

Result<std::string> write_pgn(const Record& record) {
    if (const auto plain = check_no_set_up(record.tree, false); !plain) return plain.failure();
    const auto known = [](const std::string& value) { return value.empty() ? "?" : value; };
    const std::string result = pgn_result(record);
    Facts tags{{"Event", known(record.event)},
               {"Date", known(record.format == "pgn" ? record.date : pgn_date(record.date))},
               {"Black", known(record.players[Seat::first])},
               {"White", known(record.players[Seat::second])},
               {"Result", record.format == "pgn" && !record.result.empty() ? record.result : result},
               {"Game", "Othello"}};
    if (!record.setup.position.empty()) {
        const auto start = parse_position(record.setup.position);
        if (!start) return start.failure();
        tags.emplace_back("FEN", position_text(*start));
    }
    tags.insert(tags.end(), record.other_tags.begin(), record.other_tags.end());
    return pgn::write_game(
        tags, moves_only(record.tree), [](const MoveTree::Node& move) { return to_upper(move.action); },
        result);
}

}  // namespace

RecordFormat pgn_format() {
    return {"pgn", "pgn", recognise_pgn, open_pgn, write_pgn, true};
}

}  // namespace qiguan::othello
