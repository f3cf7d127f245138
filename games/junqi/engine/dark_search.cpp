#include "games/junqi/engine/dark_search.h"

#include <algorithm>
#include <atomic>
#include <thread>
#include <utility>

#include "games/junqi/engine/army_sampler.h"
#include "games/junqi/engine/dark_evaluation.h"
#include "search/helper_threads.h"

namespace qiguan::junqi {
namespace {

// A gain counts a little less for each ply that it lies ahead, so that nothing good is put off.
constexpr float discount = 0.9F;
// Deeper, the enemy seems to have an answer to everything, and the engine wins less often.
constexpr int deepest_dark_iteration = 3;
constexpr int exchange_plies = 3;  // past the depth; after the first, only on the point of the last battle
// The chance that the enemy attacks a piece that has shown its strength, by what would come of it.
constexpr float informed_winner = 0.9F;
constexpr float informed_trader = 0.6F;
constexpr float informed_loser = 0.1F;
constexpr float digging_chance = 0.5F;
constexpr float beyond_any_gain = 1e6F;
constexpr float rounding_error = 0.001F;
constexpr float negligible_chance = 0.005F;
constexpr std::uint64_t fewest_samples = 50;
constexpr std::uint64_t most_samples = 4000;
constexpr std::array outcomes{Battle::wins, Battle::loses, Battle::both};

struct Window {
    float alpha = -beyond_any_gain;
    float beta = beyond_any_gain;

    // For what follows a move that gains this much at once.
    Window after(float gain) const { return {(alpha - gain) / discount, (beta - gain) / discount}; }
};

struct DarkNode {
    Position position;
    Bits veterans = 0;
    Square last_battle = no_square;
    int depth = 0;
};

// The samples in which a battle is fought and has one outcome.
struct Branch {
    Odds odds{};  // of the enemy piece, in those samples
    float chance = 0;
};

// Scores are what the side at the root will gain from a node on.
class DarkTree {
public:
    DarkTree(const State& state, const DarkEvaluation& evaluation, const BoardOdds& odds,
             search::Limiter& limiter, std::uint64_t earlier_nodes)
        : state_(state),
          evaluation_(evaluation),
          limiter_(limiter),
          odds_(odds),
          own_(state.position().turn()),
          nodes_(earlier_nodes) {}

    std::uint64_t nodes() const { return nodes_; }
    bool aborted() const { return aborted_; }

    // The lead after a move. One that cannot beat `to_beat` may be given any lead below that.
    float score_root(Move move, int depth, float to_beat) {
        heeds_limits_ = depth > 1;
        const DarkNode root{state_.position(), state_.veterans(), no_square, depth};
        if (has(root.position.face_up(), move.to))
            return evaluation_.lead() + evaluation_.urge() + own_attack(root, move);
        const float lead = evaluation_.lead() - cost_of_stalling();
        const float result = lead + quiet_move(root, move, {.alpha = to_beat - lead});
        return result > to_beat + rounding_error ? result : std::min(result, to_beat - rounding_error);
    }

private:
    float cost_of_stalling() const {
        const Rules& rules = state_.rules();
        const int plies_left = rules.quiet_limit - state_.position().quiet_plies();
        if (rules.stalling_loses) return plies_left == 1 ? game_worth : 0;
        // The enemy may well make the last ply, so the one before it is our last chance.
        return plies_left <= 2 ? std::max(evaluation_.lead() + contempt, 0.0F) : 0;
    }

    float score(const DarkNode& node, Window window) {
        aborted_ = limiter_.spent(++nodes_, 256) && heeds_limits_;
        if (node.position.movers(own_) == 0) return -game_worth;
        if (aborted_ || node.depth <= -exchange_plies) return 0;
        return node.position.turn() == own_ ? own_turn(node, window) : enemy_turn(node, window);
    }

    Bits prey_in(const DarkNode& node) const {
        const Bits prey = node.position.pieces(enemy_of(node.position.turn()));
        return node.depth >= 0 ? prey : prey & bit(node.last_battle);
    }

    float own_turn(const DarkNode& node, Window window) {
        const Position& position = node.position;
        float best = node.depth > 0 ? -game_worth : 0;
        for (const Bits wanted : {prey_in(node), node.depth > 0 ? ~position.face_up() : 0})
            for (const Square from : Squares{wanted != 0 ? position.movers(own_) : 0})
                for (const Square to : Squares{position.targets(from) & wanted}) {
                    if (best >= window.beta) return best;
                    const Window rest{std::max(window.alpha, best), window.beta};
                    best = std::max(best, has(position.face_up(), to) ? own_attack(node, {from, to})
                                                                      : quiet_move(node, {from, to}, rest));
                }
        return best;
    }

