#include "games/othello/records/builder.h"

#include <string>
#include <utility>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/annotations.h"
#include "games/othello/rules/notation.h"

namespace qiguan::othello {

Recorder::Recorder(Record& record, const Position& start) : record_(&record), position_(start) {
    if (start != Position{}) record.setup.position = position_text(start);
}

Recorder Recorder::variation() const {
    Recorder branch = *this;
    branch.on_main_line_ = false;
    return branch;
}

bool Recorder::play(std::string_view text, std::optional<Color> color) {
    // After a bad move on the main line, a variation must not take its place.
    if (!record_->fault.empty() && node_ == record_->tree.line_end()) ended_ = true;
    if (ended_) return false;
    const auto played = play_or_refuse(text, color);
    ended_ = !played;
    if (ended_) report(played.error());
    return !ended_;
}

Result<void> Recorder::play_or_refuse(std::string_view text, std::optional<Color> color) {
    const auto played = try_to_play(trim(fold_width(text.substr(0, limits::field_bytes))), color);
    return played ? played : Failure{bad_move(moves_ + 1, text, played.error())};
}

void Recorder::set_up(const Position& position) {
    position_ = position;
    if (const auto added = record_->tree.add(node_, Seat::first, set_up_event(position))) node_ = *added;
}

void Recorder::add_property(Property property) {
    if (!ended_) record_->tree.properties(node_).push_back(std::move(property));
}

Result<void> Recorder::try_to_play(std::string_view text, std::optional<Color> color) {
    if (is_pass(text)) {
        if (color == other(position_.turn) && position_.must_pass()) position_.pass();
        auto forced = position_.check_pass();
        if (forced) position_.pass();
        return forced;
    }
    const auto square = read_square(text);
    if (!square) return square.failure();
    if (position_.must_pass()) position_.pass();
    if (const auto legal = position_.check(color.value_or(position_.turn), *square); !legal)
        return legal.failure();
    const auto added = record_->tree.add(node_, seat_of(position_.turn), square_name(*square));
    if (!added) return added.failure();
    node_ = *added;
    position_.play(*square);
    ++moves_;
    return {};
}

void Recorder::report(const Message& fault) const {
    if (on_main_line_)
        record_->fault = fault;
    else
        record_->omit(msg("A variation is cut short. {0}", fault));
}

void Recorder::comment(std::string_view text) {
    if (!ended_) append_comment(record_->tree.comment(node_), text);
}

Result<void> check_no_set_up(const MoveTree& tree, bool main_line_only) {
    for (MoveTree::Id id = MoveTree::root; id != MoveTree::none;
         id = main_line_only ? tree[id].first_child : tree.next_below(id))
        if (position_set_up(tree[id].action))
            return fail("This game sets up discs after its start, which only SGF can hold.");
    return {};
}

Failure unsupported_board(std::string_view size) {
    return fail("This is Othello on a board of size {0}. Only 8x8 is supported.", excerpt(size));
}

}  // namespace qiguan::othello
