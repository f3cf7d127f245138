// The search below the root in dark mode: one expectimax tree over all samples of the enemy army at once.
//
// Searching each sample separately would let both sides see the hidden pieces (strategy fusion). Here every
// battle is a chance node that sorts the samples by its outcome, and a subtree knows only its own samples.
// The enemy does not see our pieces either. It chooses its moves by how they look, and attacks as often as
// players do with such a piece against such a look. So a small piece can bluff, and a big one can lie in
// wait.
#pragma once

#include <cstdint>

#include "games/junqi/two/engine/dark_node.h"
#include "search/limiter.h"

namespace qiguan::junqi {

// Scores are the viewer's values, from -1 to 1.
class DarkTree {
public:
    DarkTree(const Network& network, const SampledArmies& armies, float contempt, search::Limiter& limiter,
             std::uint64_t earlier_nodes);

    // The value of the viewer's move. For one that cannot beat `to_beat`, it is only some value below that.
    // At depth 1 the limits are ignored, so that there is always a first answer.
    float score_root(const DarkNode& root, Move move, int depth, float to_beat);

    std::uint64_t nodes() const { return nodes_; }
    // The last score means nothing once this is true.
    bool aborted() const { return aborted_; }

private:
    struct Window {
        float alpha = -1;
        float beta = 1;
    };
    struct ScoredMove {
        Move move;
        float value;
    };
    using ScoredMoves = search::FixedList<ScoredMove, max_moves>;
    struct Raid {
        Move move;
        float chance;  // that the enemy makes this attack
        float value;
    };
    using Raids = search::FixedList<Raid, max_moves>;

    float score(const DarkNode& node, int depth, Window window);
    float static_value(const DarkNode& node) const;
    float value_at_quiet_limit(const DarkBoard& board) const;
    float own_turn(const DarkNode& node, int depth, Window window);
    float own_move(const DarkNode& node, Move move, int depth, Window window);
    float enemy_turn(const DarkNode& node, int depth, Window window);
    ScoredMoves likely_enemy_moves(const DarkNode& node);
    SampleSet attackers(const DarkNode& node, Move move) const;
    static float value_with_raids(float quiet_value, Raids& raids);
    float battle(const DarkNode& node, Move move, const SampleSet& samples, int depth);
    float outcome(const DarkNode& node, Move move, Battle result, const SampleSet& samples, int depth);

    const Network& network_;
    const SampledArmies& armies_;
    float draw_value_;
    search::Limiter& limiter_;
    std::uint64_t nodes_;
    bool limits_enabled_ = false;
    bool aborted_ = false;
};

}  // namespace qiguan::junqi
