#include "games/go/train/positions.h"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "games/go/engine/net_levels.h"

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

// 19x19 has about three quarters of the points, and 9x9 a sixth.
constexpr std::array<Episode, 8> episodes{{
    {Origin::recorded_position, 60, 8},
    {Origin::recorded_ending, 0.7, 60},
    {Origin::empty_board, 1, 450, 19, 19, 0.25},
    {Origin::empty_board, 0.15, 400, 14, 18, 0.3},
    {Origin::empty_board, 0.6, 250, 13, 13, 0.3},
    {Origin::empty_board, 0.3, 200, 10, 12, 0.3},
    {Origin::empty_board, 13, 130, 9, 9, 0.1},
    {Origin::empty_board, 2, 100, 5, 8, 0.1},
}};

constexpr double japanese_share = 0.25;
constexpr double odd_komi_share = 0.3;
// In these games komi follows the lead, so that the result stays in doubt to the end.
constexpr double levelled_share = 0.5;
constexpr float greatest_levelled_komi = 40;

// How moves are drawn from the policy.
struct Style {
    double random_share;
    // The side that is ahead plays more loosely, which keeps games close.
    float temperature_behind;
    float temperature_ahead;
};

constexpr Style main_line{0.005, 0.6F, 1.2F};
// A search, and a beginner, also meet positions that good play never reaches.
constexpr Style side_line{0.04, 1.5F, 1.5F};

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

Vertex sample_move(const Position& position, const NetOutput& output, const Style& style, Random& random) {
    if (random.fraction() < style.random_share) return random.pick(position.legal_moves());
    const float temperature = std::lerp(style.temperature_behind, style.temperature_ahead, output.win_rate);
    std::vector<float> weights(position.board().point_count() + 1);
    for (std::size_t cell = 0; cell < weights.size(); ++cell)
        weights[cell] = std::pow(output.policy[cell], 1 / temperature);
    return move_at_cell(static_cast<int>(weighted_choice(weights, random)), position.size());
}

}  // namespace

std::vector<Features> play_episode(Evaluator& player, const GameCorpus& corpus, Random& random) {
    const Episode& episode = episodes[weighted_choice(episodes, random, &Episode::frequency)];
    auto position = episode_start(episode, corpus, random);
    const bool is_levelled = random.fraction() < levelled_share;
    FeatureEncoder encoder;
    std::vector<Features> positions;
    for (int played = 0; position && played < episode.most_moves && !position->marks(); ++played) {
        positions.push_back(encoder.encode(search_position(*position)));
        const NetOutput output = player.evaluate(positions.back(), random.below(symmetry_count));
        const Stone mover = position->board().turn();
        if (is_levelled) {
            Rules rules = position->rules();
            rules.komi += std::round(output.lead / 2) * sign_of(mover);
            if (std::abs(rules.komi) < greatest_levelled_komi) position->set_rules(rules);
        }
        const Vertex move = sample_move(*position, output, main_line, random);
        const Vertex other = sample_move(*position, output, side_line, random);
        if (other != move && other != pass) {
            Position aside = *position;
            aside.play_unchecked(mover, other);
            positions.push_back(encoder.encode(search_position(aside)));
        }
        position->play_unchecked(mover, move);
    }
    return positions;
}

std::string Chunker::add(const std::vector<Features>& positions) {
    std::string finished;
    for (const Features& features : positions) {
        const std::size_t planes_bytes = sizeof(Planes) * features.cell_count();
        std::string& chunk = unfinished_[features.size];
        chunk.append(reinterpret_cast<const char*>(features.globals.data()), sizeof features.globals);
        chunk.append(reinterpret_cast<const char*>(features.cells.data()), planes_bytes);
        if (chunk.size() < positions_per_chunk * (sizeof features.globals + planes_bytes)) continue;
        finished += static_cast<char>(features.size);
        finished += chunk;
        chunk.clear();
    }
    return finished;
}

}  // namespace qiguan::go::train
