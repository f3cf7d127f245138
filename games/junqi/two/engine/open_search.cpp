#include "games/junqi/two/engine/open_search.h"

#include <algorithm>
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
#include "games/junqi/two/engine/alpha_beta.h"
#include "search/helper_threads.h"

namespace qiguan::junqi {
namespace {

constexpr int deepest_iteration = 40;
constexpr std::uint64_t nodes_per_megabyte = 200'000;
constexpr std::uint64_t most_megabytes = 32;
// A flip has up to 24 outcomes, so it is searched this much less deep than a move.
constexpr int flip_reduction = 3;
// Each iteration drops half the flips, down to this many.
constexpr std::size_t fewest_flips = 4;
// A win or a loss after one outcome of a flip must not outweigh all the others.
constexpr int max_flip_outcome = 600 * score_per_point;

float to_points(int score) {
    return static_cast<float>(score) / score_per_point;
}

class RootSearch {
public:
    RootSearch(const SearchRequest& request, const Evaluation& evaluation, TranspositionTable& table,
               search::Limiter& limiter)
        : request_(request), evaluation_(evaluation), search_(request.state, evaluation, table, limiter) {
        for (const RootMove& root_move : request.shuffled_moves().moves)
            (root_move.move.is_flip() ? flips_ : moves_).push_back({root_move.move});
        active_flips_ = flips_.size();
    }

    void enable_limits() { search_.enable_limits(); }
    std::uint64_t nodes() const { return search_.nodes(); }

    // Returns false if a limit was reached before the iteration gave a usable result.
    bool iterate(int depth) {
        const std::size_t searched = search_moves(depth);
        if (flips_.empty())
            return searched == moves_.size() ||
                   (searched > 0 && request_.lines == 1 && request_.also_score == no_move);
        return searched == moves_.size() && search_flips(depth);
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

    std::size_t search_moves(int depth) {
        std::size_t done = 0;
        for (; done < moves_.size(); ++done) {
            Entry& entry = moves_[done];
            const Node next = evaluation_.after(evaluation_.root(), entry.move);
            const bool needs_score = done < request_.lines || entry.move == request_.also_score;
            const int alpha = needs_score ? -infinite_score : moves_[request_.lines - 1].score;
            int score = needs_score ? infinite_score : search_.score_reply(next, depth - 1, alpha, alpha + 1);
            if (score > alpha) score = search_.score_reply(next, depth - 1, alpha, infinite_score);
            if (search_.aborted()) break;
            entry.score = score;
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

    int score_bounded(const Node& node, int depth) {
        return std::clamp(search_.score_reply(node, depth, -infinite_score, infinite_score),
                          -max_flip_outcome, max_flip_outcome);
    }

    // The chance node: the mean over all that the piece can be.
    int expected_score(Square square, int depth) {
        const Position& position = evaluation_.root().position;
        int total = 0;
        for (const Army army : both_armies)
            for (const Kind kind : all_kinds) {
                const int count = position.hidden({army, kind});
                if (count == 0 || search_.aborted()) continue;
                const Node next = evaluation_.after_flip(evaluation_.root(), square, {army, kind});
                total += count * score_bounded(next, depth);
            }
        return total / std::popcount(position.face_down());
    }

    // Scores of different depths are not comparable. So a flip scores its margin over an equally shallow null
    // move, plus the score of a null move that is searched as deep as the moves.
    bool search_flips(int depth) {
        const Node pass = Evaluation::after_pass(evaluation_.root());
        const int flip_depth = std::max(depth - 1 - flip_reduction, 0);
        if (flip_depth > 0)
            active_flips_ = std::min(flips_.size(), std::max(active_flips_ / 2, fewest_flips));
        if (depth == 1 || flip_depth > 0) measure_margins(flip_depth, score_bounded(pass, flip_depth));
        const int deep_pass = score_bounded(pass, depth - 1);
        for (Entry& flip : flips_)
            flip.score = std::clamp(deep_pass + flip.margin, -max_flip_outcome, max_flip_outcome);
        std::ranges::stable_sort(flips_, std::greater{}, &Entry::score);
        return !search_.aborted();
    }

    // A flip that is no longer searched is kept below those that still are.
    void measure_margins(int depth, int pass_score) {
        int lowest_margin = infinite_score;
        for (std::size_t index = 0; index < flips_.size(); ++index) {
            Entry& flip = flips_[index];
            const bool is_active = index < active_flips_;
            if (is_active || flip.move == request_.also_score)
                flip.margin = expected_score(flip.move.from, depth) - pass_score;
            else
                flip.margin = std::min(flip.margin, lowest_margin);
            if (is_active) lowest_margin = std::min(lowest_margin, flip.margin);
        }
    }

    void add_variation(RootMove& root_move, int depth) const {
        if (root_move.move.is_flip()) return;
        root_move.replies =
            search_.principal_variation(evaluation_.after(evaluation_.root(), root_move.move), depth - 1);
        const int score = static_cast<int>(root_move.lead * score_per_point);
        if (std::abs(score) >= min_mate_score)
            root_move.mate = (score > 0 ? 1 : -1) * ((mate_score - std::abs(score) + 1) / 2);
    }

    const SearchRequest& request_;
    const Evaluation& evaluation_;
    AlphaBeta search_;
    std::vector<Entry> moves_;
    std::vector<Entry> flips_;
    std::size_t active_flips_ = 0;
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

RootMoves search_open(const SearchRequest& request) {
    if (!request.state.diagram().colours_chosen) return rank_first_flips(request);
    // The evaluation changes with the root, so nothing in the table would hold for the next move.
    TranspositionTable table(std::clamp<std::uint64_t>(
        request.nodes.value_or(UINT64_MAX) / nodes_per_megabyte, 1, most_megabytes));
    const Evaluation evaluation(request.state.position(), request.contempt);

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
