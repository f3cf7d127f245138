#include "tests/bench/club/script.h"

#include <algorithm>
#include <cstddef>
#include <optional>

#include "core/base/random.h"
#include "core/match/match.h"
#include "games/catalog.h"

namespace qiguan::testing {
namespace {

constexpr std::size_t scripts_per_game = 5;
constexpr int tries_per_game = 200;

std::optional<ClubScript> random_script(const GameKind& kind, std::size_t steps, Random& random) {
    ClubScript script{{.game = kind.id, .options = *complete_options(kind.options, {}), .clock = "30+5"}};
    Match match = *Match::start(kind, {.setup = {script.terms.options}});
    while (script.steps.size() < steps) {
        const Seat seat =
            *std::ranges::find_if(kind.seats(), [&](Seat one) { return match.status().may_act[one]; });
        const SeatView& view = match.view(seat);
        ClubScript::Step step{seat, club::revision_of(view), random.pick(view.game().choices(seat)).action};
        if (!match.play_typed(seat, step.action) || match.status().phase == Phase::counting || match.over())
            return std::nullopt;
        for (const Seat hearer : kind.seats())
            step.heard[hearer] = match.view(hearer).log().back().entry().event;
        script.steps.push_back(step);
    }
    return script;
}

}  // namespace

std::vector<ClubScript> club_scripts(std::size_t steps) {
    std::vector<ClubScript> scripts;
    Random random(1);
    for (const GameKind* kind : catalog()) {
        const std::size_t enough = scripts.size() + (kind->seats().size() == 2 ? scripts_per_game : 0);
        for (int tries = 0; tries < tries_per_game && scripts.size() < enough; ++tries)
            if (const auto script = random_script(*kind, steps, random)) scripts.push_back(*script);
    }
    return scripts;
}

}  // namespace qiguan::testing
