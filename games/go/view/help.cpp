#include "games/go/view/help.h"

#include <utility>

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

std::vector<LessonStep> first_lesson() {
    const auto step = [](const char* position, const char* answer, Message task, Message praise) {
        return LessonStep{
            {{{"size", "7"}}, position}, Seat::first, std::move(task), {answer}, std::move(praise)};
    };
    return {
        step("7/7/3X3/2XOX2/7/7/7 b", "D3",
             msg("The empty points beside a stone are its liberties. White has one left. Fill it."),
             msg("A stone without liberties is taken off the board.")),
        step("7/7/3O3/2OXO2/7/7/7 b", "D3",
             msg("Now your stone has one liberty left: it is in atari. Add a stone to save it."),
             msg("Stones that touch share their liberties. These two have three.")),
        step("7/7/7/7/7/2XX3/1XOO3 b", "E1", msg("A group is taken all at once. Take the two white stones."),
             msg("The edge gives no liberties, so stones there are easy to catch.")),
        step("7/3X3/2XO3/1XO4/7/7/7 b", "D4", msg("Put both white stones in atari with one move."),
             msg("A double atari: White can save only one of them.")),
        step("7/7/2XO3/1XO1O2/2XO3/7/7 b", "D4",
             msg("You may play on a point with no liberties if the move captures. Take a stone."),
             msg("This is a ko. White may not take back at once, and must play elsewhere first.")),
        step("7/7/7/7/OOOOO2/XXXXO2/3XO2 b", "B1",
             msg("Your group is shut in. Divide the space inside it into two eyes."),
             msg("White can never fill both eyes at once, so the group lives for good.")),
        step("7/7/7/7/XXXXX2/OOOOX2/3OX2 b", "B1", msg("Now White is shut in. Stop it from making two eyes."),
             msg("With one eye the group is dead. At the end it is removed without further play.")),
        step("3XO2/3XO2/3XO2/4O2/3XO2/3XO2/3XO2 b", "D4",
             msg("Only what you fully enclose counts as yours. Close the gap in your wall."),
             msg("Now both would pass and count: Black holds 28 points and White 21, before komi.")),
    };
}

}  // namespace qiguan::go
