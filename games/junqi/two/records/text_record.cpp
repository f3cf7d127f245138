#include "games/junqi/two/records/text_record.h"

#include <memory>
#include <string>
#include <string_view>

#include "core/base/text.h"
#include "games/junqi/common/records/record_codec.h"
#include "games/junqi/common/rules/names.h"
#include "games/junqi/two/game.h"
#include "games/junqi/two/rules/notation.h"
#include "games/junqi/two/rules/options.h"

namespace qiguan::junqi {
namespace {

const RecordStyle& two_player_style() {
    static const RecordStyle style{
        .game_names = {"Junqi", "luzhanqi", "军棋", "軍棋", "陆战棋", "陸戰棋"},
        .player_tags = {"First", "Second"},
        .seat_words = {id_of(red), id_of(blue)},
        .options = rule_options(),
        .create = JunqiGame::create,
        .is_move = [](std::string_view word) { return static_cast<bool>(read_move(word)); },
        .is_dealt =
            [](const Setup& setup) {
                return trim(setup.position).empty() && rules_of(setup.options).mode == Mode::flip;
            }};
    return style;
}

constexpr pgn::Dialect two_player_dialect{
    [](std::string_view word) { return moves_in_word(two_player_style(), word); }};

Likelihood recognise_text_record(std::string_view /*bytes*/, std::string_view text) {
    const std::string game = game_named_in(text, two_player_dialect);
    if (names_game(two_player_style(), game)) return Likelihood::certain;
    // The reader then refuses it by name.
    const bool is_relative =
        to_lower(game).find("junqi") != std::string::npos || game.find("军棋") != std::string::npos;
    return is_relative ? Likelihood::likely : Likelihood::no;
}

}  // namespace

RecordFormat text_record_format() {
    const auto open = [](Source source) -> Result<std::unique_ptr<Collection>> {
        return pgn::collection_of(
            source.take_text(), two_player_dialect, two_player_style().player_tags,
            [](std::string_view text) { return read_record(two_player_style(), two_player_dialect, text); });
    };
    const auto write = [](const Record& record) { return write_record(two_player_style(), record); };
    return {"junqi", "junqi", recognise_text_record, open, write, true};
}

}  // namespace qiguan::junqi
