#include "games/junqi/two/engine/dark_search.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <thread>
#include <utility>
#include <vector>

#include "games/junqi/two/engine/army_sampler.h"
#include "games/junqi/two/engine/dark_evaluation.h"
#include "search/helper_threads.h"

namespace qiguan::junqi {
namespace {

// Gains are discounted per ply, so that a good move is not postponed.
constexpr float discount = 0.9F;
// A deeper search makes the engine too pessimistic, and it wins less often.
constexpr int deepest_dark_iteration = 3;
constexpr int quiescence_plies = 3;  // of quiescence search; after the first, only recaptures
// The chance that the enemy attacks a piece that has survived a battle, if its attacker would win, trade or
// lose; and that its engineer attacks a mine.
constexpr float attack_to_win = 0.9F;
constexpr float attack_to_trade = 0.6F;
constexpr float attack_to_lose = 0.1F;
constexpr float digging_chance = 0.5F;
constexpr float infinite_gain = 1e6F;
constexpr float rounding_error = 0.001F;
constexpr float negligible_chance = 0.005F;
constexpr std::uint64_t fewest_samples = 50;
constexpr std::uint64_t most_samples = 4000;
constexpr std::array outcomes{Battle::wins, Battle::loses, Battle::both};

struct Window {
    float alpha = -infinite_gain;
    float beta = infinite_gain;

    // The window for the subtree after a move with this immediate gain.
    Window after(float gain) const { return {(alpha - gain) / discount, (beta - gain) / discount}; }
};

struct DarkNode {
    Position position;
    Bitboard battle_survivors = 0;
    Square last_battle = no_square;
    int depth = 0;
};

// The samples in which a battle is fought and has one outcome.
struct Branch {
    Belief belief{};  // of the enemy piece, in those samples
    float chance = 0;
};

// A score is the expected future gain from a node, for the side to move at the root.
class DarkTree {
public:
    DarkTree(const State& state, const DarkEvaluation& evaluation, const Beliefs& belief,
             search::Limiter& limiter, std::uint64_t earlier_nodes)
        : state_(state),
          evaluation_(evaluation),
          limiter_(limiter),
          beliefs_(belief),
          own_(state.position().turn()),
          nodes_(earlier_nodes) {}

    std::uint64_t nodes() const { return nodes_; }
    bool aborted() const { return aborted_; }

    // The lead after a move. For a move that cannot beat `to_beat`, it is only some value below that.
    float score_root(Move move, int depth, float to_beat) {
        limits_enabled_ = depth > 1;
        const DarkNode root{state_.position(), state_.battle_survivors(), no_square, depth};
        if (has(root.position.face_up(), move.to))
            return evaluation_.lead() + evaluation_.battle_bonus() + own_attack(root, move);
        const float lead = evaluation_.lead() - cost_of_stalling();
        const float result = lead + quiet_move(root, move, {.alpha = to_beat - lead});
        return result > to_beat + rounding_error ? result : std::min(result, to_beat - rounding_error);
    }

private:
    float cost_of_stalling() const {
        const Rules& rules = state_.rules();
        const int plies_left = rules.quiet_limit - state_.position().quiet_plies();
        if (rules.stalling_loses) return plies_left == 1 ? win_value : 0;
        // The enemy may well make the last ply, so the one before it is our last chance.
        return plies_left <= 2 ? evaluation_.cost_of_draw() : 0;
    }

    float score(const DarkNode& node, Window window) {
        aborted_ = limiter_.spent(++nodes_, 256) && limits_enabled_;
        if (node.position.movers(own_) == 0) return -win_value;
        if (aborted_ || node.depth <= -quiescence_plies) return 0;
        return node.position.turn() == own_ ? own_turn(node, window) : enemy_turn(node, window);
    }

    Bitboard victims_in(const DarkNode& node) const {
        const Bitboard victims = node.position.pieces(enemy_of(node.position.turn()));
        return node.depth >= 0 ? victims : victims & bit(node.last_battle);
    }

    float own_turn(const DarkNode& node, Window window) {
        const Position& position = node.position;
        float best = node.depth > 0 ? -win_value : 0;
        for (const Bitboard wanted : {victims_in(node), node.depth > 0 ? ~position.face_up() : 0})
            for (const Square from : Squares{wanted != 0 ? position.movers(own_) : 0})
                for (const Square to : Squares{position.targets(from) & wanted}) {
                    if (best >= window.beta) return best;
                    const Window rest{std::max(window.alpha, best), window.beta};
                    best = std::max(best, has(position.face_up(), to) ? own_attack(node, {from, to})
                                                                      : quiet_move(node, {from, to}, rest));
                }
        return best;
    }

