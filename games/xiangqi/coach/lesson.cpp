#include "games/xiangqi/coach/lesson.h"

#include <string>
#include <utility>

namespace qiguan::xiangqi {
namespace {

LessonStep exercise(const char* fen, std::vector<std::string> answers, Message task, Message praise) {
    return {.setup = {.position = fen},
            .task = std::move(task),
            .answers = std::move(answers),
            .praise = std::move(praise)};
}

}  // namespace

std::vector<LessonStep> first_lesson() {
    return {
        exercise(
            "3k5/9/9/1n7/9/9/9/1R7/9/4K4 w", {"b2b6"},
            msg("A chariot moves any distance along a line. Take the horse on b6 with your chariot on b2."),
            msg("Good. The chariot is your strongest piece.")),
        exercise("3k5/9/7r1/9/9/7N1/9/7C1/9/4K4 w", {"h2h7"},
                 msg("A cannon captures by jumping over exactly one piece. Take the chariot on h7."),
                 msg("Yes. The piece that it jumps may be of either side.")),
        exercise("3k5/9/9/9/5c3/2r6/3CN4/9/9/4K4 w", {"e3f5"},
                 msg("A horse goes one point straight, then one diagonally. Capture with the horse on e3."),
                 msg("Right. The chariot was safe, because your cannon on d3 blocked the horse's leg.")),
        exercise("3k5/9/9/3nP4/9/9/9/9/9/4K4 w", {"e6d6"},
                 msg("Across the river a soldier may also move sideways. Take the horse with your soldier."),
                 msg("Well done. A soldier never moves back, so advance it with care.")),
        exercise("3k5/9/9/8p/9/9/P8/4r4/9/2BAKA3 w", {"c0e2"},
                 msg("You are in check. An elephant moves two points diagonally: take the attacker."),
                 msg("Safe again. Elephants and advisors stay at home and guard the general.")),
        exercise("4k4/9/9/8p/9/9/P8/9/4r4/3AK4 w", {"d0e1"},
                 msg("An advisor moves one point diagonally, inside the palace. Take the chariot with it."),
                 msg("Good. Two advisors can guard each other from the centre of the palace.")),
        exercise("3k5/9/9/9/4r4/9/9/9/9/4K4 w", {"e0f0"},
                 msg("You are in check. The general steps one point along a line, and may never face the "
                     "other. Step aside."),
                 msg("Right. On file d the two generals would have faced each other.")),
        exercise("3k5/9/9/9/9/9/9/9/R8/4K4 w", {"a1d1"},
                 msg("The generals may not face each other, so Black's cannot go to file e. Checkmate it."),
                 msg("Checkmate! Your own general helped from afar.")),
        exercise("3aka3/9/9/9/4C4/9/9/7C1/9/3K5 w", {"h2e2"},
                 msg("Two cannons on one file are deadly: one is the other's screen. Checkmate in one move."),
                 msg("Checkmate! Whatever steps between becomes the screen of the front cannon.")),
        exercise("3k5/9/2P6/9/9/9/9/9/9/4K4 w", {"c7c8", "c7d7"},
                 msg("A player with no legal move loses, even without check. Leave Black no move."),
                 msg("Stalemate wins in Xiangqi. So a single soldier beats a bare general.")),
        exercise(
            "3k5/9/1r7/1n2R2c1/9/9/9/9/9/4K4 w", {"e6h6"},
            msg("Before you capture, ask what would take back. One of these two pieces is free: take it."),
            msg("Yes. The horse was guarded, and a chariot is worth two horses.")),
        exercise(
            "4k4/9/r8/1N7/9/9/9/9/9/3K5 w", {"b6c8"},
            msg("A fork attacks two pieces at once. Give check with the horse, and attack the chariot too."),
            msg("Black must answer the check, and then the chariot falls.")),
        {.task = msg("You can type moves too. Press : and open with the central cannon: h2e2, or C2=5."),
         .answers = {"h2e2", "b2e2"},
         .praise = msg("That is the commonest first move. It aims at the soldier before the general."),
         .is_typed = true},
        {.task =
             msg("Black's horse now guards that soldier. Bring out a horse of your own, towards the centre."),
         .answers = {"h0g2", "b0c2"},
         .praise = msg("Next, free a chariot. It is your strongest piece, and does nothing in its corner."),
         .prelude = {"h2e2", "h9g7"}},
    };
}

}  // namespace qiguan::xiangqi
