#include "games/junqi/two/coach/lesson.h"

namespace qiguan::junqi {
namespace {

Setup exercise(const char* mode, const char* position) {
    return {.options = {{"mode", mode}}, .position = position};
}

}  // namespace

std::vector<LessonStep> first_lesson() {
    const char* ambush = "1l3/4h/5/5/5/2a2/K1B1H/5/5/5/5/AL3 b";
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
        {.setup = exercise("dark", ""),
         .task = msg("Open and dark games begin with a secret set-up. Pick two of your pieces to swap them."),
         .answers = {"swap a6 b6"},
         .praise =
             msg("The flag stays in a headquarters, mines on the back two ranks, and bombs off the front."),
         .takes_any_alike = true},
        {.setup = exercise("dark", ""),
         .task = msg(
             "Guard the flag with mines, and put a big piece near each railway. Press r when you are ready."),
         .answers = {"ready"},
         .praise = msg("In a real game, s shuffles and o offers ready-made layouts."),
         .takes_any_alike = true},
        {.setup = exercise("dark", "1l3/a3h/5/5/5/2c1d/2H1B/5/5/5/5/AL3 r"),
         .task = msg("In dark mode you never see the enemy's pieces. Test one with your Lieutenant (2), not "
                     "your General."),
         .answers = {"c6-c7"},
         .praise = msg("You lost little, and know that this piece beats a Lieutenant.")},
        {.setup = exercise("dark", ambush),
         .task = msg("Something has just beaten your General (8). Pin your guess on it: press : and type "
                     "guess c6 marshal."),
         .answers = {"guess c6 marshal"},
         .praise = msg("Only the Marshal beats a General. In a game, m on a piece pins a guess too."),
         .prelude = {"c7-c6"},
         .is_typed = true},
        {.setup = exercise("dark", ambush),
         .task = msg("So that piece is the Marshal. No rank beats it, so blow it up with your bomb."),
         .answers = {"a6-c6"},
         .praise = msg("When a Marshal falls, its flag is shown. Now you know where to go."),
         .prelude = {"c7-c6"}},
    };
}

}  // namespace qiguan::junqi
