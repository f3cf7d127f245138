#include <string>

#include "app/allowed_flags.h"
#include "app/commands.h"
#include "app/engine_flag.h"
#include "app/match_flags.h"
#include "app/stdio_channel.h"

namespace qiguan::app {

int run_engine(const Arguments& arguments, tui::Context& context) {
    const auto found = find_game(context.catalog, arguments.game);
    if (!found) return misused(found.error());
    const GameKind& kind = **found;
    if (!kind.serve) return misused(msg("{0} has no protocol for outside engines.", kind.title));
    if (const auto heeded = check_flags(arguments, Use::engine, {&kind}); !heeded)
        return misused(heeded.error());
    const auto setup = setup_from(arguments, kind);
    if (!setup) return misused(setup.error());
    // Without the flag it is qiguan's own engine that the controller asks for, whatever the settings'
    // default.
    const auto name =
        arguments.engine.empty() ? std::string() : engine_from(arguments, kind, context.settings);
    if (!name) return misused(name.error());
    if (const auto game = new_game(kind, *setup); !game) return failed(game.error());

    StdioChannel channel;
    const auto engine = context.make_engine(kind, *name);
    kind.serve(channel, *engine, *setup, limits_from(arguments));
    return exit_success;
}

}  // namespace qiguan::app
