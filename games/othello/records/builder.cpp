#include "games/othello/records/builder.h"

#include <string>

#include "core/base/text.h"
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
    const auto played = try_to_play(trim(fold_width(text)), color);
    ended_ = !played;
    if (ended_) report(bad_move(moves_ + 1, text, played.error()));
    return !ended_;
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
    constexpr std::size_t most_remarks = 10;
    if (on_main_line_)
        record_->fault = fault;
    else if (record_->remarks.size() < most_remarks)
        record_->remarks.push_back(msg("A variation is cut short. {0}", fault));
}

void Recorder::comment(std::string_view text) {
    if (ended_ || text.empty()) return;
    std::string& comment = record_->tree.comment(node_);
    if (!comment.empty()) comment += '\n';
    comment += text;
}

Failure unsupported_board(std::string_view size) {
    return fail("This is Othello on a board of size {0}. Only 8x8 is supported.", excerpt(size));
}

}  // namespace qiguan::othello
