// Four-player games for the tests, from a few named pieces.
#pragma once

#include <string>
#include <string_view>

#include "core/base/text.h"
#include "core/match/match_record.h"
#include "games/junqi/four/game.h"
#include "games/junqi/four/junqi4.h"
#include "games/junqi/four/rules/notation.h"
#include "tests/support/testing.h"

namespace qiguan::junqi::four {

// A flag, a marshal that cannot move, and a lieutenant for each seat.
inline const std::string four_homes =
    "Sl:h1 Sa:j1 Sh:k1 El:q8 Ea:q10 Eh:q11 Nl:j17 Na:h17 Nh:g17 Wl:a10 Wa:a8 Wh:a7 ";

// Pieces are like "Sa:g6". A later one replaces an earlier one on its point, and "--:g6" clears it.
inline std::string position_of(const std::string& pieces, Seat turn = south) {
    const auto piece_on = [&pieces](Square square) {
        std::string_view found = "--";
        for (const std::string_view word : split_words(pieces))
            if (read_square(word.substr(3)) == square) found = word.substr(0, 2);
        return std::string(found == "--" ? "" : found);
    };
    return position_text(piece_on, turn);
}

inline Match match_of(const std::string& mode, const std::string& pieces, std::string_view moves = {},
                      Seat turn = south) {
    Match match = testing::must(
        Match::start(kind(), {.setup = {{{"mode", mode}}, position_of(four_homes + pieces, turn)}}));
    testing::must(play_moves(match, moves));
    return match;
}

inline const State& state_of(const Match& match, Seat seat) {
    return *dynamic_cast<const FourPlayerGame&>(match.view(seat).game()).state();
}

inline const std::string& last_event(const Match& match) {
    return match.log().back().entry().event;
}

}  // namespace qiguan::junqi::four
