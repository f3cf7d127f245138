#include "games/junqi/four/view/help.h"

#include "games/junqi/common/view/pieces.h"

namespace qiguan::junqi::four {

std::vector<HelpSection> rules_help() {
    return {
        {msg("junqi|The aim"),
         {msg("South and North play against East and West. Each has an army of 25 pieces, and they move in "
              "turn: "
              "South, East, North, West. Allies cannot attack each other."),
          msg("You are out when your flag is taken, when you have no move on your turn, or when you resign "
              "or run out "
              "of time. Your pieces then leave the board, and your ally plays on. A team loses when both are "
              "out.")}},
        {msg("junqi|Moving"),
         {msg("A piece moves one step along any line. On a railway, a heavy line, it may instead ride any "
              "distance "
              "along one line, as long as the way is clear. The railways on your two sides go straight on "
              "through the "
              "centre, and also round a curve into your neighbour's arm. Only an engineer may turn corners."),
          msg("A piece in a round camp cannot be attacked. A piece in a headquarters never moves again. "
              "Mines and the "
              "flag never move.")}},
        battles_help(),
        {msg("What you see"),
         {msg("First each player arranges an army in secret: the flag in a headquarters, the mines on the "
              "back two "
              "ranks, no bomb on the front rank."),
          msg("In dark mode you then see only your own pieces, in allies mode your ally's too, and in open "
              "mode all. "
              "A battle shows only who survived. When a marshal falls, its flag is shown to everybody."),
          msg("Press m on a hidden piece to pin a guess on it. The panel tells what that piece has done, and "
              "the menu "
              "(Tab) can list what it can still be.")}},
        {msg("junqi|Draws"),
         {msg("A game is drawn after 70 plies in a row without a battle; a ply is one player's turn.")}},
    };
}

}  // namespace qiguan::junqi::four
