#include "games/junqi/junqi.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "core/match/match_record.h"
#include "games/junqi/coach/coach.h"
#include "games/junqi/coach/lesson.h"
#include "games/junqi/engine/classic.h"
#include "games/junqi/engine/strategist.h"
#include "games/junqi/game.h"
#include "games/junqi/protocol/championship.h"
#include "games/junqi/records/layout_file.h"
#include "games/junqi/records/text_record.h"
#include "games/junqi/rules/formations.h"
#include "games/junqi/rules/names.h"
#include "games/junqi/rules/options.h"
#include "games/junqi/view/editor.h"
#include "games/junqi/view/help.h"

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

// Splits as every game does, but keeps "layout TEXT" together as one action.
std::vector<std::string> split_actions(std::string_view text) {
    std::vector<std::string> actions;
    for (const std::string& word : split_listed_moves(text)) {
        if (!actions.empty() && to_lower(actions.back()) == "layout")
            actions.back() += ' ' + word;
        else
            actions.push_back(word);
    }
    return actions;
}

Layouts layout_support() {
    return {
        .shipped = named_layouts(),
        .random = [](Random& random) { return text_of(random_layout(random)); },
        .read = [](std::string_view bytes) -> Result<std::string> {
            const auto layout = read_layout_file(bytes);
            if (!layout) return layout.failure();
            return text_of(*layout);
        },
        .file_format = "jql",
        .write_file =
            [](std::string_view text) {
                const auto layout = read_layout(text);
                return layout ? jql_file(*layout) : std::string();
            },
    };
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
        .preferences = scene_preferences(),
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
