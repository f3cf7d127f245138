#include "games/othello/coach/lesson.h"

#include <string>
#include <utility>

namespace qiguan::othello {
namespace {

// Black is to move in every step.
LessonStep step(const char* board, Message task, std::vector<std::string> answers, Message praise) {
    return {.setup = {.position = std::string(board) + " X"},
            .task = std::move(task),
            .answers = std::move(answers),
            .praise = std::move(praise)};
}

}  // namespace

std::vector<LessonStep> first_lesson() {
    return {
        step("--------/--------/--------/---OX---/---XO---/--------/--------/--------",
             msg("You are Black. Put a disc so that a white disc lies between it and one of yours."),
             {"d3", "c4", "f5", "e6"},
             msg("The trapped disc flipped black. Every move must flip at least one.")),
        step("--------/-X------/--O-----/---OX---/---XO---/--------/--------/--------",
             msg("Diagonals count too, and a line may be long. Flip three discs with one move."), {"f6"},
             msg("The whole line flipped, from your new disc to your old one.")),
        step("--------/--------/---X-X--/---OO---/-XO-O---/--------/--------/--------",
             msg("One move can trap discs in several directions. Find the one that does."), {"d5"},
             msg("All three lines flipped at once. You cannot choose to leave one out.")),
        step("--------/--------/--------/---XO---/---OXO--/----XO--/------O-/--------",
             msg("White has played next to an empty corner. Take the corner."), {"h8"},
             msg("Nothing can ever trap a corner, so this disc is yours for good.")),
        step("XXOO----/--O-----/--OXO---/---XO---/---OX---/--------/--------/--------",
             msg("You own the corner a1. Extend your row of discs along the top edge."), {"e1"},
             msg("Discs joined to your corner along an edge are stable: they never flip again.")),
        step("XO------/--------/--------/---OX---/--------/--------/--------/--------",
             msg("Leave White without a move, but with a disc still on the board."), {"c4"},
             msg("White must pass, so you move again. Fewer moves for your opponent is the way to win.")),
        step("--------/--------/-----O--/---OX---/---XX---/--------/--------/--------",
             msg("A disc diagonally beside an empty corner, on an X-square, often gives the corner away. "
                 "Play elsewhere."),
             {"c4", "c3", "d3"}, msg("Good. Leave the squares around an empty corner to your opponent.")),
        step("-OO-OO--/---O----/---X----/---XO---/---OX---/--------/--------/--------",
             msg("A disc between two enemy discs on an edge is a wedge. Play one."), {"d1"},
             msg("White cannot flip it along the edge, and from there you can take a corner.")),
        step("XXO-OXXX/XXOOOXXX/XOOOOOXX/XOOXOOOX/XOXOOXOX/XXOOOOXX/XXXOOOOX/XXXXOO--",
             msg("Near the end, you want the last move in each region. Play in the one with an odd number of "
                 "squares."),
             {"d1"},
             msg("That is parity. When the board is full, or nobody can move, the side with more discs "
                 "wins.")),
        {.task = msg("You can type moves too. Press : and name a square, such as f5."),
         .answers = {"f5", "d3", "c4", "e6"},
         .praise = msg("All four first moves are alike. Early on, flip few discs and stay near the centre."),
         .is_typed = true},
    };
}

}  // namespace qiguan::othello