    // The enemy places its pieces as well as it can. Each attack that would hurt then comes with some chance.
    float enemy_turn(const DarkNode& node, Window window) {
        const Position& position = node.position;
        const Bits movers = position.movers(position.turn());
        float worst = node.depth > 0 ? quiet_move(node, no_move, {window.alpha, beyond_any_gain}) : 0;
        for (const Square from : Squares{node.depth > 0 ? movers : 0}) {
            if (odds_[from][mine] > 0.5F) continue;
            const Bits reach =
                odds_[from][engineer] > 0.5F ? all_squares : straight_reach(from, position.occupied());
            for (const Square to :
                 Squares{position.targets(from) & reach & ~position.face_up() & ~headquarters}) {
                if (worst <= window.alpha) return worst;
                worst = std::min(worst, quiet_move(node, {from, to}, {window.alpha, worst}));
            }
        }
        const Bits prey = prey_in(node) & ~camps;
        for (const Square from : Squares{prey != 0 ? movers : 0}) {
            const Bits straight = straight_reach(from, position.occupied());
            const Bits reach = odds_[from][engineer] > 0.5F ? position.targets(from) : straight;
            for (const Square to : Squares{reach & prey}) {
                if (worst <= window.alpha) return worst;
                const auto [chance, total] = battle(node, {from, to}, readiness(node, to, has(straight, to)));
                worst += std::min(total - chance * worst, 0.0F);
            }
        }
        return worst;
    }

    // The chance that an enemy piece of each kind attacks our piece when it can.
    Odds readiness(const DarkNode& node, Square target, bool is_straight) const {
        const Kind ours = node.position.kind_at(target);
        Odds chances{};
        for (const Kind kind : all_kinds) {
            if (!is_mobile(kind) || (!is_straight && kind != engineer)) continue;
            const Battle result = state_.rules().battle(kind, ours);
            if (ours == flag)
                chances[kind] = 1;
            else if (has(node.veterans, target))
                chances[kind] = result == Battle::wins   ? informed_winner
                                : result == Battle::both ? informed_trader
                                                         : informed_loser;
            else if (ours == mine && kind == engineer)
                chances[kind] = digging_chance;
            else
                chances[kind] = boldness_of(kind);
        }
        return chances;
    }

    // With `no_move` the enemy waits.
    float quiet_move(const DarkNode& node, Move move, Window window) {
        DarkNode next{node.position, node.veterans, no_square, node.depth - 1};
        if (move == no_move) {
            next.position.pass();
            return discount * score(next, window.after(0));
        }
        const auto [from, to] = move;
        next.position.play(move, Battle::none);
        next.veterans = has(node.veterans, from) ? node.veterans | bit(to) : node.veterans & ~bit(to);
        const Kind kind = node.position.kind_at(from);
        const float gain =
            node.position.turn() == own_
                ? evaluation_.own_worth(kind, to) - evaluation_.own_worth(kind, from)
                : evaluation_.enemy_worth(odds_[from], from) - evaluation_.enemy_worth(odds_[from], to);
        // Past the depth the enemy can only take something away.
        if (next.depth <= 0 && next.position.turn() != own_ && gain <= window.alpha) return gain;
        const Odds covered = std::exchange(odds_[to], odds_[from]);
        const float later = score(next, window.after(gain));
        odds_[to] = covered;
        return gain + discount * later;
    }

    float own_attack(const DarkNode& node, Move move) {
        Odds always{};
        always.fill(1);
        const auto [chance, total] = battle(node, move, always);
        return total / chance;
    }

