#include "games/junqi/view/help.h"

namespace qiguan::junqi {
namespace {

Setup exercise(const char* mode, const char* position) {
    return {.options = {{"mode", mode}}, .position = position};
}

}  // namespace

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
        {msg("junqi|Battles"),
         {msg("Move onto an enemy piece to attack it. The stronger piece wins and the weaker leaves the "
              "board. Equal pieces both leave."),
          msg("From the strongest down: Marshal 9, General 8, Major General 7, Brigadier 6, Colonel 5, Major "
              "4, Captain 3, Lieutenant 2, Engineer 1."),
          msg("A bomb destroys any piece that it meets, and itself too. A mine destroys its attacker and "
              "stays; only an engineer digs it up unharmed, and a bomb blows it up.")}},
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

std::vector<LessonStep> first_lesson() {
    return {
        {.setup = exercise("open", "1l3/4h/5/5/5/2e2/2C2/5/5/5/5/1L3 r"),
         .task = msg("The stronger piece wins. Take the Colonel (5) with your Major General (7)."),
         .answers = {"c6-c7"},
         .praise = msg("Well fought. Equal pieces would both have left the board.")},
        {.setup = exercise("open", "1l3/4h/f4/5/5/5/5/5/5/5/D4/1L3 r"),
         .task = msg("A railway carries a piece any distance in a straight line. Take the Major."),
         .answers = {"a2-a10"},
         .praise = msg("Railways are fast, so always look down the whole line.")},
        {.setup = exercise("open", "1l3/4h/5/5/5/a4/B4/5/5/5/5/1L3 r"),
         .task = msg("The Marshal threatens your General. Step into a camp, marked ( )."),
         .answers = {"a6-b5"},
         .praise = msg("Nothing can attack a piece in a camp, but it may attack out.")},
        {.setup = exercise("open", "1l3/4h/5/5/5/5/a1K1g/5/5/5/4H/1L3 r"),
         .task = msg("A bomb destroys any piece, and itself. Spend yours on the bigger prize."),
         .answers = {"c6-a6"},
         .praise = msg("A bomb for the Marshal is the best trade in the game.")},
        {.setup = exercise("open", "jlj2/1j3/3h1/5/5/5/2I2/5/5/5/5/1L3 r"),
         .task = msg("An engineer turns corners on the railway and digs up mines. Dig one up."),
         .answers = {"c6-b11"},
         .praise = msg("Any other soldier would have died on that mine.")},
        {.setup = exercise("open", "jlj2/1I3/3h1/5/5/5/5/5/5/5/5/1L3 r"),
         .task = msg("The way is open. Take the flag."),
         .answers = {"b11-b12"},
         .praise = msg("That wins the game, however many pieces the enemy has left.")},
        {.setup = exercise("flip", "*l4/4h/5/5/5/5/5/5/*g4/1A3/5/*L4 r"),
         .task = msg("In flip mode, turn up a piece beside your Marshal, who is safe in a camp."),
         .answers = {"a4"},
         .praise = msg("Flip beside your strong pieces: an enemy that turns up there is in danger.")},
    };
}

}  // namespace qiguan::junqi
