// The engine's running opinion of a position: a bar, its best lines, and marks for the board.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "core/match/seat_view.h"
#include "core/session/engine_runner.h"
#include "core/study/tree_cursor.h"
#include "tui/context.h"
#include "tui/widgets/panel.h"

namespace qiguan::tui {

class LiveAnalysis {
public:
    LiveAnalysis(const Context& context, const GameKind& kind);

    // Analyses for the seat that is to act, on that seat's view, until it is paused or the engine knows the
    // answer.
    void analyse(const TreeCursor& place);
    void pause() { runner_.cancel(); }

    // Empty until the engine has said something.
    std::string best_action() const;
    // Adds the territory, and a score on every legal move, or else a letter or an arrow for the best ones.
    void mark(Scene& scene, Overlay& overlay) const;
    Section section(const Scene& scene, int rank, int width) const;

private:
    // The running search, once it has overtaken what is remembered of the position.
    const Analysis& best_known() const;
    void remember();
    Message heading() const;
    void draw_lines(Canvas& canvas, Box box, const PerTeam<Message>& sides) const;

    const Context& context_;
    const GameKind& kind_;
    std::unique_ptr<Game> view_;  // null where there is nothing to think about
    Seat seat_ = Seat::first;
    std::string position_;
    std::map<std::string, Analysis> remembered_;  // by position
    Message trouble_;
    EngineRunner runner_;
};

}  // namespace qiguan::tui
