// The static evaluation of open and flip mode, and the nodes that it judges.
#pragma once

#include <cstdint>

#include "games/junqi/two/network/network.h"

namespace qiguan::junqi {

// Scores are for the side to move.
inline constexpr int score_per_point = 32;

constexpr int to_score(float points) {
    return static_cast<int>(points * score_per_point);
}
constexpr float to_points(int score) {
    return static_cast<float>(score) / score_per_point;
}

struct Node {
    explicit Node(const Position& start);

    Node after(Move move) const;
    Node after_flip(Square square, Unit unit) const;
    // A null move. It resets the count of quiet plies, as a flip does.
    Node after_pass() const;
    // Unlike the position's own, it tells apart what is face down.
    std::uint64_t key() const { return position.key() ^ face_down_key; }

    Position position;
    Material material;
    std::uint64_t face_down_key = 0;
    bool flag_lost = false;  // by the side to move
};

// The evaluation of one root, shared by the threads that search it.
class Evaluation {
public:
    Evaluation(const Network& network, const Position& root, float contempt);

    const Node& root() const { return root_; }

    // What the network says.
    int plain_score(const Node& node) const;
    // That score, drawn towards a draw as the quiet limit nears.
    int faded(int plain_score, const Position& position) const;
    // Includes contempt: the side to move at the root counts a draw as a small loss.
    int draw_score(Army turn) const;
    // The material that a move gains, for ordering and pruning.
    int gain(const Position& position, Move move) const;
    // The points beside an army's flag. An enemy there takes the flag unless it is captured at once.
    Bitboard flag_neighbours(Army army) const { return flag_neighbours_[army]; }
    // The enemy pieces that threaten to take the flag of the side to move.
    Bitboard flag_attackers(const Position& position) const;

private:
    const Network& network_;
    Node root_;
    float contempt_;
    ByArmy<Bitboard> flag_neighbours_{};
    ByArmy<ByKind<int>> values_{};
};

// The viewer is the side to move. In points.
float lead_in(const Node& node, const Network& network);

}  // namespace qiguan::junqi
