#include "core/match/game_log.h"

#include <algorithm>
#include <iterator>

#include "core/base/limits.h"

namespace qiguan {
namespace {

// Replaying this many plies costs less than keeping a snapshot.
constexpr std::size_t shortest_snapshot_gap = 32;

Result<MoveInfo> apply_entry(Game& game, const LogEntry& entry) {
    return game.apply(entry.seat, entry.is_note ? entry.action : entry.event);
}

}  // namespace

GameLog::GameLog(std::unique_ptr<Game> start) : game_(std::move(start)) {
    take_snapshot(0);
}

Result<void> GameLog::append(const LogEntry& entry, const Ply* twin) {
    if (plies_.size() >= limits::tree_moves)
        return fail("The game has more than {0} moves.", limits::tree_moves);
    auto info = apply_entry(*game_, entry);
    if (!info) return info.failure();
    if (twin && twin->entry() == entry && twin->info() == *info)
        plies_.push_back(*twin);
    else
        plies_.emplace_back(entry, *std::move(info));
    count(plies_.back(), 1);

    // A snapshot copies the game's history, so the gaps grow with the log to keep the total cost linear.
    const std::size_t gap = std::max(shortest_snapshot_gap, plies_.size() / shortest_snapshot_gap);
    if (plies_.size() >= snapshots_.back().length + gap) take_snapshot(plies_.size());
    return {};
}

void GameLog::truncate(std::size_t length) {
    if (length >= plies_.size()) return;
    for (; plies_.size() > length; plies_.pop_back()) count(plies_.back(), -1);
    while (snapshots_.back().length > length) snapshots_.pop_back();

    game_ = snapshots_.back().game->clone();
    for (std::size_t done = snapshots_.back().length; done < length;) {
        (void)apply_entry(*game_, plies_[done++].entry());  // it was accepted before
        // One more snapshot each time that the distance left has halved, ready for the next step back.
        if (done - snapshots_.back().length >= std::max(shortest_snapshot_gap, length - done))
            take_snapshot(done);
    }
}

std::unique_ptr<Game> GameLog::game_after(int moves) const {
    std::size_t length = plies_.size();
    for (int left = move_count_; left > moves;)
        if (plies_[--length].is_move()) --left;
    const Snapshot& nearest = *std::prev(std::ranges::upper_bound(snapshots_, length, {}, &Snapshot::length));
    auto game = nearest.game->clone();
    for (std::size_t done = nearest.length; done < length; ++done)
        (void)apply_entry(*game, plies_[done].entry());
    return game;
}

void GameLog::count(const Ply& ply, int step) {
    if (ply.is_move()) move_count_ += step;
    if (!ply.entry().is_note) event_count_ += step;
}

// Older snapshots are thinned out until no gap is much shorter than its distance from the end. That leaves
// a logarithmic number of them.
void GameLog::take_snapshot(std::size_t length) {
    snapshots_.push_back({length, game_->clone()});
    for (auto index = std::ssize(snapshots_) - 2; index > 0; --index) {
        const std::size_t later = snapshots_[index + 1].length;
        if (later - snapshots_[index - 1].length <= length - later)
            snapshots_.erase(snapshots_.begin() + index);
    }
}

}  // namespace qiguan
