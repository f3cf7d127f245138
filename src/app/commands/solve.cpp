#include <algorithm>

#include "app/allowed_flags.h"
#include "app/commands.h"
#include "app/match_flags.h"
#include "app/stdio_channel.h"
#include "core/base/encoding.h"

namespace qiguan::app {

int run_solve(const Arguments& arguments, tui::Context& context) {
    if (const auto heeded = check_flags(arguments, Use::solve, context.catalog); !heeded)
        return misused(heeded.error());
    const GameKind& kind =
        **std::ranges::find_if(context.catalog, [](const GameKind* each) { return each->solve != nullptr; });
    StdioChannel channel;
    const auto bytes = channel.read_file(arguments.file);
    if (!bytes) return failed(bytes.error());
    const auto solved =
        kind.solve(decode_record(*bytes, arguments.encoding).text, limits_from(arguments), channel);
    return solved ? exit_success : failed(msg("{0}: {1}", arguments.file, solved.error()));
}

}  // namespace qiguan::app
