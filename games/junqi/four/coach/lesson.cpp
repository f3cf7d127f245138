#include "games/junqi/four/coach/lesson.h"

#include <string>
#include <string_view>

#include "core/base/text.h"
#include "games/junqi/four/rules/notation.h"

namespace qiguan::junqi::four {
namespace {

// Every seat has its flag, and a piece that can move. `more` is like "Sa:g6 Eb:g11".
Setup exercise(const char* mode, std::string_view more, Seat turn = south) {
    const std::string pieces = "Sl:h1 Sh:k1 El:q8 Eh:q11 Nl:j17 Nh:g17 Wl:a10 Wh:a7 " + std::string(more);
    const auto piece_on = [&pieces](Square square) {
        for (const std::string_view word : split_words(pieces))
            if (read_square(word.substr(3)) == square) return std::string(word.substr(0, 2));
        return std::string();
    };
    return {.options = {{"mode", mode}}, .position = position_text(piece_on, turn)};
}

}  // namespace

std::vector<LessonStep> first_lesson() {
    const Setup ambush = exercise("dark", "Sa:g1 Sb:g6 Sk:j6 Wa:e7 Ea:q7 Na:k17", west);
    return {
        {.setup = exercise("open", "Sc:i6 Ee:i7 Nf:i11"),
         .task = msg("You are South. North is your ally, and the higher number wins. Take East's Colonel (5) "
                     "with your "
                     "Major General (7)."),
         .answers = {"i6-i7"},
         .praise = msg("Well fought. Equal pieces would both have left the board.")},
        {.setup = exercise("open", "Sd:k2 Wf:k11"),
         .task = msg("A railway carries a piece any distance along one line, even through the centre. Take "
                     "West's Major."),
         .answers = {"k2-k11"},
         .praise = msg("Railways are fast, so always look down the whole line.")},
        {.setup = exercise("open", "Sb:g3 Wd:c7"),
         .task = msg("The railways on your two sides also curve into your neighbours' arms. Ride round and "
                     "take West's Brigadier."),
         .answers = {"g3-c7"},
         .praise = msg("Any piece may take the curve. So may theirs, towards you.")},
        {.setup = exercise("open", "Sb:g6 Wa:f7"),
         .task = msg("West's Marshal threatens your General. Step into a camp."),
         .answers = {"g6-h5"},
         .praise = msg("Nothing can attack a piece in a camp, but it may attack out.")},
        {.setup = exercise("open", "Si:i6 Ej:p8 Ej:q7 Ej:q9"),
         .task = msg("An engineer turns corners on the railway and digs up mines. Dig one up."),
         .answers = {"i6-p8"},
         .praise = msg("Any other soldier would have died on that mine.")},
        {.setup = exercise("open", "Sb:k6 Ec:k16 Wg:h6"),
         .task = msg("East is two moves from your ally's flag. Let the small prize go, and stop the raid."),
         .answers = {"k6-k16"},
         .praise = msg("Guard both flags: without your ally, you would face two armies alone.")},
        {.setup = exercise("open", "Sg:p8 Ea:l9 Ek:m11"),
         .task = msg("The way is open. Take the flag."),
         .answers = {"p8-q8"},
         .praise = msg("East is out, with all its pieces. Put West out too, and your team wins.")},
        {.setup = {.options = {{"mode", "dark"}}},
         .task = msg("A game begins with a secret set-up. Pick two of your pieces to swap them."),
         .answers = {"swap g6 h6"},
         .praise =
             msg("The flag stays in a headquarters, mines on the back two ranks, and bombs off the front."),
         .takes_any_alike = true},
        {.setup = ambush,
         .task = msg("In dark mode you see only your own pieces. One has just beaten your General (8). Press "
                     ": and type "
                     "guess g6 marshal."),
         .answers = {"guess g6 marshal"},
         .praise = msg("Only the Marshal beats a General. In a game, m on a piece pins a guess too."),
         .prelude = {"e7-g6"},
         .is_typed = true},
        {.setup = ambush,
         .task = msg("So that piece is the Marshal. No rank beats it, so blow it up with your bomb."),
         .answers = {"j6-g6"},
         .praise = msg("When a Marshal falls, its flag is shown. Now you know where to go."),
         .prelude = {"e7-g6"}},
    };
}

}  // namespace qiguan::junqi::four
