#include "games/junqi/two/engine/dark_search.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <thread>
#include <utility>
#include <vector>

#include "games/junqi/two/engine/dark_tree.h"
#include "search/helper_threads.h"

namespace qiguan::junqi {
namespace {

constexpr int deepest_dark_iteration = 20;
// How many moves the first iterations search. The last figure holds from there on.
constexpr std::array<std::size_t, 6> root_widths{max_moves, 24, 12, 8, 6, 4};
constexpr std::uint64_t fewest_samples = 256;
constexpr std::uint64_t nodes_for_all_samples = 3000;

class DarkRoot {
public:
    explicit DarkRoot(const SearchRequest& request)
        : request_(request),
          armies_(*request.state.deductions(), request.network.habits,
                  request.nodes.value_or(UINT64_MAX) < nodes_for_all_samples ? fewest_samples
                                                                             : SampleSet::capacity,
                  request.seed) {}

    // Searches the best moves one ply deeper. Returns false if a limit was reached first; a move that has
    // proved better than the last iteration's best then still takes its place.
    bool iterate(RootMoves& root_moves) const {
        RootMoves deeper = root_moves;
        ++deeper.depth;
        std::vector<RootMove>& moves = deeper.moves;
        const std::size_t width = std::max(
            root_widths[std::min<std::size_t>(deeper.depth, root_widths.size()) - 1], request_.lines);
        const auto rest = std::stable_partition(
            moves.begin() + static_cast<std::ptrdiff_t>(std::min(width, moves.size())), moves.end(),
            [this](const RootMove& root_move) { return root_move.move == request_.also_score; });
        const std::span chosen(moves.begin(), rest);
        const std::size_t scored = score_moves(chosen, deeper.depth, root_moves.nodes);
        const bool is_complete = scored == chosen.size();
        if (!is_complete && (scored == 0 || request_.lines > 1 || request_.also_score != no_move))
            return false;

        const float lowest = std::ranges::min(chosen.first(scored), {}, &RootMove::lead).lead;
        for (RootMove& left_out : std::span(moves).subspan(scored))
            left_out.lead = std::min(left_out.lead, lowest);
        deeper.nodes = root_moves.nodes;
        deeper.sort();
        root_moves.deepen(std::move(deeper));
        return is_complete;
    }

private:
    // On all threads. Returns how many of the first moves have their score.
    std::size_t score_moves(std::span<RootMove> moves, int depth, std::uint64_t& nodes) const {
        std::atomic<std::size_t> taken = 0;
        std::vector<std::atomic<bool>> is_scored(moves.size());
        std::atomic<std::uint64_t> new_nodes = 0;
        const auto work = [&](search::Limiter& limiter) {
            DarkTree tree(request_.network, armies_, request_.contempt, limiter, nodes);
            float best = -1;
            for (std::size_t index = taken++; index < moves.size(); index = taken++) {
                const bool needs_score = request_.lines > 1 || moves[index].move == request_.also_score;
                const float value = tree.score_root(root_, moves[index].move, depth, needs_score ? -1 : best);
                if (tree.aborted()) break;
                moves[index].lead = lead_of_value(value);
                best = std::max(best, value);
                is_scored[index] = true;
            }
            new_nodes += tree.nodes() - nodes;
        };
        const auto scored = [&] {
            return static_cast<std::size_t>(std::find(is_scored.begin(), is_scored.end(), false) -
                                            is_scored.begin());
        };
        {
            const search::HelperThreads helpers(
                depth > 1 ? request_.threads : 1, [&](std::stop_token stop, int /*number*/) {
                    search::Limiter limiter({}, std::move(stop), std::nullopt, 1);
                    work(limiter);
                });
            work(request_.limiter);
            while (scored() < moves.size() && !helpers.lost_one() &&
                   !request_.limiter.spent(nodes + new_nodes, 1))
                std::this_thread::yield();
        }
        nodes += new_nodes;
        return scored();
    }

    const SearchRequest& request_;
    SampledArmies armies_;
    DarkBoard board_{request_.state.position(), request_.state.exposure(), *request_.state.deductions()};
    Knowledge knowledge_{board_, armies_, armies_.all()};
    DarkNode root_{board_, knowledge_, request_.network};
};

}  // namespace

RootMoves search_dark(const SearchRequest& request) {
    const DarkRoot root(request);
    RootMoves root_moves = request.shuffled_moves();
    while (root.iterate(root_moves) && root_moves.depth < deepest_dark_iteration &&
           request.may_deepen(root_moves))
        request.report(root_moves);
    return root_moves;
}

}  // namespace qiguan::junqi
