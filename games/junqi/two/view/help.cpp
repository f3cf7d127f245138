#include "games/junqi/two/view/help.h"

#include "games/junqi/common/view/pieces.h"

namespace qiguan::junqi {

std::vector<HelpSection> rules_help() {
    return {
        {msg("junqi|The aim"),
         {msg("Two armies of 25 pieces face each other. Take the enemy's flag to win. You also win when the "
              "enemy has nothing left that can move."),
          msg("Red moves first. On your turn you move one piece; you may not pass.")}},
        {msg("junqi|Moving"),
         {msg("A piece moves one step along any line. On a railway, a heavy line, it may instead ride any "
              "distance in a straight line, as long as the way is clear. An engineer may also turn corners "
              "on the railway."),
          msg("A piece in a round camp cannot be attacked. A piece in a headquarters never moves again. "
              "Mines and the flag never move. Nothing crosses the mountains.")}},
        battles_help(),
        {msg("junqi|Open mode"),
         {msg("First each player arranges an army in secret: the flag in a headquarters, the mines on the "
              "back two ranks, no bomb on the front rank. Then both armies are shown. This is the best mode "
              "to learn in.")}},
        {msg("junqi|Dark mode"),
         {msg("You set up in the same way, but never see what the enemy's pieces are. After a battle you "
              "learn only who survived. When a marshal falls, its side's flag is shown."),
          msg("Scout with small pieces and keep your bombs for big ones. Press m on an enemy piece to pin a "
              "guess on it. The panel tells what that piece has done, and the menu (Tab) can list what it "
              "can still be.")}},
        {msg("junqi|Flip mode"),
         {msg("All 50 pieces start shuffled and face down. On your turn, turn one up or move one of yours. "
              "The first piece turned up gives its colour to the first player."),
          msg("Face-down pieces block the way and cannot be attacked. You may not make an attack that would "
              "lose. A flag is safe until its three mines are gone, and then only an engineer or a bomb may "
              "take it.")}},
        {msg("junqi|Draws"),
         {msg("A game is drawn after 70 plies in a row without a battle or a flip; a ply is one player's "
              "turn. In open and flip mode it is also drawn when the same position comes up three times.")}},
    };
}

}  // namespace qiguan::junqi
