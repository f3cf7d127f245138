// What the system knows of the player's terminal.
#pragma once

namespace qiguan {

bool is_over_ssh();
// Whether the shell has the terminal. To read it, or to change its modes, would then stop this program in the
// middle of the call, where it hears no signal.
bool is_in_background();
// Whether a write would block, as it does after Ctrl-S.
bool output_is_stopped();

}  // namespace qiguan
