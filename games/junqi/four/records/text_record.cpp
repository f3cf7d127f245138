#include "games/junqi/four/records/text_record.h"

#include <memory>
#include <string>
#include <string_view>

#include "games/junqi/common/records/record_codec.h"
#include "games/junqi/four/game.h"
#include "games/junqi/four/rules/notation.h"

namespace qiguan::junqi::four {
namespace {

const RecordStyle& four_player_style() {
    static const RecordStyle style{
        .game_names = {"Junqi4", "siguojunqi", "四国军棋", "四國軍棋"},
        .player_tags = {"South", "East", "North", "West"},
        .seat_words = {seat_words.begin(), seat_words.end()},
        .options = rule_options(),
        .create = FourPlayerGame::create,
        .is_move = [](std::string_view word) { return static_cast<bool>(read_move(word)); }};
    return style;
}

constexpr pgn::Dialect four_player_dialect{
    [](std::string_view word) { return moves_in_word(four_player_style(), word); }};

// A number covers a round of turns, however many seats are left. The layouts share the number 0.
Result<std::string> write_in_rounds(const Record& record) {
    const auto is_layout = [](const MoveTree::Node& node) { return node.action.starts_with("layout"); };
    return write_record(four_player_style(), record, [&](const MoveTree::Node& node) {
        if (node.first_child == MoveTree::none) return false;
        const MoveTree::Node& next = record.tree[node.first_child];
        return is_layout(node) ? !is_layout(next) : next.seat <= node.seat;
    });
}

}  // namespace

RecordFormat text_record_format() {
    const auto recognise = [](std::string_view /*bytes*/, std::string_view text) {
        return names_game(four_player_style(), game_named_in(text, four_player_dialect)) ? Likelihood::certain
                                                                                         : Likelihood::no;
    };
    const auto open = [](Source source) -> Result<std::unique_ptr<Collection>> {
        return pgn::collection_of(source.take_text(), four_player_dialect, four_player_style().player_tags,
                                  [](std::string_view text) {
                                      return read_record(four_player_style(), four_player_dialect, text);
                                  });
    };
    return {"junqi", "junqi", recognise, open, write_in_rounds, true};
}

}  // namespace qiguan::junqi::four
