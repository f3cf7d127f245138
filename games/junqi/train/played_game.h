// One line of the games file: the house rules, the start, the plies and the result, separated by tabs.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/junqi/two/rules/diagram.h"

namespace qiguan::junqi {

struct PlayedGame {
    struct Ply {
        Move move;
        std::optional<float> value;  // the search's, for the mover; none if the quiet limit distorts it
        bool is_random = false;      // then the value is that of the move which the search preferred
    };

    Diagram start;
    std::vector<Ply> plies;
    float result = 0;  // Red's value
};

std::string line_of(const PlayedGame& game);
Result<PlayedGame> read_played_game(Mode mode, std::string_view line);

}  // namespace qiguan::junqi
