#include "train/spsa.h"

#include <cmath>
#include <cstddef>
#include <mutex>
#include <vector>

namespace qiguan::train {
namespace {

// The share of a step that a pair won twice moves the numbers. It falls to zero, so that the noise dies down.
constexpr double first_rate = 0.015;

}  // namespace

Result<void> tune_by_spsa(Job& job, std::span<TunedNumber> numbers, const TuningGames& play) {
    double rate = first_rate;
    std::mutex mutex;
    const auto play_and_adjust = [&](Random& random) {
        std::vector<double> steps;
        std::vector<int> first;
        std::vector<int> second;
        std::unique_lock lock(mutex);
        for (const TunedNumber& number : numbers) {
            steps.push_back(random.below(2) == 0 ? number.step : -number.step);
            first.push_back(static_cast<int>(std::lround(number.value + steps.back())));
            second.push_back(static_cast<int>(std::lround(number.value - steps.back())));
        }
        lock.unlock();
        GamePair pair = play(first, second, random);
        lock.lock();
        for (std::size_t index = 0; index < numbers.size(); ++index)
            numbers[index].value += rate * (pair.points - 1) * steps[index];
        rate -= first_rate / job.number("pairs");
        return pair;
    };
    return play_pairs(job, play_and_adjust, [](const GamePair&) {});
}

}  // namespace qiguan::train
