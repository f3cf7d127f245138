// Chooses between the full screen and plain mode.
#pragma once

#include <functional>

#include "app/commands.h"
#include "core/session/session.h"
#include "tui/shell.h"

namespace qiguan::app {

// Runs `screens` where the terminal can draw and the player has not asked otherwise, and else `plain`.
int in_best_view(const Arguments& arguments, tui::Context& context,
                 const std::function<void(tui::Shell&)>& screens, const std::function<int()>& plain);

// Plays a match here, or over its link if it is a save that had one.
int play_here(const Arguments& arguments, tui::Context& context, SavedGame game, SaveFile file);

// The file of --save, or else a new one in the saves folder.
Result<SaveFile> save_file_from(const Arguments& arguments);

}  // namespace qiguan::app
