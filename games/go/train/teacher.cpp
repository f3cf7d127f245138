#include "games/go/train/teacher.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

#include "games/go/engine/net_levels.h"
#include "games/go/train/samples.h"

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

// A third of the samples are on large boards, and take most of the time.
constexpr std::array<Episode, 6> episodes{{
    {Origin::recorded_position, 60, 3},
    {Origin::recorded_ending, 1, 50},
    {Origin::empty_board, 0.1, 450, 14, 19, 0.7},
    {Origin::empty_board, 0.3, 250, 10, 13, 0.3},
    {Origin::empty_board, 6, 130, 9, 9, 0.1},
    {Origin::empty_board, 0.4, 100, 5, 8, 0.1},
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

Rules random_rules(int size, int handicap, Random& random) {
    Rules rules{.set = random.fraction() < japanese_share ? RuleSet::japanese : RuleSet::chinese,
                .handicap = handicap};
    rules.komi = handicap > 0 ? 0.5 : rules.by_territory() ? 6.5 : 7.5;
    if (random.fraction() < odd_komi_share)
        rules.komi += 0.5 * (random.below(2 * size) - random.below(2 * size));
    return rules;
}

std::optional<Position> episode_start(const Episode& episode, const GameCorpus& corpus, Random& random) {
    if (episode.origin != Origin::empty_board) {
        auto position =
            corpus.position(random, episode.origin == Origin::recorded_ending ? 1 : random.fraction());
        if (position) position->set_rules(random_rules(position->size(), position->rules().handicap, random));
        return position;
    }
    const int size = episode.least_size + random.below(episode.greatest_size - episode.least_size + 1);
    const int handicap =
        random.fraction() < episode.handicap_share ? 1 + random.below(largest_handicap(size)) : 0;
    return Position(handicap_start(size, handicap_stones(size, handicap)),
                    random_rules(size, handicap, random));
}

Vertex sample_move(const Position& position, const NetOutput& output, Random& random) {
    if (random.fraction() < random_move_share) return random.pick(position.legal_moves());
    const float temperature = random.fraction() < wild_move_share
                                  ? wild_temperature
                                  : std::lerp(temperature_behind, temperature_ahead, output.win_rate);
    std::vector<float> weights(position.board().point_count() + 1);
    for (std::size_t cell = 0; cell < weights.size(); ++cell)
        weights[cell] = std::pow(output.policy[cell], 1 / temperature);
    return move_at_cell(static_cast<int>(weighted_choice(weights, random)), position.size());
}

}  // namespace

std::vector<std::string> label_positions(const Network& teacher, const GameCorpus& corpus, std::size_t count,
                                         Random random) {
    Evaluator evaluator(teacher);
    FeatureEncoder encoder;
    std::vector<std::string> packed;
    while (packed.size() < count) {
        const Episode& episode = episodes[weighted_choice(episodes, random, &Episode::frequency)];
        auto position = episode_start(episode, corpus, random);
        const bool is_levelled = random.fraction() < levelled_share;
        for (int played = 0; position && played < episode.most_moves && !position->marks(); ++played) {
            const Features features = encoder.encode(search_position(*position));
            const NetOutput output = evaluator.evaluate(features, random.below(symmetry_count));
            packed.push_back(pack(features, output));
            const Stone mover = position->board().turn();
            if (is_levelled) {
                Rules rules = position->rules();
                rules.komi += std::round(output.lead / 2) * sign_of(mover);
                if (std::abs(rules.komi) < greatest_levelled_komi) position->set_rules(rules);
            }
            position->play_unchecked(mover, sample_move(*position, output, random));
        }
    }
    return packed;
}

}  // namespace qiguan::go::train
