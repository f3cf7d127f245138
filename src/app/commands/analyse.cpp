#include <fmt/format.h>

#include <cstdio>
#include <ranges>
#include <string>

#include "app/allowed_flags.h"
#include "app/commands.h"
#include "app/engine_flag.h"
#include "app/match_flags.h"
#include "app/position_flags.h"
#include "core/base/random.h"
#include "core/base/text.h"

namespace qiguan::app {
namespace {

constexpr Milliseconds usual_analysis_time{1000};
constexpr int usual_analysis_lines = 3;

std::string analysis_row(const PrincipalVariation& line, bool scored) {
    const Score& score = line.score;
    const std::string lead = score.mate   ? fmt::format("#{}", *score.mate)
                             : score.lead ? fmt::format("{:.2f}", *score.lead)
                                          : "-";
    return fmt::format("{}\t{}\t{}\t{}", line.actions.front(), scored ? lead : "-",
                       scored ? fmt::format("{:.3f}", score.expectation) : "-", join(line.actions, " "));
}

}  // namespace

int run_analyse(const Arguments& arguments, tui::Context& context) {
    const auto position = position_from(arguments, context.catalog, Use::analyse_file, Use::analyse_position);
    if (!position.game) return position.status;
    const SeatView* view = position.mover_view();
    if (!view) return failed(msg("The side to move has hidden pieces, which an analysis would give away."));
    if (view->game().status().phase == Phase::over) return failed(msg("The game is over."));
    const auto engine = engine_from(arguments, view->kind(), context.settings);
    if (!engine) return misused(engine.error());

    const SearchLimits limits{
        .move_time = arguments.move_time ? Milliseconds(*arguments.move_time) : usual_analysis_time,
        .threads = context.threads(),
        .lines = arguments.lines.value_or(usual_analysis_lines),
        .seed = arguments.seed.value_or(fresh_seed()),
        .analysing = true};
    const auto analysis =
        context.make_engine(view->kind(), *engine)->think(view->game(), view->seat(), limits, {}, {});
    if (!analysis) return failed(analysis.error());
    for (const PrincipalVariation& line : analysis->lines | std::views::take(limits.lines))
        std::puts(analysis_row(line, analysis->scored).c_str());
    return exit_success;
}

}  // namespace qiguan::app
