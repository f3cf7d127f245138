#include "games/junqi/two/engine/open_search.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "games/junqi/two/engine/flips.h"
#include "search/helper_threads.h"

namespace qiguan::junqi {
namespace {

constexpr int deepest_iteration = 40;

// Flips cost too much to search again in every iteration. In these, the best so many are searched to a depth.
struct FlipStage {
    int iteration;
    std::size_t flips;
    int depth;
    int outcomes = most_flip_outcomes;
};
constexpr std::array<FlipStage, 7> flip_stages{
    {{1, square_count, 0, 6}, {2, 4, 0}, {5, 16, 0}, {7, 8, 1}, {9, 4, 2}, {11, 4, 4}, {13, 4, 6}}};
// The best of many flips is partly the one that the network's errors favour.
constexpr int flip_optimism = score_per_point;
constexpr int highest_flip_score = 600 * score_per_point;

class RootSearch {
public:
    RootSearch(const SearchRequest& request, const Evaluation& evaluation, TranspositionTable& table,
               search::Limiter& limiter)
        : request_(request), evaluation_(evaluation), search_(request.state, evaluation, table, limiter) {
        for (const RootMove& root_move : request.shuffled_moves().moves)
            (root_move.move.is_flip() ? flips_ : moves_).push_back({root_move.move});
    }

    void enable_limits() { search_.enable_limits(); }
    std::uint64_t nodes() const { return search_.nodes(); }

    // Returns false if a limit was reached before the iteration gave a usable result.
    bool iterate(int depth) {
        if (!flips_.empty() && !search_flips(depth)) return false;
        const std::size_t searched = search_moves(depth);
        return searched == moves_.size() || (searched > 0 && wants_only_the_best());
    }

    RootMoves root_moves(int depth) const {
        RootMoves root_moves{.depth = depth};
        for (const auto* entries : {&moves_, &flips_})
            for (const Entry& entry : *entries)
                root_moves.moves.push_back({.move = entry.move, .lead = to_points(entry.score)});
        root_moves.sort();
        for (std::size_t index = 0; index < root_moves.moves.size(); ++index)
            if (RootMove& root_move = root_moves.moves[index];
                index < request_.lines || root_move.move == request_.also_score)
                add_variation(root_move, depth);
        return root_moves;
    }

private:
    struct Entry {
        Move move;
        int score = 0;
        int margin = 0;  // a flip's score minus that of a null move at the same depth
    };

    bool wants_only_the_best() const { return request_.lines == 1 && request_.also_score == no_move; }

    // Returns how many it had time for.
    std::size_t search_moves(int depth) {
        const int best_flip =
            !flips_.empty() && wants_only_the_best() ? flips_.front().score : -infinite_score;
        std::size_t done = 0;
        for (; done < moves_.size(); ++done) {
            Entry& entry = moves_[done];
            const Node next = evaluation_.root().after(entry.move);
            const bool needs_score = done < request_.lines || entry.move == request_.also_score;
            const int alpha =
                std::max(best_flip, needs_score ? -infinite_score : moves_[request_.lines - 1].score);
            int score = needs_score ? infinite_score : search_.score_reply(next, depth - 1, alpha, alpha + 1);
            if (score > alpha) score = search_.score_reply(next, depth - 1, alpha, infinite_score);
            if (search_.aborted()) break;
            entry.score = score > alpha ? score : std::min(score, alpha - 1);
            // A move that failed low keeps its place, which is more informative than its bound.
            if (score <= alpha) continue;
            const auto here = moves_.begin() + static_cast<std::ptrdiff_t>(done);
            const auto is_worse = [score](const Entry& ahead) { return ahead.score < score; };
            std::rotate(std::find_if(moves_.begin(), here, is_worse), here, here + 1);
        }
        for (std::size_t index = done; index < moves_.size(); ++index)
            moves_[index].score = -min_mate_score + 1;
        return done;
    }

