#include "tui/screens/home.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "app/allowed_flags.h"
#include "app/select_ui.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "tui/plain/line_output.h"
#include "tui/preferences.h"
#include "tui/screens/saves.h"

namespace qiguan::app {
namespace {

// A byte at a time, so that the rest of a script is left for the game.
std::optional<std::string> read_answer() {
    std::string line;
    for (char byte = 0; read(STDIN_FILENO, &byte, 1) == 1 && line.size() < limits::wire_line_bytes;
         line += byte)
        if (byte == '\n') return line;
    return line.empty() ? std::nullopt : std::optional(line);
}

// The new-game screens then offer what the flags ask for.
Result<void> preset_new_games(const Arguments& arguments, const tui::Context& context) {
    Options values;
    if (std::ranges::count(arguments.flags, "opponent") > 0) values["opponent"] = arguments.opponent;
    if (std::ranges::count(arguments.flags, "side") > 0) values["side"] = arguments.side;
    if (arguments.watch) values["opponent"] = "watch";
    if (arguments.level) values["level"] = std::to_string(*arguments.level);
    if (!arguments.clock.empty()) values["clock"] = arguments.clock;
    for (const GameKind* kind : context.catalog)
        for (const auto& [id, value] : values) {
            if (id == "side" && value != "random" && !seat_from_id(value, kind->seats())) continue;
            if (auto taken = context.settings.override(tui::new_game_prefix(*kind) + "." + id, value); !taken)
                return taken;
        }
    return {};
}

int plain_home(Arguments arguments, tui::Context& context) {
    const std::vector<ListedSave> saves = list_saves(context.catalog);
    const auto latest = std::ranges::find_if(saves, &ListedSave::is_unfinished);
    arguments.plain = true;
    for (;;) {
        tui::print_line(msg("Type one of these words, or quit:"));
        if (latest != saves.end()) tui::print_line(msg("{0}: {1}", "continue", tui::describe_save(*latest)));
        for (const GameKind* kind : context.catalog)
            tui::print_line(msg("{0}: {1}", kind->id, kind->tagline));

        const std::string answer = to_lower(trim(fold_width(read_answer().value_or("quit"))));
        if (answer == "quit" || answer == "q") return exit_success;
        if (answer == "continue" && latest != saves.end()) {
            arguments.file = latest->path;
            return run_open(arguments, context);
        }
        arguments.game = answer;
        if (find_game(context.catalog, answer)) return run_play(arguments, context);
    }
}

}  // namespace

int run_home(const Arguments& arguments, tui::Context& context) {
    if (const auto heeded = check_flags(arguments, Use::home, context.catalog); !heeded)
        return misused(heeded.error());
    if (const auto preset = preset_new_games(arguments, context); !preset) return misused(preset.error());
    return in_best_view(
        arguments, context, [](tui::Shell& shell) { shell.open<tui::HomeScreen>(); },
        [&] { return plain_home(arguments, context); });
}

}  // namespace qiguan::app
