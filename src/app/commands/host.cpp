#include "tui/link/host.h"

#include "app/allowed_flags.h"
#include "app/link_flags.h"
#include "app/match_flags.h"
#include "app/select_ui.h"
#include "core/match/match_record.h"
#include "core/storage/layout_library.h"
#include "tui/plain/connect.h"

namespace qiguan::app {

int run_host(const Arguments& arguments, tui::Context& context) {
    const auto kind = find_game(context.catalog, arguments.game);
    if (!kind) return misused(kind.error());
    if (const auto heeded = check_flags(arguments, Use::host, {*kind}); !heeded)
        return misused(heeded.error());
    const auto config = config_from(arguments, **kind);
    if (!config) return misused(config.error());
    const auto address = address_from(arguments);
    if (!address) return misused(address.error());
    if (!arguments.address.empty())
        return misused(msg("--address is for join. A host may name its --adapter."));

    auto game = net::HostedGame::prepare(**kind, *config, arguments.moves);
    if (!game) return failed(game.error());
    const tui::Visit visit = visit_from(arguments, context.settings);
    if (!visit.layout.empty())
        if (const auto layout = layout_action(*game->view(Seat::first), visit.layout, visit.seed); !layout)
            return failed(layout.error());

    tui::HostOrder order{*std::move(game), own_seat(arguments, **kind, *config), *address, visit};
    return in_best_view(
        arguments, context, [&](tui::Shell& shell) { tui::wait_for_guest(shell, std::move(order)); },
        [&] {
            const auto played = tui::host_plain(context, order.start, order.seat, order.address, visit);
            return played ? exit_success : failed(played.error());
        });
}

}  // namespace qiguan::app
