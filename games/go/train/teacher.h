// Makes samples. A stronger network starts from an empty board or a recorded position and plays on by its
// policy, so that each opinion is both a label and the source of the next move.
#pragma once

#include "games/go/train/game_corpus.h"
#include "games/go/train/samples.h"

namespace qiguan::go::train {

class Teacher {
public:
    Teacher(const Network& network, const Archive& archive, std::uint64_t seed)
        : evaluator_(network), archive_(archive), random_(seed) {}

    // Appends the packed samples of one stretch of play, which may be none.
    void play_episode(std::vector<std::string>& packed);

private:
    Rules some_rules(int size, int handicap);
    Position empty_board(int size, double handicap_share);
    Vertex some_move(const Position& position, const Opinion& opinion);

    Evaluator evaluator_;
    Observer observer_;
    const Archive& archive_;
    Random random_;
};

}  // namespace qiguan::go::train
