#include "games/go/coach/lesson.h"

#include <utility>

namespace qiguan::go {

std::vector<LessonStep> first_lesson() {
    const auto step = [](const char* position, const char* answer, Message task, Message praise) {
        return LessonStep{
            {{{"size", "7"}}, position}, Seat::first, std::move(task), {answer}, std::move(praise)};
    };
    const Setup ko{{{"size", "7"}}, "4XOO/7/2XO2O/1X1XO2/2XO3/7/7 w"};
    const Setup finished{{{"size", "7"}, {"komi", "0.5"}}, "3XO2/3XO2/1O1XO2/3XO2/3XO2/3XO2/3XO2 b"};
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
        step("7/2X4/1XO4/1X5/7/7/7 b", "D5",
             msg("Put the white stone in atari so that running gains it only two liberties."),
             msg("A ladder: you can give atari after every step, all the way to the edge.")),
        step("7/7/2XO3/1XO1O2/2XO3/7/7 b", "D4",
             msg("You may play on a point with no liberties if the move captures. Take a stone."),
             msg("This is a ko. White may not take back at once, and must play elsewhere first.")),
        {.setup = ko,
         .task = msg("White has just taken a ko. First play a threat elsewhere: put the two stones in the "
                     "corner in atari."),
         .answers = {"F6", "G6"},
         .praise = msg("That is a ko threat. White must choose between the ko and these stones."),
         .prelude = {"C4"}},
        {.setup = ko,
         .task = msg("White has answered your threat, so the ko is open again. Take it back."),
         .answers = {"D4"},
         .praise = msg("Now White needs a threat. Whoever runs out of them loses the ko."),
         .prelude = {"C4", "F6", "G6"}},
        step("7/7/7/7/OOOOO2/XXXXO2/3XO2 b", "B1",
             msg("Your group is shut in. Divide the space inside it into two eyes."),
             msg("White can never fill both eyes at once, so the group lives for good.")),
        step("7/7/7/7/XXXXX2/OOOOX2/3OX2 b", "B1", msg("Now White is shut in. Stop it from making two eyes."),
             msg("With one eye the group is dead. At the end it is removed without further play.")),
        step("3XO2/3XO2/3XO2/4O2/3XO2/3XO2/3XO2 b", "D4",
             msg("Only what you fully enclose counts as yours. Close the gap in your wall."),
             msg("Now both would pass and count: Black holds 28 points and White 21, before komi.")),
        {.setup = finished,
         .task =
             msg("Every border is closed, and the white stone on B5 cannot make two eyes. Press p to pass."),
         .answers = {"pass"},
         .praise = msg("When both players pass, the game is counted.")},
        {.setup = finished,
         .task = msg("Both have passed. Dead stones are taken off before the count: mark the one on B5."),
         .answers = {"dead B5"},
         .praise = msg("If the players disagree on what is dead, they play on and find out."),
         .prelude = {"pass", "pass", "propose"}},
        {.setup = finished,
         .task = msg(
             "Each side counts its stones and the points that they enclose. Press a to accept the count."),
         .answers = {"accept"},
         .praise = msg(
             "Black wins by 28 to 21.5. White's half point is the komi, which makes up for moving second."),
         .prelude = {"pass", "pass", "propose", "dead B5"}},
        {.setup = {{{"size", "9"}}},
         .task = msg("You can type moves too. Press : and name a point, such as the centre: E5."),
         .answers = {"E5"},
         .praise = msg("That is a good start on this board. On a large one, start near a corner."),
         .is_typed = true},
    };
}

}  // namespace qiguan::go
