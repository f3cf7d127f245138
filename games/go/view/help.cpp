#include "games/go/view/help.h"

namespace qiguan::go {

std::vector<HelpSection> rules_help() {
    return {
        {msg("go|The aim"),
         {msg("Black and White take turns to put a stone on any empty point, Black first. Stones never move. "
              "Whoever holds more of the board at the end wins."),
          msg("Begin on 9x9. Corners are easiest to enclose, then the sides, so start three or four points "
              "from the edge.")}},
        {msg("Liberties and capture"),
         {msg("Stones of one colour that touch up, down, left or right are a group. The empty points beside "
              "a group are its liberties. Fill the last one and the whole group is taken off the board."),
          msg("A group with one liberty left is in atari. Atari warnings, in the menu (Tab), mark such "
              "groups.")}},
        {msg("Forbidden points"),
         {msg("You may not play where your own group would have no liberty, unless the move captures. "
              "Only New Zealand rules let you give up a group in this way."),
          msg("When one stone has just taken one stone, you may not take it straight back. This is a ko: "
              "play elsewhere first. Chinese, AGA and New Zealand rules also forbid any move that brings "
              "back an earlier "
              "position.")}},
        {msg("Life and death"),
         {msg("An empty point that a group surrounds is an eye. A group with two separate eyes can never be "
              "taken. One that is shut in and cannot make two is dead, even while it stays on the board."),
          msg("Sometimes two groups share liberties that neither dares to fill. This is seki, and both "
              "live.")}},
        {msg("go|The end"),
         {msg("Pass (key p) when no move gains anything. After two passes the program marks the stones that "
              "look dead. Choose a group to change its mark, then accept (a), or play on (r) if you "
              "disagree."),
          msg("Chinese rules count your living stones and the points that they surround. Japanese rules "
              "count the surrounded points and your prisoners, and nothing inside a seki."),
          msg("White adds komi for moving second. In a handicap game Black starts with extra stones instead; "
              "under Chinese rules White gets a point for each of them.")}},
        {msg("go|Typing moves"),
         {msg("A point is a column letter and a row number, such as D4. There is no column I. You can also "
              "type pass, and during counting: dead D4, accept, resume.")}},
    };
}

}  // namespace qiguan::go