    // The enemy plays its best quiet move. Then each attack that would hurt us is weighted by its
    // probability.
    float enemy_turn(const DarkNode& node, Window window) {
        const Position& position = node.position;
        const Bitboard movers = position.movers(position.turn());
        float worst = node.depth > 0 ? quiet_move(node, no_move, {window.alpha, infinite_gain}) : 0;
        for (const Square from : Squares{node.depth > 0 ? movers : 0}) {
            if (beliefs_[from][mine] > 0.5F) continue;
            const Bitboard reach =
                beliefs_[from][engineer] > 0.5F ? all_squares : straight_reach(from, position.occupied());
            for (const Square to :
                 Squares{position.targets(from) & reach & ~position.face_up() & ~headquarters}) {
                if (worst <= window.alpha) return worst;
                worst = std::min(worst, quiet_move(node, {from, to}, {window.alpha, worst}));
            }
        }
        const Bitboard victims = victims_in(node) & ~camps;
        for (const Square from : Squares{victims != 0 ? movers : 0}) {
            const Bitboard straight = straight_reach(from, position.occupied());
            const Bitboard reach = beliefs_[from][engineer] > 0.5F ? position.targets(from) : straight;
            for (const Square to : Squares{reach & victims}) {
                if (worst <= window.alpha) return worst;
                const auto [chance, total] =
                    battle(node, {from, to}, attack_chances(node, to, has(straight, to)));
                worst += std::min(total - chance * worst, 0.0F);
            }
        }
        return worst;
    }

    // The chance that an enemy piece of each kind attacks our piece when it can.
    Belief attack_chances(const DarkNode& node, Square target, bool is_straight) const {
        const Kind ours = node.position.kind_at(target);
        Belief chances{};
        for (const Kind kind : all_kinds) {
            if (!is_mobile(kind) || (!is_straight && kind != engineer)) continue;
            const Battle result = state_.rules().battle(kind, ours);
            if (ours == flag)
                chances[kind] = 1;
            else if (has(node.battle_survivors, target))
                chances[kind] = result == Battle::wins   ? attack_to_win
                                : result == Battle::both ? attack_to_trade
                                                         : attack_to_lose;
            else if (ours == mine && kind == engineer)
                chances[kind] = digging_chance;
            else
                chances[kind] = attack_probability(kind);
        }
        return chances;
    }

    // `no_move` is a null move by the enemy.
    float quiet_move(const DarkNode& node, Move move, Window window) {
        DarkNode next{node.position, node.battle_survivors, no_square, node.depth - 1};
        if (move == no_move) {
            next.position.pass();
            return discount * score(next, window.after(0));
        }
        const auto [from, to] = move;
        next.position.play(move, Battle::none);
        next.battle_survivors = has(node.battle_survivors, from) ? node.battle_survivors | bit(to)
                                                                 : node.battle_survivors & ~bit(to);
        const Kind kind = node.position.kind_at(from);
        const float gain =
            node.position.turn() == own_
                ? evaluation_.own_worth(kind, to) - evaluation_.own_worth(kind, from)
                : evaluation_.enemy_worth(beliefs_[from], from) - evaluation_.enemy_worth(beliefs_[from], to);
        // In quiescence the enemy's reply can only lower our score.
        if (next.depth <= 0 && next.position.turn() != own_ && gain <= window.alpha) return gain;
        const Belief covered = std::exchange(beliefs_[to], beliefs_[from]);
        const float later = score(next, window.after(gain));
        beliefs_[to] = covered;
        return gain + discount * later;
    }

    float own_attack(const DarkNode& node, Move move) {
        Belief always{};
        always.fill(1);
        const auto [chance, total] = battle(node, move, always);
        return total / chance;
    }

