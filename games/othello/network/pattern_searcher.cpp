#include "games/othello/network/pattern_searcher.h"

#include <cmath>

#include "games/othello/engine/searcher_for.h"
#include "games/othello/network/network.h"

namespace qiguan::othello {
namespace {

template <class Cpu>
struct PatternJudge {
    int evaluate(const Board& board) const {
        return Cpu::template call<&Network::evaluate<Cpu>>(network, board);
    }

    // Fitted to what `build/train/othello errors` prints. Scores grow wilder towards the end of the game, and
    // each doubling of the depth adds about as much variance as the last.
    static int error(int empties, int shallow, int deep) {
        constexpr int at_the_end = 530;
        constexpr int per_empty = 7;
        constexpr int least = 190;
        constexpr double base_variance = 0.2;
        constexpr double variance_per_doubling = 0.42;
        constexpr double depth_of_evaluation = 0.43;
        const double doublings = std::log2((deep + depth_of_evaluation) / (shallow + depth_of_evaluation));
        return std::max(at_the_end - per_empty * empties, least) *
               std::sqrt(base_variance + variance_per_doubling * doublings);
    }

    const Network* network;
};

template <class Cpu>
std::unique_ptr<Searcher> searcher_on(const Network& network, Tables& tables, Effort& effort) {
    return std::make_unique<SearcherFor<Cpu, PatternJudge<Cpu>>>(PatternJudge<Cpu>{&network}, tables, effort);
}

}  // namespace

std::unique_ptr<Searcher> pattern_searcher(const Network& network, search::Simd simd, Tables& tables,
                                           Effort& effort) {
    return (simd >= search::Simd::avx2 ? searcher_on<Avx2> : searcher_on<Portable>)(network, tables, effort);
}

}  // namespace qiguan::othello
