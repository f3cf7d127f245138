// The typed commands, which the `:` prompt and plain mode share.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "tui/play/controller.h"

namespace qiguan::tui {

// What a command leaves for the view to do.
enum class ViewAction : std::uint8_t { nothing, show_board, show_help, leave, quit };

struct Command {
    std::string_view word;
    const char* usage;  // message ids
    const char* help;
    Result<ViewAction> (*run)(Controller& controller, std::string_view rest);
};

std::span<const Command> commands();
// A game's own words, such as "pass", may be typed in Chinese too. This gives the line as the game reads it.
std::string action_in(std::string_view line);

// Null if the line starts with no command's word.
const Command* command_in(std::string_view line);

// A line that starts with no command's word is an action of the game.
Result<ViewAction> run_command(Controller& controller, std::string_view line);
// Why the player should think twice before this line is run. Usually empty.
Message warning_for(const Controller& controller, std::string_view line);

// Writes a copy of the game, in the format that the ending names or else as a save. The autosave goes on as
// before.
Result<void> save_copy(Controller& controller, const std::string& path);

}  // namespace qiguan::tui
