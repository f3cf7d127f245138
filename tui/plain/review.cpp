#include "tui/plain/review.h"

#include <cstddef>
#include <string>

#include "core/storage/engine_settings.h"
#include "core/study/progress.h"
#include "tui/plain/line_output.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {

void print_review(const GameKind& kind, const Advice& advice, const Review& review, const Record& record,
                  std::optional<Seat> only) {
    for (const Seat seat : kind.seats()) {
        if (only && only != seat) continue;
        const std::string& name = record.players[seat];
        const Message side = name.empty() ? advice.side(seat) : msg("{0} ({1})", advice.side(seat), name);
        print_line(msg("{0}: {1}", side, advice.tally(review, seat)));
        for (const std::size_t index : review.worst(seat, worst_moves_listed)) {
            print_text("  " + sentences(advice.verdict(review.moves[index])));
            print_text("    " + sentences(advice.explanation(review.moves[index])));
        }
    }
    if (const Message gaps = Advice::gaps(review); !gaps.empty()) print_line(gaps);
}

Result<void> review_plain(const Context& context, const GameKind& kind, const Record& record) {
    const MoveTree::Id last = record.tree.line_end();
    const auto review = review_game(
        kind, record, last, context.make_reviewers(kind, default_engine(context.settings, kind)), {}, {}, {});
    if (!review) return review.failure();
    print_review(kind, Advice(kind, record, last, context.notation(kind)), *review, record, std::nullopt);
    if (context.is_guest) return {};
    return keep_own_mistakes(kind, record, *review, [](const Message& damage) { print_line(damage); });
}

}  // namespace qiguan::tui
