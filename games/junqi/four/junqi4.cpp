#include "games/junqi/four/junqi4.h"

#include <algorithm>
#include <cstdint>

#include "games/junqi/common/records/layout_file.h"
#include "games/junqi/common/rules/move_words.h"
#include "games/junqi/common/view/pieces.h"
#include "games/junqi/four/coach/coach.h"
#include "games/junqi/four/coach/lesson.h"
#include "games/junqi/four/engine/engines.h"
#include "games/junqi/four/game.h"
#include "games/junqi/four/records/text_record.h"
#include "games/junqi/four/rules/notation.h"
#include "games/junqi/four/view/help.h"

namespace qiguan::junqi::four {
namespace {

// Without a position, every seat has the layout with which a set-up begins.
Result<std::uint64_t> count_move_sequences(const Setup& setup, int depth) {
    SetupPhase usual(Sight{.is_referee = true});
    for (const Seat seat : all_seats) (void)usual.apply(seat, usual.final_action(seat));
    const auto position = setup.position.empty() ? usual.position() : read_position(setup.position);
    if (!position) return position.failure();
    return perft(*position, std::max(depth, 0));
}

}  // namespace

const GameKind& kind() {
    static const GameKind junqi4{
        .id = "junqi4",
        .title = msg("Junqi for four"),
        .hanzi = "四国军棋",
        .tagline = msg("two against two"),
        .seating = {{name_of(south), Team::first},
                    {name_of(east), Team::second},
                    {name_of(north), Team::first},
                    {name_of(west), Team::second}},
        .team_names = {msg("South and North"), msg("East and West")},
        .options = rule_options(),
        .preferences = {helper_option([](const Options& chosen) { return mode_of(chosen) != Mode::open; })},
        .notations = {{.id = "points", .title = msg("junqi|Points")}},
        .create = FourPlayerGame::create,
        .split_moves = split_actions,
        .engines = {strategist_engine(), greedy_engine()},
        .big_lead = big_lead,
        .coach = coach(),
        .formats = {text_record_format()},
        .rules = rules_help(),
        .how_to_move = msg("Pick a piece up and put it down. So does a click."),
        .move_example = Message::verbatim("g6-g7"),
        .lesson = first_lesson,
        .layouts = layout_support(),
        .editor = position_editor(),
        .perft = count_move_sequences,
    };
    return junqi4;
}

}  // namespace qiguan::junqi::four
