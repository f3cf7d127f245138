// A position with the steps that led to it. Taking one back costs no more in a long game than in a short one.
#pragma once

#include <string>
#include <vector>

#include "games/go/rules/action.h"
#include "games/go/rules/position.h"

namespace qiguan::go {

class History {
public:
    explicit History(Position start) : position_(std::move(start)) {}

    const Position& position() const { return position_; }
    void set_rules(const Rules& rules) { position_.set_rules(rules); }

    // A move or a set-up, unchecked.
    void take(Color side, const Deed& deed);
    // False if no step is left.
    bool undo();

private:
    struct Step {
        Color side;
        int occurrences;    // how often the stones that it left had stood before it
        std::string event;  // far smaller than a Deed
    };

    Position position_;
    std::vector<Step> steps_;
    std::vector<Position::Moment> checkpoints_;
};

}  // namespace qiguan::go
