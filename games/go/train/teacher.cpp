#include "games/go/train/teacher.h"

#include <cmath>

namespace qiguan::go::train {
namespace {

enum class Origin : std::uint8_t { recorded_position, recorded_ending, empty_board };

struct Episode {
    Origin origin;
    double frequency;
    int most_moves;
    int least_size = 0;
    int greatest_size = 0;
    double handicap_share = 0;
};

// About a third of the samples are on large boards, and take most of the time.
constexpr std::array<Episode, 6> episodes{{
    {Origin::recorded_position, 60, 2},
    {Origin::recorded_ending, 0.6, 50},
    {Origin::empty_board, 0.1, 450, 14, 19, 0.7},
    {Origin::empty_board, 0.3, 250, 10, 13, 0.3},
    {Origin::empty_board, 3.5, 130, 9, 9, 0.1},
    {Origin::empty_board, 0.8, 100, 5, 8, 0.1},
}};

constexpr double japanese_share = 0.25;
constexpr double odd_komi_share = 0.3;
// In these games komi follows the lead, so that the result stays in doubt to the end.
constexpr double levelled_share = 0.3;
constexpr float greatest_levelled_komi = 40;

// A search, and a beginner, also meet positions that good play never reaches.
constexpr double random_move_share = 0.015;
constexpr double wild_move_share = 0.1;
constexpr float wild_temperature = 2;
// The side that is ahead plays more loosely, which keeps games close.
constexpr float temperature_behind = 0.6F;
constexpr float temperature_ahead = 1.2F;

template <class Weights>
std::size_t pick_by_weight(const Weights& weights, Random& random) {
    std::size_t picked = 0;
    double total = 0;
    for (std::size_t index = 0; index < weights.size(); ++index) {
        total += weights[index];
        if (random.fraction() * total < weights[index]) picked = index;
    }
    return picked;
}

}  // namespace

Rules Teacher::some_rules(int size, int handicap) {
    Rules rules{.japanese = random_.fraction() < japanese_share, .handicap = handicap};
    rules.komi = handicap > 0 ? 0.5 : rules.japanese ? 6.5 : 7.5;
    if (random_.fraction() < odd_komi_share)
        rules.komi += 0.5 * (random_.below(2 * size) - random_.below(2 * size));
    return rules;
}

Position Teacher::empty_board(int size, double handicap_share) {
    const int handicap = random_.fraction() < handicap_share ? 1 + random_.below(largest_handicap(size)) : 0;
    return {{size, {handicap_stones(size, handicap), {}}, handicap > 1 ? Stone::white : Stone::black},
            some_rules(size, handicap)};
}

Vertex Teacher::some_move(const Position& position, const Opinion& opinion) {
    if (random_.fraction() < random_move_share) return random_.pick(position.legal_moves());
    const float temperature = random_.fraction() < wild_move_share
                                  ? wild_temperature
                                  : std::lerp(temperature_behind, temperature_ahead, opinion.wins);
    std::vector<float> weights(position.board().point_count() + 1);
    for (std::size_t cell = 0; cell < weights.size(); ++cell)
        weights[cell] = std::pow(opinion.policy[cell], 1 / temperature);
    return move_at_cell(static_cast<int>(pick_by_weight(weights, random_)), position.size());
}

void Teacher::play_episode(std::vector<std::string>& packed) {
    std::array<double, episodes.size()> frequencies{};
    std::ranges::transform(episodes, frequencies.begin(), &Episode::frequency);
    const Episode& episode = episodes[pick_by_weight(frequencies, random_)];
    std::optional<Position> position;
    if (episode.origin == Origin::empty_board) {
        const int size = episode.least_size + random_.below(episode.greatest_size - episode.least_size + 1);
        position = empty_board(size, episode.handicap_share);
    } else {
        position =
            archive_.position(random_, episode.origin == Origin::recorded_ending ? 1 : random_.fraction());
        if (!position) return;
        position->set_rules(some_rules(position->size(), position->rules().handicap));
    }

    const bool is_levelled = random_.fraction() < levelled_share;
    for (int played = 0; played < episode.most_moves && !position->marks(); ++played) {
        Sample sample{observer_.features_of(situation_of(*position))};
        sample.opinion = evaluator_.evaluate(sample.features, random_.below(symmetry_count));
        packed.push_back(pack(sample));
        const Stone mover = position->board().turn();
        if (is_levelled) {
            Rules rules = position->rules();
            rules.komi += std::round(sample.opinion.lead / 2) * sign_of(mover);
            if (std::abs(rules.komi) < greatest_levelled_komi) position->set_rules(rules);
        }
        position->play_unchecked(mover, some_move(*position, sample.opinion));
    }
}

}  // namespace qiguan::go::train
