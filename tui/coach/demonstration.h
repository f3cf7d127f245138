// Shows on the board why a move is bad: its refutation a move at a time, and then the better line.
#pragma once

#include "core/study/judgement.h"
#include "tui/painters/painter.h"
#include "tui/shell.h"

namespace qiguan::tui {

// `view` is the mover's copy before the move. A game with secrets needs the referee's copy too, to go on past
// a move whose outcome is one of them; without it the line stops there.
void open_demonstration(Shell& shell, const GameKind& kind, const Game& view, const Game* referee,
                        const Judgement& judgement, Edge facing);

}  // namespace qiguan::tui
