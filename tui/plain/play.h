// The same game a line at a time, without curses: for screen readers, dumb terminals and scripts.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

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

// The commands of a club's lobby, which may be typed in a game too.
struct OuterCommands {
    std::function<bool(std::string_view line)> knows;
    std::function<bool(const std::string& line)> run;  // false if the game must be left for it
};
// Plays or watches a club's game. Returns whether the player stays in the club.
Result<bool> visit_plain(Context& context, std::unique_ptr<Session> session, LineInput& input,
                         OuterCommands outer);

}  // namespace qiguan::tui