    // Scores of different depths are not comparable, so a flip scores its margin over a pass.
    bool search_flips(int depth) {
        if (const auto stage = std::ranges::find(flip_stages, depth, &FlipStage::iteration);
            stage != flip_stages.end())
            measure_margins(*stage);
        const int deep_pass = search_.score_pass(evaluation_.root(), depth - 1);
        for (Entry& flip : flips_)
            flip.score =
                std::clamp(deep_pass + flip.margin - flip_optimism, -highest_flip_score, highest_flip_score);
        std::ranges::stable_sort(flips_, std::greater{}, &Entry::margin);
        return !search_.aborted();
    }

    // A flip that is no longer searched is kept below those that still are.
    void measure_margins(const FlipStage& stage) {
        const int pass_score = search_.score_pass(evaluation_.root(), stage.depth);
        int lowest_margin = infinite_score;
        for (std::size_t index = 0; index < flips_.size(); ++index) {
            Entry& flip = flips_[index];
            const bool is_active = index < stage.flips;
            if (is_active || flip.move == request_.also_score)
                flip.margin =
                    search_.score_flip(evaluation_.root(), flip.move.from, stage.outcomes, stage.depth) -
                    pass_score;
            else
                flip.margin = std::min(flip.margin, lowest_margin);
            if (is_active) lowest_margin = std::min(lowest_margin, flip.margin);
        }
    }

    void add_variation(RootMove& root_move, int depth) const {
        if (root_move.move.is_flip()) return;
        root_move.replies = search_.principal_variation(evaluation_.root().after(root_move.move), depth - 1);
        const int score = static_cast<int>(root_move.lead * score_per_point);
        if (std::abs(score) >= min_mate_score)
            root_move.mate = (score > 0 ? 1 : -1) * ((mate_score - std::abs(score) + 1) / 2);
    }

    const SearchRequest& request_;
    const Evaluation& evaluation_;
    AlphaBeta search_;
    std::vector<Entry> moves_;
    std::vector<Entry> flips_;
};

// Whatever is turned up now is likely to be ours, so it should have camps to step into.
RootMoves rank_first_flips(const SearchRequest& request) {
    RootMoves root_moves = request.shuffled_moves();
    const Bitboard free_camps = camps & ~request.state.position().occupied();
    for (RootMove& root_move : root_moves.moves)
        root_move.lead =
            static_cast<float>(std::popcount(adjacency[root_move.move.from].neighbours & free_camps));
    root_moves.sort();
    return root_moves;
}

}  // namespace

RootMoves search_open(const SearchRequest& request, TranspositionTable& table) {
    if (!request.state.diagram().colours_chosen) return rank_first_flips(request);
    const Evaluation evaluation(request.network, request.state.position(), request.contempt);
    table.advance_age();

    // Lazy SMP: helper threads only fill the transposition table, each with its own move order.
    std::atomic<std::uint64_t> helper_nodes = 0;
    const search::HelperThreads helpers(request.threads, [&](std::stop_token stop, int number) {
        search::Limiter limiter({}, std::move(stop), std::nullopt, 1);
        SearchRequest own = request;
        own.seed = derive_seed(request.seed, number);
        RootSearch helper(own, evaluation, table, limiter);
        helper.enable_limits();
        for (int depth = 1 + number % 2; depth <= deepest_iteration && !limiter.spent(0, 1); ++depth) {
            const std::uint64_t before = helper.nodes();
            helper.iterate(depth);
            helper_nodes += helper.nodes() - before;
        }
    });

    RootSearch root(request, evaluation, table, request.limiter);
    RootMoves root_moves;
    for (int depth = 1; depth <= deepest_iteration && root.iterate(depth); ++depth) {
        root_moves.deepen(root.root_moves(depth));
        root_moves.nodes = root.nodes();
        const auto mate = root_moves.moves.front().mate;
        if ((mate && 2 * std::abs(*mate) <= depth) || !request.may_deepen(root_moves)) break;
        request.report(root_moves);
        root.enable_limits();
    }
    root_moves.nodes = root.nodes() + helper_nodes;
    return root_moves;
}

}  // namespace qiguan::junqi
