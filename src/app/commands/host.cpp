#include "tui/link/host.h"

#include <utility>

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
    const tui::LinkOptions link_options = link_options_from(arguments, context.settings);
    if (!link_options.layout.empty())
        if (const auto layout =
                layout_action(*game->view(Seat::first), link_options.layout, link_options.seed);
            !layout)
            return failed(layout.error());

    tui::HostOrder order{*std::move(game), own_seat(arguments, **kind, *config), *address, link_options};
    return in_best_view(
        arguments, context, [&](tui::Shell& shell) { tui::wait_for_guest(shell, std::move(order)); },
        [&] {
            const auto played =
                tui::host_plain(context, order.start, order.seat, order.address, link_options);
            return played ? exit_success : failed(played.error());
        });
}

}  // namespace qiguan::app
