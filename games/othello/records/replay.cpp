#include "games/othello/records/replay.h"

#include "core/text.h"
#include "games/othello/notation.h"

namespace qiguan::othello {
namespace {

Margin forfeit(Seat winner, bool on_time) {
    return {winner == Seat::first ? 1.0 * square_count : -1.0 * square_count, !on_time, on_time};
}

// "+2.000" and "-64:r" (GGF), "W+10" and "B+R" (SGF), "34-30" and "1-0" (PGN).
std::optional<Margin> parse_margin(const std::string& result) {
    if (result == "draw" || result == "1/2-1/2") return Margin{};
    if (result == "1-0" || result == "0-1")
        return forfeit(result[0] == '1' ? Seat::first : Seat::second, false);
    if (result.starts_with("b+") || result.starts_with("w+")) {
        const Seat winner = result[0] == 'b' ? Seat::first : Seat::second;
        const auto discs = parse_decimal(result.substr(2));
        if (!discs) return forfeit(winner, result[2] == 't');
        return Margin{winner == Seat::first ? *discs : -*discs};
    }
    if (const auto discs = parse_decimal(split(result, ':').front()))
        return Margin{*discs, result.ends_with(":r"), result.ends_with(":t")};
    const auto counts = split(result, '-');
    const auto black = parse_decimal(trim(counts.front()));
    const auto white = parse_decimal(trim(counts.back()));
    if (counts.size() != 2 || !black || !white) return std::nullopt;
    return Margin{*black - *white};
}

std::optional<int> played_out_margin(const Record& record) {
    auto position = parse_position(record.setup.position);
    if (!position) return std::nullopt;
    for (const MoveTree::Id id : record.tree.path_to(record.tree.line_end())) {
        const auto square = parse_square(record.tree[id].action);
        if (position->must_pass()) position->pass();
        if (!square || !position->check(record.tree[id].seat, *square)) return std::nullopt;
        position->play(*square);
    }
    return position->is_over() ? std::optional(position->final_score()) : std::nullopt;
}

}  // namespace

Replay::Replay(Record& record, const Position& start) : record_(&record), position_(start) {
    if (start != Position{}) record.setup.position = position_text(start);
}

bool Replay::play(std::string_view text, std::optional<Seat> seat) {
    if (failed_) return false;
    const auto played = try_to_play(trim(fold_width(text)), seat);
    failed_ = !played;
    if (failed_ && record_->fault.empty()) record_->fault = bad_move(moves_ + 1, text, played.error());
    return !failed_;
}

Result<void> Replay::try_to_play(std::string_view text, std::optional<Seat> seat) {
    if (is_pass(text)) {
        auto forced = position_.check_pass();
        if (forced) position_.pass();
        return forced;
    }
    const auto square = read_square(text);
    if (!square) return square.failure();
    if (position_.must_pass()) position_.pass();
    if (const auto legal = position_.check(seat.value_or(position_.turn), *square); !legal)
        return legal.failure();
    const auto added = record_->tree.add(node_, position_.turn, square_name(*square));
    if (!added) return added.failure();
    node_ = *added;
    position_.play(*square);
    ++moves_;
    return {};
}

void Replay::comment(std::string_view text) {
    if (failed_ || text.empty()) return;
    std::string& comment = record_->tree.comment(node_);
    if (!comment.empty()) comment += '\n';
    comment += text;
}

std::optional<Margin> margin_of(const Record& record) {
    if (const auto stated = parse_margin(to_lower(trim(record.result)))) return stated;
    if (const auto discs = played_out_margin(record)) return Margin{static_cast<double>(*discs)};
    if (!record.outcome) return std::nullopt;
    if (!record.outcome->winner) return Margin{};
    return forfeit(*record.outcome->winner, record.outcome->reason.starts_with("time"));
}

Failure unsupported_board(std::string_view size) {
    return fail("This is Othello on a board of size {0}. Only 8x8 is supported.", excerpt(size));
}

}  // namespace qiguan::othello
