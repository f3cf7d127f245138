#include "tui/play/look_back.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/limits.h"

namespace qiguan::tui {

void LookBack::step(const SeatView& view, int moves) {
    moves_ = std::max((position_ ? moves_ : view.move_count()) + moves, 0);
    position_ = moves_ < view.move_count() ? view.board_after(moves_) : nullptr;
}

bool LookBack::on_key(const Key& key, const SeatView& view) {
    using enum Key::Code;
    constexpr int all = limits::tree_moves;
    constexpr std::array<std::pair<Key::Code, int>, 13> steps{{{wheel_up, -1},
                                                               {wheel_down, 1},
                                                               {left, -1},
                                                               {right, 1},
                                                               {up, -2},
                                                               {down, 2},
                                                               {page_up, -10},
                                                               {page_down, 10},
                                                               {home, -all},
                                                               {end, all},
                                                               {enter, all},
                                                               {escape, all},
                                                               {click, all}}};
    const auto found = std::ranges::find(steps, key.code, &std::pair<Key::Code, int>::first);
    if (found == steps.end() || !(position_ || key.is(wheel_up))) return false;
    step(view, found->second);
    return true;
}

}  // namespace qiguan::tui
