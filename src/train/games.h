// Self-play and gating matches, on several threads. Games are appended to a text file, one a line, so a run
// that is stopped loses at most its last game.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "train/trainer.h"

namespace qiguan::train {

// Runs `work(number)` on each of `threads` threads, numbered from 0, and waits for them.
template <class Work>
void on_threads(int threads, const Work& work) {
    std::vector<std::jthread> others;
    for (int number = 1; number < threads; ++number) others.emplace_back(work, number);
    work(0);
}

// Appends the lines that `play` returns to the games file, until the `seconds`, `games` or `minutes` run out.
Result<void> generate_games(Job& job, const std::function<std::string(Random&)>& play);

// Two games from one opening, with colours swapped.
struct GamePair {
    double points;      // the candidate's, from 0 to 2
    std::string lines;  // for the games file, if they are worth training on
};

// Plays `pairs` pairs, and calls `count` with each result. Only `play` runs on several threads at once.
Result<void> play_pairs(Job& job, const std::function<GamePair(Random&)>& play,
                        const std::function<void(const GamePair&)>& count);

// Plays `pairs` pairs, and returns whether the candidate leads by more than one standard error.
Result<bool> wins_match(Job& job, const std::function<GamePair(Random&)>& play);

// Calls `visit` with each line in the last `window` megabytes of the games file, and reports those that it
// rejects.
Result<void> read_games(const Job& job, const std::function<Result<void>(std::string_view)>& visit);

}  // namespace qiguan::train
