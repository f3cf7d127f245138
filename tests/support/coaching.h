// Asks a game's coach about lines that a test spells out, so that no engine's opinion is involved.
#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "core/game/game_kind.h"
#include "tests/support/testing.h"

namespace qiguan::testing {

inline PrincipalVariation line_of_moves(std::string_view moves, Score score = {.lead = 0}) {
    const std::vector<std::string_view> words = split_words(moves);
    return {{words.begin(), words.end()}, score};
}

// The side to move erred with the first move of `played`, where it should have played `best`.
struct CoachCase {
    const GameKind& kind;
    Setup setup;
    std::vector<float> ownership_after_best;
    std::vector<float> ownership_after_played;

    std::unique_ptr<Game> view() const {
        return must(new_game(kind, setup, must(new_game(kind, setup))->status().turn));
    }

    Explanation explain(const PrincipalVariation& played, const PrincipalVariation& best) const {
        // A line that is not legal would be cut short, and the case would pass for the wrong reason.
        for (const PrincipalVariation& line : {played, best}) {
            const auto referee = must(new_game(kind, setup));
            for (const std::string& action : line.actions)
                must(referee_apply(*referee, referee->status().turn, action));
        }
        Explanation explanation =
            kind.coach.explain({*view(), best, played, true, ownership_after_best, ownership_after_played});
        CHECK(std::ranges::count(kind.coach.motifs, explanation.motif, &Motif::id) == 1);
        return explanation;
    }

    Explanation explain(std::string_view played, std::string_view best, double cost = 3) const {
        return explain(line_of_moves(played, {.lead = -cost}), line_of_moves(best));
    }
};

}  // namespace qiguan::testing
