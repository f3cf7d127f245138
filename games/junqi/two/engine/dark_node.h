// A position of dark mode as one seat imagines it, with the sampled armies that are still possible there.
#pragma once

#include <array>
#include <cstdint>

#include "games/junqi/two/engine/sampled_armies.h"
#include "games/junqi/two/network/network.h"

namespace qiguan::junqi {

// The board, and which of the deductions' pieces stands on each of the enemy's points.
struct DarkBoard {
    DarkBoard(const Position& view, const Exposure& given_away, const Deductions& deductions);

    void play(Move move, Battle battle);

    Position position;
    Exposure exposure;
    Army viewer;
    std::array<std::uint8_t, square_count> piece_at{};
};

// What a set of samples says about a board. Only a battle changes it.
struct Knowledge {
    Knowledge(const DarkBoard& board, const SampledArmies& armies, const SampleSet& possible);

    SampleSet samples;
    PieceBeliefs beliefs;
    Material material;
    Orientation orientation;
    Kind disguise;  // what the enemy takes an unseen piece for: the median of those that can move
};

class DarkNode {
public:
    // The knowledge and the network must outlive the node, and those that follow from it.
    DarkNode(const DarkBoard& board, const Knowledge& knowledge, const Network& network);

    const DarkBoard& board() const { return board_; }
    const Position& position() const { return board_.position; }
    const Knowledge& knowledge() const { return *knowledge_; }
    const Belief& belief_at(Square square) const { return knowledge_->beliefs[board_.piece_at[square]]; }

    // After a move that is no attack, and that does not enter a headquarters.
    DarkNode after(Move move) const;

    // The viewer's lead, in points.
    float lead() const { return lead_with(false); }
    // The same, as the enemy would judge the pieces that face each other: it cannot tell our unseen ones
    // apart.
    float apparent_lead() const { return lead_with(true); }
    // All the network's inputs.
    Inputs inputs() const;

private:
    void add_piece(Inputs& inputs, Square square, float weight) const;
    void add_standing_inputs(Inputs& inputs) const;
    void add_passing_inputs(Inputs& inputs, bool disguised) const;
    float lead_with(bool disguised) const;

    DarkBoard board_;
    const Knowledge* knowledge_;
    const Network* network_;
    FirstLayer standing_{};  // the sums for the standing inputs, of which a move changes only a few
};

}  // namespace qiguan::junqi
