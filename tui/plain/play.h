// The same game a line at a time, without curses: for screen readers, dumb terminals and scripts.
#pragma once

#include <chrono>
#include <memory>

#include "core/session/session.h"
#include "tui/context.h"

namespace qiguan::tui {

class LineInput;

// How long piped play waits for a partner.
inline constexpr std::chrono::seconds patience_without_link{60};

// Reads standard input until `quit` or its end. Fails if play could not go on, or was not saved.
Result<void> play_plain(Context& context, std::unique_ptr<Session> session);
// The same, where some lines were read before the game.
Result<void> play_plain(Context& context, std::unique_ptr<Session> session, LineInput& input);

}  // namespace qiguan::tui
