#include "tui/puzzles/group_inquiry.h"

#include <memory>
#include <stop_token>
#include <utility>

namespace qiguan::tui {

GroupInquiry::GroupInquiry(EventLoop& loop, const GameKind& kind, const Game& view, Point stone,
                           std::function<void(const Result<GroupStatus>&)> on_answer)
    : task_(loop,
            [this, &kind, copy = std::shared_ptr<const Game>(view.clone()), stone,
             on_answer = std::move(on_answer)](const std::stop_token& stop, const Task::Deliver& deliver) {
                deliver([this, on_answer, status = kind.puzzles->group_status(*copy, stone, stop)] {
                    if (status) status_ = *status;
                    on_answer(status);
                });
            }) {}

void GroupInquiry::mark(Overlay& overlay) const {
    overlay.areas.push_back({status_.stones, Tone::note});
    for (const Point point : status_.key_points) overlay.add_move({point}, Tone::good);
}

}  // namespace qiguan::tui
