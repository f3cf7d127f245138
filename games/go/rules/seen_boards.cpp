#include "games/go/rules/seen_boards.h"

#include <cstddef>
#include <utility>

namespace qiguan::go {

Occurrences SeenBoards::find(std::uint64_t hash) const {
    if (const auto found = latest_.find(hash); found != latest_.end()) return found->second;
    for (std::size_t index = frozen_.size(); index-- > 0;)
        if (const auto found = frozen_[index]->find(hash); found != frozen_[index]->end())
            return found->second;
    return {};
}

void SeenBoards::set(std::uint64_t hash, Occurrences occurrences) {
    // Most games end before this, so that the search looks in one table.
    constexpr std::size_t most_unshared = 400;
    latest_[hash] = occurrences;
    if (latest_.size() < most_unshared) return;
    for (; !frozen_.empty() && frozen_.back()->size() < 2 * latest_.size(); frozen_.pop_back())
        latest_.insert(frozen_.back()->begin(), frozen_.back()->end());
    frozen_.push_back(std::make_shared<const Table>(std::exchange(latest_, {})));
}

}  // namespace qiguan::go
