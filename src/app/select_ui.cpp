#include "app/select_ui.h"

#include <optional>
#include <utility>

#include "app/link_flags.h"
#include "core/storage/file_ending.h"
#include "tui/full_screen.h"
#include "tui/plain/line_output.h"
#include "tui/plain/play.h"
#include "tui/play/screen.h"

namespace qiguan::app {

int in_best_view(const Arguments& arguments, tui::Context& context,
                 const std::function<void(tui::Shell&)>& screens, const std::function<int()>& plain) {
    if (!arguments.plain && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO)) {
        const auto shown = tui::run_full_screen(context, screens);
        if (shown) return exit_success;
        tui::print_line(shown.error());
    }
    for (const Message& warning : context.settings.warnings()) failed(warning);
    return plain();
}

int play_here(const Arguments& arguments, tui::Context& context, SavedGame game, SaveFile file) {
    if (const auto allowed = check_ending(context.catalog, game.match->kind(), arguments.save);
        !allowed && !file.saved())
        return misused(allowed.error());
    const auto address = address_from(arguments);
    if (!address) return misused(address.error());
    auto session = tui::session_for(context.loop, std::move(game), std::move(file),
                                    names_link(arguments) ? std::optional(*address) : std::nullopt);
    if (!session) return failed(session.error());
    return in_best_view(
        arguments, context, [&](tui::Shell& shell) { shell.open<tui::PlayScreen>(*std::move(session)); },
        [&] {
            const auto played = tui::play_plain(context, *std::move(session));
            return played ? exit_success : failed(played.error());
        });
}

Result<SaveFile> save_file_from(const Arguments& arguments) {
    return arguments.save.empty() ? SaveFile() : SaveFile::create(arguments.save);
}

}  // namespace qiguan::app
