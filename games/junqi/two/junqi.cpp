#include "games/junqi/two/junqi.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "games/junqi/common/records/layout_file.h"
#include "games/junqi/common/rules/move_words.h"
#include "games/junqi/common/rules/names.h"
#include "games/junqi/common/view/pieces.h"
#include "games/junqi/two/coach/coach.h"
#include "games/junqi/two/coach/lesson.h"
#include "games/junqi/two/engine/classic.h"
#include "games/junqi/two/engine/strategist.h"
#include "games/junqi/two/game.h"
#include "games/junqi/two/protocol/championship.h"
#include "games/junqi/two/records/text_record.h"
#include "games/junqi/two/rules/options.h"
#include "games/junqi/two/view/editor.h"
#include "games/junqi/two/view/help.h"

namespace qiguan::junqi {
namespace {

constexpr std::string_view perft_start =
    "ijjlh/gjkid/e1g1h/fb1kf/h1i1c/dagec/GIACE/D1H1F/KB1CG/F1I1E/IJKDH/HLJGJ r";

Result<std::uint64_t> count_sequences(const Setup& setup, int depth) {
    Rules rules = rules_of(setup.options);
    rules.mode = Mode::open;
    const auto diagram = read_diagram(setup.position.empty() ? perft_start : setup.position, rules);
    if (!diagram) return diagram.failure();
    if (diagram->position.face_down() != 0)
        return fail("Perft counts open positions, and this one has face-down pieces.");
    return perft(diagram->position, std::max(depth, 0));
}

}  // namespace

const GameKind& kind() {
    static const GameKind junqi{
        .id = "junqi",
        .title = msg("Junqi"),
        .hanzi = "军棋",
        .tagline = msg("hidden, open or flip"),
        .seating = two_player_seating(name_of(red), name_of(blue)),
        .options = rule_options(),
        .preferences = {helper_option(
            [](const Options& chosen) { return rules_of(chosen).mode == Mode::dark; })},
        .notations = {{.id = "points", .title = msg("junqi|Points")}},
        .numbers_pairs = true,
        .create = JunqiGame::create,
        .split_moves = split_actions,
        .engines = {strategist_engine(), classic_engine()},
        .big_lead = 80,
        .coach = coach(),
        .formats = {text_record_format()},
        .rules = rules_help(),
        .how_to_move = msg("Pick a piece up and put it down, or flip one. So does a click."),
        .move_example = msg("a6-a7, or c3 to turn a piece up"),
        .lesson = first_lesson,
        .layouts = layout_support(),
        .editor = position_editor(),
        .perft = count_sequences,
        .serve = serve_championship,
    };
    return junqi;
}

}  // namespace qiguan::junqi
