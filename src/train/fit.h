// Mini-batch gradient descent on the positions of the games file.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "train/games.h"

namespace qiguan::train {

// sums += scale * terms, over the length of the shorter. The vectors are explicit, because GCC turns a plain
// loop into scalar code when it is nested in a loop over rows.
template <std::size_t Count, std::size_t Room>
[[gnu::always_inline]] inline void add_to(std::array<float, Room>& sums,
                                          const std::array<float, Count>& terms, float scale = 1) {
    constexpr std::size_t count = std::min(Count, Room);
    constexpr std::size_t lanes = count % 16 == 0 ? 16 : 8;
    using Lanes [[gnu::vector_size(lanes * 4), gnu::aligned(4)]] = float;
    static_assert(count % 8 == 0);
#pragma GCC unroll 32
    for (std::size_t at = 0; at < count; at += lanes)
        reinterpret_cast<Lanes&>(sums[at]) += scale * reinterpret_cast<const Lanes&>(terms[at]);
}

// A struct or array that holds nothing but numbers of one type, as a flat span.
template <class Number = float, class Whole>
std::span<Number> flat(Whole& whole) {
    return {reinterpret_cast<Number*>(&whole), sizeof whole / sizeof(Number)};
}

// Trains on `millions` positions. The learning rate warms up to `rate`, and then falls linearly to zero. A
// Learner has `batch_size`, `learn(batch, rate)` and `error(samples)`. `add_samples` reads one line of the
// games file.
template <class Sample, class Learner>
Result<void> fit(Job& job, Learner& learner, double rate,
                 const std::function<Result<void>(std::vector<Sample>&, std::string_view)>& add_samples) {
    constexpr std::size_t games_per_validation_game = 50;
    constexpr std::size_t batch_size = Learner::batch_size;
    constexpr double warm_up = 0.03;

    std::vector<Sample> training;
    std::vector<Sample> validation;
    auto read = read_games(job, [&](std::string_view line) {
        // Chosen by its text, so that a game is held out of every generation or of none.
        const bool held_out = std::hash<std::string_view>()(line) % games_per_validation_game == 0;
        return add_samples(held_out ? validation : training, line);
    });
    if (!read) return read;
    if (training.size() < batch_size || validation.empty())
        return error("{} has too few games.", job.games_path());

    const double before = learner.error(validation);
    std::size_t steps = job.number("millions") * std::size_t{1'000'000} / batch_size;
    if (job.number("passes") != 0)
        steps = std::min(steps, job.number("passes") * (training.size() / batch_size));
    for (std::size_t step = 0; step < steps; ++step) {
        const std::size_t batch = step % (training.size() / batch_size);
        if (batch == 0) job.random.shuffle(training);
        const double done = static_cast<double>(step) / static_cast<double>(steps);
        learner.learn(std::span(training).subspan(batch * batch_size, batch_size),
                      rate * std::min(done / warm_up, 1 - done));
    }
    fmt::print("Error on {} training positions: {:.5g}. On held-out games: {:.5g} before, {:.5g} after.\n",
               training.size(),
               learner.error(std::span(training).first(std::min(training.size(), validation.size()))), before,
               learner.error(validation));
    return {};
}

}  // namespace qiguan::train