    // The chance that the battle is fought, and the sum of chance times score over its outcomes.
    std::pair<float, float> battle(const DarkNode& node, Move move, const Odds& readiness) {
        const bool we_attack = node.position.turn() == own_;
        const Kind ours = node.position.kind_at(we_attack ? move.from : move.to);
        const Odds before = odds_[we_attack ? move.to : move.from];
        std::array<Branch, outcomes.size() + 1> branches{};
        for (const Kind kind : all_kinds) {
            if (kind == flag) continue;
            const Battle result =
                we_attack ? state_.rules().battle(ours, kind) : state_.rules().battle(kind, ours);
            Branch& branch = branches[static_cast<int>(result)];
            branch.chance += branch.odds[kind] = before[kind] * readiness[kind];
        }
        float chance = we_attack ? before[flag] : 0;
        float total = chance * game_worth;
        for (const Battle result : outcomes) {
            Branch& branch = branches[static_cast<int>(result)];
            if (branch.chance < negligible_chance) continue;
            for (float& share : branch.odds) share /= branch.chance;
            chance += branch.chance;
            total += branch.chance *
                     (ours == flag ? -game_worth : outcome(node, move, result, branch.odds, before));
        }
        return {chance, total};
    }

    float outcome(const DarkNode& node, Move move, Battle result, const Odds& odds, const Odds& before) {
        const bool we_attack = node.position.turn() == own_;
        const Square our_square = we_attack ? move.from : move.to;
        const Kind ours = node.position.kind_at(our_square);
        float gain = evaluation_.enemy_worth(odds, we_attack ? move.to : move.from) -
                     evaluation_.own_worth(ours, our_square) - evaluation_.leverage(before);
        if (result != Battle::both)
            gain += (result == Battle::wins) == we_attack
                        ? evaluation_.own_worth(ours, move.to)
                        : evaluation_.leverage(odds) - evaluation_.enemy_worth(odds, move.to);

        DarkNode next{node.position, node.veterans | bit(move.to), move.to, node.depth - 1};
        next.position.play(move, result);
        const Odds covered = std::exchange(odds_[move.to], odds);
        const float later = score(next, {});
        odds_[move.to] = covered;
        return gain + discount * later;
    }

    const State& state_;
    const DarkEvaluation& evaluation_;
    search::Limiter& limiter_;
    BoardOdds odds_;  // valid where an enemy piece stands in the line being searched
    Army own_;
    std::uint64_t nodes_;
    bool heeds_limits_ = false;
    bool aborted_ = false;
};

// Scores every move at the ranking's depth, on all threads. False if the budget ran out first.
bool score_moves(const Task& task, const DarkEvaluation& evaluation, const BoardOdds& odds,
                 Ranking& ranking) {
    std::vector<Candidate>& candidates = ranking.candidates;
    std::atomic<std::size_t> taken = 0;
    std::atomic<std::size_t> scored = 0;
    std::atomic<std::uint64_t> nodes = ranking.nodes;
    const auto work = [&](search::Limiter& limiter) {
        DarkTree tree(task.state, evaluation, odds, limiter, ranking.nodes);
        float best = -beyond_any_gain;
        for (std::size_t index = taken++; index < candidates.size(); index = taken++) {
            Candidate& candidate = candidates[index];
            const bool needs_score = task.lines > 1 || candidate.move == task.also_score;
            candidate.lead =
                tree.score_root(candidate.move, ranking.depth, needs_score ? -beyond_any_gain : best);
            if (tree.aborted()) break;
            best = std::max(best, candidate.lead);
            ++scored;
        }
        nodes += tree.nodes() - ranking.nodes;
    };
    {
        const search::HelperThreads helpers(task.threads, [&](std::stop_token stop, int /*number*/) {
            search::Limiter limiter({}, std::move(stop), std::nullopt, 1);
            work(limiter);
        });
        work(task.limiter);
        while (scored < candidates.size() && !task.limiter.spent(nodes, 1)) std::this_thread::yield();
    }
    ranking.nodes = nodes;
    return scored == candidates.size();
}

}  // namespace

Ranking search_dark(const Task& task) {
    const State& state = task.state;
    const auto samples =
        static_cast<int>(std::clamp(task.nodes.value_or(UINT64_MAX), fewest_samples, most_samples));
    const BoardOdds odds = sampled_odds(state.position(), *state.dossier(), samples, task.seed);
    const DarkEvaluation evaluation(state, odds);

    Ranking ranking = task.unranked();
    do {
        Ranking deeper = ranking;
        ++deeper.depth;
        const bool complete = score_moves(task, evaluation, odds, deeper);
        ranking.nodes = deeper.nodes;
        if (!complete) break;
        deeper.sort();
        ranking.deepen(std::move(deeper));
        task.report(ranking);
    } while (ranking.depth < deepest_dark_iteration && task.may_deepen(ranking));
    return ranking;
}

}  // namespace qiguan::junqi
