#include "games/junqi/train/samples.h"

#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>

#include "games/junqi/train/habit_learner.h"
#include "games/junqi/train/table.h"
#include "games/junqi/two/engine/alpha_beta.h"
#include "games/junqi/two/engine/dark_node.h"
#include "games/junqi/two/engine/flips.h"
#include "games/junqi/two/network/open_inputs.h"

namespace qiguan::junqi {
namespace {

// For each ply. It makes a near win better than a far one, which is what makes the engine get on with it.
constexpr float discount_per_ply = 0.9993F;
constexpr int armies_per_sample = 256;

Sample dark_sample(const State& view, const KindAssignment& truth, Network& network, Random& random) {
    const SampledArmies armies(*view.deductions(), network.habits, armies_per_sample, random.next());
    const DarkBoard board(view.position(), view.exposure(), *view.deductions());
    const Knowledge knowledge(board, armies, armies.all());
    learn_evidence(network.habits, *view.deductions(), knowledge.beliefs, truth);
    const Inputs inputs = DarkNode(board, knowledge, network).inputs();
    return {{inputs.begin(), inputs.end()}, knowledge.material.lead(board.viewer)};
}

Sample open_sample(const Position& position) {
    const Node node(position);
    Inputs inputs;
    add_open_inputs(inputs, position, node.material);
    return {{inputs.begin(), inputs.end()}, node.material.lead(position.turn())};
}

float luck_of_flip(const State& referee, Square square, const Network& network) {
    const Evaluation evaluation(network, referee.position(), 0);
    TranspositionTable table;
    search::Limiter limiter({}, {}, std::nullopt, 1);
    AlphaBeta search(referee, evaluation, table, limiter);
    const Node flipped = evaluation.root().after_flip(square, referee.diagram().face_down[square]);
    return value_of_lead(to_points(search.score_reply(flipped, 0, -infinite_score, infinite_score))) -
           value_of_lead(to_points(search.score_flip(evaluation.root(), square, most_flip_outcomes, 0)));
}

KindAssignment hidden_army(const Position& start, const Deductions& deductions) {
    KindAssignment army;
    for (int piece = 0; piece < army_size; ++piece)
        army[piece] = start.kind_at(deductions.hidden_pieces()[piece].home);
    return army;
}

}  // namespace

std::vector<float> labels_of(const PlayedGame& game, const std::vector<Turn>& turns, Army viewer,
                             float lambda) {
    // In dark mode the other side's values rest on what only it knows.
    const bool is_dark = game.start.position.rules().mode == Mode::dark;
    std::vector<float> labels(game.plies.size());
    float label = viewer == red ? game.result : -game.result;
    for (std::size_t index = labels.size(); index-- > 0;) {
        const PlayedGame::Ply& ply = game.plies[index];
        const float sign = turns[index].mover == viewer ? 1 : -1;
        label = discount_per_ply * label - sign * turns[index].luck;
        if (ply.value && (!is_dark || turns[index].mover == viewer))
            label = std::lerp(sign * *ply.value, label,
                              ply.is_random ? 0
                              : is_dark     ? lambda * lambda
                                            : lambda);
        labels[index] = label;
    }
    return labels;
}

Result<void> Labeller::add_samples(std::vector<Sample>& samples, const PlayedGame& game) {
    struct Kept {
        std::size_t ply;
        Army viewer;
        Sample sample;
    };
    std::vector<Kept> kept;
    std::vector<Turn> turns;
    Table table(game.start);
    for (const PlayedGame::Ply& ply : game.plies) {
        const Position& position = table.referee().position();
        if (network_.mode == Mode::dark) {
            learn_attacks(network_.habits, table.referee(), ply.move);
            for (const Army army : both_armies)
                if (const State& view = table.view(army); random_.fraction() < share_ / 2)
                    kept.push_back({turns.size(), army,
                                    dark_sample(view, hidden_army(game.start.position, *view.deductions()),
                                                network_, random_)});
        } else if (table.referee().diagram().colours_chosen && position.battle(ply.move) == Battle::none &&
                   random_.fraction() < share_) {
            // Captures are left to the quiescence search.
            kept.push_back({turns.size(), position.turn(), open_sample(position)});
        }
        turns.push_back({position.turn(), ply.move.is_flip() && ply.value
                                              ? luck_of_flip(table.referee(), ply.move.from, network_)
                                              : 0});
        if (auto played = table.play(ply.move); !played) return played;
    }
    const ByArmy<std::vector<float>> labels{labels_of(game, turns, red, lambda_),
                                            labels_of(game, turns, blue, lambda_)};
    for (auto& [ply, viewer, sample] : kept) {
        sample.value =
            network_.mode == Mode::dark ? without_optimism(labels[viewer][ply]) : labels[viewer][ply];
        samples.push_back(std::move(sample));
    }
    return {};
}

// A search picks the move that its samples happen to flatter, so in dark mode both sides hope for too much.
// The true mean of the labels is zero. Each gives back a part of the excess, by how far the game is in doubt.
float Labeller::without_optimism(float label) {
    const float doubt = 1 - label * label;
    label_sum_ += label;
    doubt_sum_ += doubt;
    return label - doubt * static_cast<float>(label_sum_ / doubt_sum_);
}

}  // namespace qiguan::junqi
