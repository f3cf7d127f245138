// A position with undo, for GTP. Checkpoints keep the cost of an undo independent of the game's length.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "games/go/rules/action.h"
#include "games/go/rules/position.h"

namespace qiguan::go {

class History {
public:
    explicit History(Position start) : position_(std::move(start)) {}

    const Position& position() const { return position_; }
    void set_rules(const Rules& rules) { position_.set_rules(rules); }

    // Applies a move or a set-up without checking it.
    void push(Color side, const Action& action);
    // False if no step is left.
    bool undo();

private:
    struct Step {
        Color side;
        Occurrences occurrences;  // earlier occurrences of the position that this step produced
        std::string event;        // far smaller than a Action
    };

    Position position_;
    std::vector<Step> steps_;
    std::vector<Position::Snapshot> checkpoints_;
};

}  // namespace qiguan::go
