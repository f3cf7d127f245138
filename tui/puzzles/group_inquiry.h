// Asks "can this group live?" on a worker thread, and marks the answer on the board.
#pragma once

#include <functional>
#include <optional>

#include "core/game/game_kind.h"
#include "core/game/puzzle.h"
#include "core/os/task.h"
#include "tui/painters/overlay.h"

namespace qiguan::tui {

class GroupInquiry {
public:
    static bool is_offered(const GameKind& kind) {
        return kind.puzzles != nullptr && kind.puzzles->group_status != nullptr;
    }

    GroupInquiry(EventLoop& loop, const GameKind& kind, const Game& view, Point stone,
                 std::function<void(const Result<GroupStatus>&)> on_answer);

    void mark(Overlay& overlay) const;

private:
    GroupStatus status_;
    Task task_;  // last, so that it stops first
};

}  // namespace qiguan::tui
