#include "games/junqi/engine/open_search.h"

#include <algorithm>
#include <atomic>

#include "core/base/random.h"
#include "games/junqi/engine/alpha_beta.h"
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
constexpr int surest_flip_outcome = 600 * score_per_point;

float to_points(int score) {
    return static_cast<float>(score) / score_per_point;
}

class RootSearch {
public:
    RootSearch(const Task& task, const Evaluation& evaluation, TranspositionTable& table,
               search::Limiter& limiter)
        : task_(task), evaluation_(evaluation), search_(task.state, evaluation, table, limiter) {
        for (const Candidate& candidate : task.unranked().candidates)
            (candidate.move.is_flip() ? flips_ : moves_).push_back({candidate.move});
        flips_in_running_ = flips_.size();
    }

    void heed_limits() { search_.heed_limits(); }
    std::uint64_t nodes() const { return search_.nodes(); }

    // False if the budget ran out before the iteration could be trusted.
    bool iterate(int depth) {
        const std::size_t searched = search_moves(depth);
        if (flips_.empty())
            return searched == moves_.size() ||
                   (searched > 0 && task_.lines == 1 && task_.also_score == no_move);
        return searched == moves_.size() && search_flips(depth);
    }

    Ranking ranking(int depth) const {
        Ranking ranking{.depth = depth};
        for (const auto* entries : {&moves_, &flips_})
            for (const Entry& entry : *entries)
                ranking.candidates.push_back({.move = entry.move, .lead = to_points(entry.score)});
        ranking.sort();
        for (std::size_t index = 0; index < ranking.candidates.size(); ++index)
            if (Candidate& candidate = ranking.candidates[index];
                index < task_.lines || candidate.move == task_.also_score)
                explain(candidate, depth);
        return ranking;
    }

private:
    struct Entry {
        Move move;
        int score = 0;
        int edge = 0;  // of a flip over a pass, at the depth to which it was searched
    };

    std::size_t search_moves(int depth) {
        std::size_t done = 0;
        for (; done < moves_.size(); ++done) {
            Entry& entry = moves_[done];
            const Node next = evaluation_.after(evaluation_.root(), entry.move);
            const bool needs_score = done < task_.lines || entry.move == task_.also_score;
            const int alpha = needs_score ? -infinite_score : moves_[task_.lines - 1].score;
            int score = needs_score ? infinite_score : search_.score_reply(next, depth - 1, alpha, alpha + 1);
            if (score > alpha) score = search_.score_reply(next, depth - 1, alpha, infinite_score);
            if (search_.aborted()) break;
            entry.score = score;
            // A move that only failed keeps its place, which says more than its bound does.
            if (score <= alpha) continue;
            const auto here = moves_.begin() + static_cast<std::ptrdiff_t>(done);
            const auto is_worse = [score](const Entry& ahead) { return ahead.score < score; };
            std::rotate(std::find_if(moves_.begin(), here, is_worse), here, here + 1);
        }
        for (std::size_t index = done; index < moves_.size(); ++index)
            moves_[index].score = -slowest_mate + 1;
        return done;
    }

    int score_bounded(const Node& node, int depth) {
        return std::clamp(search_.score_reply(node, depth, -infinite_score, infinite_score),
                          -surest_flip_outcome, surest_flip_outcome);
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

    // Scores of different depths do not compare, so a flip's is its edge over an equally shallow pass, on
    // top of a pass that is searched as deep as the moves.
    bool search_flips(int depth) {
        const Node pass = Evaluation::after_pass(evaluation_.root());
        const int flip_depth = std::max(depth - 1 - flip_reduction, 0);
        if (flip_depth > 0)
            flips_in_running_ = std::min(flips_.size(), std::max(flips_in_running_ / 2, fewest_flips));
        if (depth == 1 || flip_depth > 0) measure_edges(flip_depth, score_bounded(pass, flip_depth));
        const int deep_pass = score_bounded(pass, depth - 1);
        for (Entry& flip : flips_)
            flip.score = std::clamp(deep_pass + flip.edge, -surest_flip_outcome, surest_flip_outcome);
        std::ranges::stable_sort(flips_, std::greater{}, &Entry::score);
        return !search_.aborted();
    }

    // A flip that has dropped out of the running stays behind those that are still in it.
    void measure_edges(int depth, int pass_score) {
        int lowest_edge = infinite_score;
        for (std::size_t index = 0; index < flips_.size(); ++index) {
            Entry& flip = flips_[index];
            const bool is_running = index < flips_in_running_;
            if (is_running || flip.move == task_.also_score)
                flip.edge = expected_score(flip.move.from, depth) - pass_score;
            else
                flip.edge = std::min(flip.edge, lowest_edge);
            if (is_running) lowest_edge = std::min(lowest_edge, flip.edge);
        }
    }

    void explain(Candidate& candidate, int depth) const {
        if (candidate.move.is_flip()) return;
        candidate.replies =
            search_.expected_line(evaluation_.after(evaluation_.root(), candidate.move), depth - 1);
        const int score = static_cast<int>(candidate.lead * score_per_point);
        if (std::abs(score) >= slowest_mate)
            candidate.mate = (score > 0 ? 1 : -1) * ((mate_score - std::abs(score) + 1) / 2);
    }

    const Task& task_;
    const Evaluation& evaluation_;
    AlphaBeta search_;
    std::vector<Entry> moves_;
    std::vector<Entry> flips_;
    std::size_t flips_in_running_ = 0;
};

// Whatever is turned up now is likely to be ours, so it should have camps to step into.
Ranking rank_first_flips(const Task& task) {
    Ranking ranking = task.unranked();
    const Bits free_camps = camps & ~task.state.position().occupied();
    for (Candidate& candidate : ranking.candidates)
        candidate.lead =
            static_cast<float>(std::popcount(links[candidate.move.from].neighbours & free_camps));
    ranking.sort();
    return ranking;
}

}  // namespace

Ranking search_open(const Task& task) {
    if (!task.state.diagram().colours_chosen) return rank_first_flips(task);
    // The evaluation changes with the root, so nothing in the table would hold for the next move.
    TranspositionTable table(
        std::clamp<std::uint64_t>(task.nodes.value_or(UINT64_MAX) / nodes_per_megabyte, 1, most_megabytes));
    const Evaluation evaluation(task.state.position());

    // Helpers only fill the table. Each takes the moves in an order of its own.
    std::atomic<std::uint64_t> helper_nodes = 0;
    const search::HelperThreads helpers(task.threads, [&](std::stop_token stop, int number) {
        search::Limiter limiter({}, std::move(stop), std::nullopt, 1);
        Task own = task;
        own.seed = derive_seed(task.seed, number);
        RootSearch helper(own, evaluation, table, limiter);
        helper.heed_limits();
        for (int depth = 1 + number % 2; depth <= deepest_iteration && !limiter.spent(0, 1); ++depth) {
            const std::uint64_t before = helper.nodes();
            helper.iterate(depth);
            helper_nodes += helper.nodes() - before;
        }
    });

    RootSearch root(task, evaluation, table, task.limiter);
    Ranking ranking;
    for (int depth = 1; depth <= deepest_iteration && root.iterate(depth); ++depth) {
        ranking.deepen(root.ranking(depth));
        ranking.nodes = root.nodes();
        const auto mate = ranking.candidates.front().mate;
        if ((mate && 2 * std::abs(*mate) <= depth) || !task.may_deepen(ranking)) break;
        task.report(ranking);
        root.heed_limits();
    }
    ranking.nodes = root.nodes() + helper_nodes;
    return ranking;
}

}  // namespace qiguan::junqi