    // The chance that the battle is fought, and the sum of chance times score over its outcomes.
    std::pair<float, float> battle(const DarkNode& node, Move move, const Belief& attack_chances) {
        const bool we_attack = node.position.turn() == own_;
        const Kind ours = node.position.kind_at(we_attack ? move.from : move.to);
        const Belief before = beliefs_[we_attack ? move.to : move.from];
        std::array<Branch, outcomes.size() + 1> branches{};
        for (const Kind kind : all_kinds) {
            if (kind == flag) continue;
            const Battle result =
                we_attack ? state_.rules().battle(ours, kind) : state_.rules().battle(kind, ours);
            Branch& branch = branches[static_cast<int>(result)];
            branch.chance += branch.belief[kind] = before[kind] * attack_chances[kind];
        }
        float chance = we_attack ? before[flag] : 0;
        float total = chance * win_value;
        for (const Battle result : outcomes) {
            Branch& branch = branches[static_cast<int>(result)];
            if (branch.chance < negligible_chance) continue;
            for (float& share : branch.belief) share /= branch.chance;
            chance += branch.chance;
            total += branch.chance *
                     (ours == flag ? -win_value : outcome(node, move, result, branch.belief, before));
        }
        return {chance, total};
    }

    float outcome(const DarkNode& node, Move move, Battle result, const Belief& belief,
                  const Belief& before) {
        const bool we_attack = node.position.turn() == own_;
        const Square our_square = we_attack ? move.from : move.to;
        const Kind ours = node.position.kind_at(our_square);
        float gain = evaluation_.enemy_worth(belief, we_attack ? move.to : move.from) -
                     evaluation_.own_worth(ours, our_square) - evaluation_.information_value(before);
        if (result != Battle::both)
            gain += (result == Battle::wins) == we_attack
                        ? evaluation_.own_worth(ours, move.to)
                        : evaluation_.information_value(belief) - evaluation_.enemy_worth(belief, move.to);

        DarkNode next{node.position, node.battle_survivors | bit(move.to), move.to, node.depth - 1};
        next.position.play(move, result);
        const Belief covered = std::exchange(beliefs_[move.to], belief);
        const float later = score(next, {});
        beliefs_[move.to] = covered;
        return gain + discount * later;
    }

    const State& state_;
    const DarkEvaluation& evaluation_;
    search::Limiter& limiter_;
    Beliefs beliefs_;  // valid where an enemy piece stands in the line being searched
    Army own_;
    std::uint64_t nodes_;
    bool limits_enabled_ = false;
    bool aborted_ = false;
};

// Scores every root move at the list's depth, on all threads. Returns false if a limit was reached first.
bool score_root_moves(const SearchRequest& request, const DarkEvaluation& evaluation, const Beliefs& belief,
                      RootMoves& root_moves) {
    std::vector<RootMove>& moves = root_moves.moves;
    std::atomic<std::size_t> taken = 0;
    std::atomic<std::size_t> scored = 0;
    std::atomic<std::uint64_t> nodes = root_moves.nodes;
    const auto work = [&](search::Limiter& limiter) {
        DarkTree tree(request.state, evaluation, belief, limiter, root_moves.nodes);
        float best = -infinite_gain;
        for (std::size_t index = taken++; index < moves.size(); index = taken++) {
            RootMove& root_move = moves[index];
            const bool needs_score = request.lines > 1 || root_move.move == request.also_score;
            root_move.lead =
                tree.score_root(root_move.move, root_moves.depth, needs_score ? -infinite_gain : best);
            if (tree.aborted()) break;
            best = std::max(best, root_move.lead);
            ++scored;
        }
        nodes += tree.nodes() - root_moves.nodes;
    };
    {
        const search::HelperThreads helpers(request.threads, [&](std::stop_token stop, int /*number*/) {
            search::Limiter limiter({}, std::move(stop), std::nullopt, 1);
            work(limiter);
        });
        work(request.limiter);
        while (scored < moves.size() && !helpers.lost_one() && !request.limiter.spent(nodes, 1))
            std::this_thread::yield();
    }
    root_moves.nodes = nodes;
    return scored == moves.size();
}

}  // namespace

RootMoves search_dark(const SearchRequest& request) {
    const State& state = request.state;
    const auto samples =
        static_cast<int>(std::clamp(request.nodes.value_or(UINT64_MAX), fewest_samples, most_samples));
    const Beliefs belief = sampled_beliefs(state.position(), *state.deductions(), samples, request.seed);
    const DarkEvaluation evaluation(state, belief, request.contempt);

    RootMoves root_moves = request.shuffled_moves();
    do {
        RootMoves deeper = root_moves;
        ++deeper.depth;
        const bool complete = score_root_moves(request, evaluation, belief, deeper);
        root_moves.nodes = deeper.nodes;
        if (!complete) break;
        deeper.sort();
        root_moves.deepen(std::move(deeper));
        request.report(root_moves);
    } while (root_moves.depth < deepest_dark_iteration && request.may_deepen(root_moves));
    return root_moves;
}

}  // namespace qiguan::junqi
