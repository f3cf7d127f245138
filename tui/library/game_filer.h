// Adds each game that a player finishes to their library.
#pragma once

#include <functional>

#include "core/session/session.h"
#include "tui/library/library_task.h"

namespace qiguan::tui {

class GameFiler {
public:
    // `say` hears of what went wrong.
    GameFiler(Context& context, const std::function<void(const Message&)>& say)
        : say_(say), task_(context, say) {}

    // Call it after every event. A game with hidden pieces waits until the session may give its record.
    void follow(const Session& session);
    bool busy() const { return task_.busy(); }

private:
    std::function<void(const Message&)> say_;
    bool is_filed_ = false;
    LibraryTask task_;
};

}  // namespace qiguan::tui
