#include "games/othello/view/help.h"

namespace qiguan::othello {

std::vector<HelpSection> rules_help() {
    return {
        {msg("othello|The aim"),
         {msg("Discs are black on one side and white on the other. Whoever has more discs of their colour on "
              "the board at the end wins. Black moves first.")}},
        {msg("othello|A move"),
         {msg("Put a disc on an empty square so that a straight, unbroken line of enemy discs lies between "
              "it and another disc of yours: across, up and down, or diagonally. The trapped discs flip to "
              "your colour, in every direction at once."),
          msg("A move must flip at least one disc. The squares where you may play are marked. To type a "
              "move, give the column and the row, like f5.")}},
        {msg("othello|Passing and the end"),
         {msg("If you have no move, your turn is skipped and the program says so. If you have one, you must "
              "play."),
          msg("The game ends when neither side can move, usually because the board is full. In the score, "
              "any empty squares go to the winner.")}},
        {msg("othello|How to win"),
         {msg("A disc in a corner can never be flipped, and makes its neighbours along the edge safe too. So "
              "keep off the squares next to an empty corner, above all the diagonal one."),
          msg("An early lead in discs means little. Flip few discs, keep to the middle and leave your "
              "opponent few moves: sooner or later one of them gives you a corner.")}},
        {msg("othello|Opponents to learn from"),
         {msg("greedy flips as many discs as it can, as most beginners do. Watch it lead for most of the "
              "game, run out of moves and lose."),
          msg("squares gives each square a fixed worth: corners most, edges some, and the squares beside a "
              "corner less than nothing. It shows that where you play matters more than how much you flip."),
          msg("mobility wants many moves for itself and few for you. It shows how a player with no good move "
              "left is forced to make a bad one."),
          msg("stability collects discs that can never be flipped, and tries to give you none. It shows how "
              "a corner grows along the edges."),
          msg("classic weighs all four ideas, by how far the game has gone, looks many moves ahead and plays "
              "the ending perfectly."),
          msg("pattern, the strongest, has learnt from its own games what each shape of discs is worth. Only "
              "pattern and classic have levels.")}},
    };
}

}  // namespace qiguan::othello
