// How the player is getting on: a rating from the results against the levels, and the mistakes that reviews
// have found in their own games.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/base/glicko.h"
#include "core/storage/player_stats.h"
#include "core/study/review.h"

namespace qiguan {

int rating_of_level(const GameKind& kind, int level);
// The rating after each game that was played without help, the oldest first.
std::vector<Rating> rating_history(const GameKind& kind, const std::vector<GameResult>& results);

// Stores the mistakes and blunders of Record::own_seat, if it has one. One that is stored already, as after a
// second review, is left as it is. `on_damage` is as in with_player_database.
Result<void> keep_own_mistakes(const GameKind& kind, const Record& record, const Review& review,
                               const std::function<void(const Message&)>& on_damage);

// Older ones no longer say what the player needs to practise.
inline constexpr int recent_mistakes = 200;

struct MotifCount {
    Message title;
    int count = 0;
};

// Of the latest mistakes, the commonest first.
Result<std::vector<MotifCount>> missed_motifs(const GameKind& kind,
                                              const std::function<void(const Message&)>& on_damage);

}  // namespace qiguan
