#include "tui/link/join.h"

#include "app/allowed_flags.h"
#include "app/link_flags.h"
#include "app/select_ui.h"
#include "tui/plain/connect.h"

namespace qiguan::app {

int run_join(const Arguments& arguments, tui::Context& context) {
    if (const auto heeded = check_flags(arguments, Use::join, context.catalog); !heeded)
        return misused(heeded.error());
    const auto address = address_from(arguments);
    if (!address) return misused(address.error());
    const tui::LinkOptions link_options = link_options_from(arguments, context.settings);
    const auto screens = [&](tui::Shell& shell) {
        if (!address->place.empty()) return tui::call_host(shell, *address, link_options);
        (void)context.settings.override("link.code", link_options.code);  // any text will do
        tui::open_join(shell, address->adapter, link_options);
    };
    return in_best_view(arguments, context, screens, [&] {
        const auto played = tui::join_plain(context, *address, names_link(arguments), link_options);
        return played ? exit_success : failed(played.error());
    });
}

}  // namespace qiguan::app
