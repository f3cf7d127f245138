#include "tui/screens/host.h"

#include "app/flags.h"
#include "app/link.h"
#include "app/terms.h"
#include "app/views.h"
#include "core/layout_library.h"
#include "core/match_record.h"
#include "tui/link/plain_lobby.h"

namespace qiguan::app {

int run_host(const Arguments& arguments, tui::Context& context) {
    const auto kind = find_game(context.catalog, arguments.game);
    if (!kind) return misused(kind.error());
    if (const auto heeded = check_flags(arguments, Use::host, {*kind}); !heeded)
        return misused(heeded.error());
    const auto terms = terms_from(arguments, **kind);
    if (!terms) return misused(terms.error());
    const auto address = address_from(arguments);
    if (!address) return misused(address.error());
    if (!arguments.address.empty())
        return misused(msg("--address is for join. A host may name its --adapter."));

    auto match = Match::start(**kind, *terms);
    if (!match) return failed(match.error());
    if (const auto played = play_moves(*match, arguments.moves); !played) return failed(played.error());
    if (const auto shareable = net::check_shareable(*match); !shareable) return failed(shareable.error());
    const tui::Visit visit = visit_from(arguments, context.settings);
    if (!visit.layout.empty())
        if (const auto layout = layout_action(*match, visit.layout, visit.seed); !layout)
            return failed(layout.error());

    tui::HostOrder order{*std::move(match), own_seat(arguments, *terms), *address, visit};
    return in_best_view(
        arguments, context, [&](tui::Shell& shell) { tui::wait_for_guest(shell, std::move(order)); },
        [&] {
            const auto played = tui::host_plain(context, order.start, order.seat, order.address, visit);
            return played ? exit_success : failed(played.error());
        });
}

}  // namespace qiguan::app
