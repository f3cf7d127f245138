// qiguan diagram: a position as a PNG or SVG file.
#include <string>

#include "app/commands.h"
#include "app/position_flags.h"
#include "core/base/text.h"
#include "core/os/files.h"
#include "core/storage/record_file.h"
#include "tui/widgets/board.h"

namespace qiguan::app {

int run_diagram(const Arguments& arguments, tui::Context& context) {
    if (arguments.output.empty()) return misused(msg("Name the diagram's file with --output."));
    const std::string format =
        to_lower(arguments.format.empty() ? extension_of(arguments.output) : arguments.format);
    if (format != "png" && format != "svg")
        return misused(msg("A diagram is png or svg. End the file's name so, or say which with --to."));

    const auto position = position_from(arguments, context.catalog, Use::diagram_file, Use::diagram_position);
    if (!position.game) return position.status;
    const MatchState& match = *position.game->match;
    const SeatView* view = position.is_private ? position.game->player_view()
                                               : &match.view(match.lone_human().value_or(Seat::first));
    if (!view) return failed(msg("Both players have hidden pieces, which a diagram would give away."));

    const Scene scene = view->board().scene({.preferences = context.preferences(match.kind())});
    // A file does not depend on what this terminal can show.
    tui::Context anywhere = context;
    anywhere.capabilities = {.utf8 = true};
    tui::BoardView shown{.display = anywhere.display()};
    shown.face(tui::edge_of(match.kind(), scene, view->seat()));
    shown.display.colours = tui::DisplayOptions{}.colours;
    const auto diagram =
        context.painter(match.kind())
            .diagram(scene, shown, format == "png" ? tui::DiagramFormat::png : tui::DiagramFormat::svg);
    if (!diagram) return failed(diagram.error());
    const auto written =
        write_file(arguments.output, diagram->bytes, position.is_private ? Access::secret : Access::usual);
    if (!written) return failed(written.error());
    if (!diagram->remark.empty()) warn(diagram->remark);
    return exit_success;
}

}  // namespace qiguan::app
