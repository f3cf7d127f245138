#include "games/go/records/builder.h"

#include <utility>

#include "core/base/limits.h"
#include "games/go/rules/notation.h"

namespace qiguan::go {
namespace {

Setup setup_for(const Diagram& start, const Rules& rules) {
    Setup setup{{{"size", std::to_string(start.size)},
                 {"rules", std::string(rules.info().id)},
                 {"komi", points_text(rules.komi)},
                 {"handicap", std::to_string(rules.handicap)}}};
    if (const auto usual = start_of(setup); !usual || *usual != start) setup.position = position_text(start);
    return setup;
}

}  // namespace

Result<Diagram> server_start(int size, int handicap) {
    if (size < smallest_size || size > largest_size)
        return fail("A {0}x{1} board is not supported, only square ones from 5x5 to 19x19.", size, size);
    return start_of({.options = {{"size", std::to_string(size)}, {"handicap", std::to_string(handicap)}}});
}

RecordBuilder::RecordBuilder(Record& record, const Diagram& start, const Rules& rules)
    : record_(record), main_line_(Position(start, rules)), board_(start) {
    record.setup = setup_for(start, rules);
}

bool RecordBuilder::is_full() const {
    return record_.tree.size() > limits::tree_moves || points_set_up_ > limits::tree_moves;
}

Result<void> RecordBuilder::add(Color side, const Action& action) {
    // Ten bytes of SGF can name every point of the board, and an event spells them all out.
    const Placement& placement = action.placement;
    points_set_up_ += (placement.added.first | placement.added.second | placement.emptied).size();
    if (points_set_up_ > limits::tree_moves)
        return fail("The game sets up more than {0} points.", limits::tree_moves);

    if (board_to_restore_) board_ = Board(*std::exchange(board_to_restore_, std::nullopt));
    const bool is_move = action.type == Action::Type::move;
    if (is_move && action.vertex != pass && board_.at(action.vertex) != Stone::empty)
        return fail("There is already a stone on {0}.", vertex_name(action.vertex, size()));
    std::string event = action_text(action, size());
    if (const auto followed = follow_rules(side, event); !followed) return followed.failure();
    const auto added = record_.tree.add(place_.node, seat_of(side), std::move(event));
    if (!added) return added.failure();
    place_ = {*added, place_.moves + (is_move ? 1 : 0)};

    if (is_move) {
        board_.give_turn(stone_of(side));
        board_.play_unchecked(action.vertex);
    } else if (action.type == Action::Type::setup) {
        board_ = Board(placement.applied_to(board_.diagram()));
    }
    return {};
}

Result<void> RecordBuilder::follow_rules(Color side, const std::string& event) {
    if (!main_line_) return {};
    const auto played = main_line_->apply(seat_of(side), event);
    if (!played) return played.failure();
    if (played->is_move && !played->remark.empty())
        record_.remark(msg("go|Move {0}: {1}", next_move_number(), played->remark));
    return {};
}

void RecordBuilder::begin_variation() {
    forks_.push_back({place_, board_to_restore_ ? *board_to_restore_ : board_.diagram()});
}

void RecordBuilder::end_variation() {
    if (forks_.empty()) return;
    if (place_.node != forks_.back().place.node) {
        main_line_.reset();
        board_to_restore_ = forks_.back().diagram;
    }
    place_ = forks_.back().place;
    forks_.pop_back();
}

}  // namespace qiguan::go
