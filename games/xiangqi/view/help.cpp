#include "games/xiangqi/view/help.h"

namespace qiguan::xiangqi {

std::vector<HelpSection> rules_help() {
    return {
        {msg("xiangqi|The aim"),
         {msg("Two armies face each other across a river. Red moves first, and then the sides take turns to "
              "move one piece. You win by trapping the enemy general."),
          msg("Pieces stand where the lines cross. A piece captures by moving onto an enemy piece, which "
              "leaves the board. The nine points around each diagonal cross are a palace.")}},
        {msg("xiangqi|The pieces"),
         {msg("General (K): one point along a line, and never out of the palace. The two generals may never "
              "face each other on a file with nothing between them."),
          msg("Advisor (A): one point diagonally, and never out of the palace."),
          msg("Elephant (E): exactly two points diagonally, and never across the river. A piece on the point "
              "between, its eye, blocks it."),
          msg("Horse (H): one point along a line and then one diagonally outwards. It does not jump: a piece "
              "on the first point, its leg, blocks it."),
          msg("Chariot (R): any distance along a line, without jumping. It is the strongest piece, worth "
              "about a horse and a cannon together."),
          msg("Cannon (C): moves like a chariot, but captures only by jumping over exactly one piece of "
              "either side, its screen."),
          msg("Soldier (P): one point forward. Once across the river it may also move one point sideways. It "
              "never moves back and is never promoted.")}},
        {msg("xiangqi|Winning and drawing"),
         {msg("A general that is attacked is in check, and must be saved at once: move it, capture the "
              "attacker, or block the attack. No move may leave your own general in check."),
          msg("A player with no legal move loses, whether in check or not."),
          msg("The game is drawn after 60 moves by each side without a capture, or when neither side has a "
              "piece that can cross the river.")}},
        {msg("xiangqi|Repetition"),
         {msg("When a position comes up for the third time the game ends. A player who gave check with every "
              "move loses. So does one who chased the same piece with every move. Otherwise, or if both did "
              "the same, it is a draw. You are warned before it happens."),
          msg("A chase is a new threat to take an unprotected piece, or to take a chariot with a lesser "
              "piece. Generals and soldiers may chase freely. An offer to trade like pieces is no chase, nor "
              "is an attack on a soldier that has not crossed the river.")}},
        {msg("xiangqi|Writing moves"),
         {msg("The simplest way is to name two points: h2e2 moves the piece on h2 to e2. Files are a to i "
              "from Red's left, and ranks 0 to 9 from Red's end."),
          msg("Books count the files 1 to 9 from each player's own right. C2=5 moves the cannon on file 2 "
              "across to file 5, R1+2 advances the chariot on file 1 by two points, and H8-7 retreats the "
              "horse on file 8 to file 7. C+ and C- are the front and the rear cannon of one file. You may "
              "also type moves in Chinese.")}},
        {msg("xiangqi|A good start"),
         {msg("Put a cannon on the central file, bring out both horses, and then free your chariots early. "
              "Keep the advisors and elephants near the general. Before each move, ask what the last enemy "
              "move attacks.")}},
    };
}

}  // namespace qiguan::xiangqi
