#include "games/junqi/two/engine/dark_tree.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <functional>
#include <utility>

#include "games/junqi/two/engine/draws.h"

namespace qiguan::junqi {
namespace {

// For each ply, so that a win is not postponed.
constexpr float discount = 0.999F;
// How many of the moves that look best are searched further.
constexpr std::size_t own_candidates = 4;
constexpr std::size_t enemy_candidates = 3;
// A battle's outcome is searched two plies less deep below the first chance, and not at all below the second.
constexpr float unlikely = 0.15F;
constexpr float negligible = 0.03F;
// An attack that would help us is counted at this share of its chance: the enemy may know better.
constexpr float trust_in_blunders = 0.5F;
// Players pass up many attacks that they could make later. So an attack is as likely as in this many turns.
constexpr int turns_to_attack = 3;
// When making the last quiet ply loses, so that one side will have to attack.
constexpr float stalling_value = 0.5F;
// Sorting the samples costs about as much as this many evaluations.
constexpr int nodes_per_outcome = 5;

bool is_mostly_mobile(const Belief& belief) {
    return belief[mine] + belief[flag] < 0.5F;
}

Bitboard flag_neighbours(const DarkBoard& board) {
    for (const Square square : Squares{board.position.pieces(board.viewer) & headquarters})
        if (board.position.kind_at(square) == flag) return adjacency[square].neighbours;
    return 0;
}

}  // namespace

DarkTree::DarkTree(const Network& network, const SampledArmies& armies, float contempt,
                   search::Limiter& limiter, std::uint64_t earlier_nodes)
    : network_(network),
      armies_(armies),
      draw_value_(value_of_lead(-contempt)),
      limiter_(limiter),
      nodes_(earlier_nodes) {}

float DarkTree::score_root(const DarkNode& root, Move move, int depth, float to_beat) {
    limits_enabled_ = depth > 1;
    return own_move(root, move, depth - 1, {.alpha = to_beat});
}

float DarkTree::score(const DarkNode& node, int depth, Window window) {
    aborted_ = limiter_.spent(++nodes_, 128) && limits_enabled_;
    const Position& position = node.position();
    const Army viewer = node.board().viewer;
    if (position.movers(viewer) == 0) return -1;
    if (position.quiet_plies() >= position.rules().quiet_limit)
        return position.rules().stalling_loses ? (position.turn() == viewer ? 1 : -1) : draw_value_;
    if (position.turn() != viewer && (flag_neighbours(node.board()) & position.movers(enemy_of(viewer))) != 0)
        return -discount;
    if (aborted_ || depth <= 0) return static_value(node);
    return discount *
           (position.turn() == viewer ? own_turn(node, depth, window) : enemy_turn(node, depth, window));
}

float DarkTree::static_value(const DarkNode& node) const {
    return discount * std::lerp(value_of_lead(node.lead()), value_at_quiet_limit(node.board()),
                                fading_of(node.position()));
}

float DarkTree::value_at_quiet_limit(const DarkBoard& board) const {
    const Position& position = board.position;
    if (!position.rules().stalling_loses) return draw_value_;
    const bool mover_is_last = (position.rules().quiet_limit - position.quiet_plies()) % 2 == 1;
    return mover_is_last == (position.turn() == board.viewer) ? -stalling_value : stalling_value;
}

float DarkTree::own_turn(const DarkNode& node, int depth, Window window) {
    const Position& position = node.position();
    ScoredMoves moves;
    float best = -1;
    for (const Square from : Squares{position.movers(position.turn())})
        for (const Square to : Squares{position.targets(from)}) {
            moves.push_back({{from, to}, own_move(node, {from, to}, 0, {})});
            if (depth == 1) best = std::max(best, moves.back().value);
            if (best >= window.beta) return best;
        }
    if (depth == 1) return best;
    const std::size_t count = std::min(moves.size(), own_candidates);
    std::ranges::partial_sort(moves, moves.begin() + count, std::greater{}, &ScoredMove::value);
    for (std::size_t index = 0; index < count && best < window.beta; ++index)
        best = std::max(
            best, own_move(node, moves[index].move, depth - 1, {std::max(window.alpha, best), window.beta}));
    return best;
}

// `depth` is what is left after the move.
float DarkTree::own_move(const DarkNode& node, Move move, int depth, Window window) {
    if (has(node.position().face_up(), move.to)) return battle(node, move, node.knowledge().samples, depth);
    if (has(headquarters, move.to)) return outcome(node, move, Battle::none, node.knowledge().samples, depth);
    return score(node.after(move), depth, window);
}

// The enemy makes the best of a few likely quiet moves, unless it makes one of its attacks.
float DarkTree::enemy_turn(const DarkNode& node, int depth, Window window) {
    const Position& position = node.position();
    const auto total = static_cast<float>(node.knowledge().samples.count());
    Raids raids;
    for (const Square from : Squares{position.movers(position.turn())})
        for (const Square to : Squares{position.targets(from) & position.face_up()})
            if (const SampleSet samples = attackers(node, {from, to}); const int count = samples.count())
                raids.push_back(
                    {{from, to}, static_cast<float>(count) / total, battle(node, {from, to}, samples, 0)});

    const ScoredMoves moves = likely_enemy_moves(node);
    float quiet_value = moves.empty() ? static_value(node) : 1;
    for (const ScoredMove& likely : moves) {
        quiet_value = std::min(quiet_value, score(node.after(likely.move), depth - 1, {.beta = quiet_value}));
        if (const float value = value_with_raids(quiet_value, raids); value <= window.alpha) return value;
    }
    for (Raid& raid : raids)
        if (depth > 1 && raid.chance >= negligible)
            raid.value = battle(node, raid.move, attackers(node, raid.move), depth - 1);
    return value_with_raids(quiet_value, raids);
}

DarkTree::ScoredMoves DarkTree::likely_enemy_moves(const DarkNode& node) {
    const Position& position = node.position();
    const Bitboard beside_flag = flag_neighbours(node.board());
    ScoredMoves moves;
    for (const Square from : Squares{position.movers(position.turn())}) {
        const Belief& belief = node.belief_at(from);
        if (!is_mostly_mobile(belief)) continue;
        const Bitboard reach =
            belief[engineer] > 0.5F ? position.targets(from) : straight_reach(from, position.occupied());
        for (const Square to : Squares{reach & ~position.face_up() & ~headquarters})
            moves.push_back(
                {{from, to}, has(beside_flag, to) ? -INFINITY : node.after({from, to}).apparent_lead()});
    }
    nodes_ += moves.size();
    const std::size_t count = std::min(moves.size(), enemy_candidates);
    std::ranges::partial_sort(moves, moves.begin() + count, {}, &ScoredMove::value);
    while (moves.size() > count) moves.pop_back();
    return moves;
}

// The samples in which the enemy makes this attack.
SampleSet DarkTree::attackers(const DarkNode& node, Move move) const {
    const DarkBoard& board = node.board();
    const auto& chances =
        network_.habits.attack_chances[situation_of(board.exposure, move, board.position.kind_at(move.to))];
    const bool is_straight = has(straight_reach(move.from, board.position.occupied()), move.to);
    SampleSet samples;
    for (const Kind kind : all_kinds) {
        if (!is_mobile(kind) || node.belief_at(move.from)[kind] == 0 || (!is_straight && kind != engineer))
            continue;
        const float each_turn = chances[node.knowledge().material.role({board.position.turn(), kind})];
        const auto chance = static_cast<float>(1 - std::pow(1 - each_turn, turns_to_attack));
        samples = samples | (armies_.where(board.piece_at[move.from], kind) & SampleSet::share(chance));
    }
    return samples & node.knowledge().samples;
}

// The enemy considers its attacks in turn, the most harmful first.
float DarkTree::value_with_raids(float quiet_value, Raids& raids) {
    std::ranges::sort(raids, std::greater{}, &Raid::value);
    float value = quiet_value;
    for (const Raid& raid : raids)
        value =
            std::lerp(value, raid.value, raid.chance * (raid.value > quiet_value ? trust_in_blunders : 1));
    return value;
}

// The mean value of an attack over some samples. A marshal's death is an outcome of its own for each
// headquarters, since it shows the flag.
float DarkTree::battle(const DarkNode& node, Move move, const SampleSet& samples, int depth) {
    const DarkBoard& board = node.board();
    const Position& position = board.position;
    const bool we_attack = position.turn() == board.viewer;
    const Kind ours = position.kind_at(we_attack ? move.from : move.to);
    const int piece = board.piece_at[we_attack ? move.to : move.from];
    if (ours == flag) return -1;

    const auto all = static_cast<float>(node.knowledge().samples.count());
    auto total = static_cast<float>((samples & armies_.where(piece, flag)).count());
    const auto add = [&](Battle result, const SampleSet& some) {
        const auto count = static_cast<float>(some.count());
        if (count == 0) return;
        const int further = count < negligible * all              ? 0
                            : count < unlikely * all && depth > 2 ? depth - 2
                                                                  : depth;
        total += count * outcome(node, move, result, some, further);
    };
    std::array<SampleSet, 4> by_result{};
    for (const Kind kind : all_kinds) {
        if (kind == flag || node.knowledge().beliefs[piece][kind] == 0) continue;
        const Battle result =
            we_attack ? position.rules().battle(ours, kind) : position.rules().battle(kind, ours);
        const SampleSet some = samples & armies_.where(piece, kind);
        if (kind == marshal && (we_attack ? kills_defender(result) : kills_attacker(result))) {
            for (const Square square : Squares{position.pieces(enemy_of(board.viewer)) & headquarters})
                add(result, some & armies_.where(board.piece_at[square], flag));
        } else {
            by_result[static_cast<int>(result)] = by_result[static_cast<int>(result)] | some;
        }
    }
    for (const Battle result : {Battle::wins, Battle::loses, Battle::both})
        add(result, by_result[static_cast<int>(result)]);
    return total / static_cast<float>(samples.count());
}

// The value of a move that changes the material. The game is over in the samples where the enemy has only
// mines left.
float DarkTree::outcome(const DarkNode& node, Move move, Battle result, const SampleSet& samples, int depth) {
    nodes_ += nodes_per_outcome;
    DarkBoard board = node.board();
    board.play(move, result);
    SampleSet stuck = samples;
    for (const Square square : Squares{board.position.movers(enemy_of(board.viewer))})
        stuck = stuck & armies_.where(board.piece_at[square], mine);
    const float over = static_cast<float>(stuck.count()) / static_cast<float>(samples.count());
    const float final_value = board.position.movers(board.viewer) == 0 ? draw_value_ : 1;
    if (over == 1) return final_value;
    const Knowledge knowledge(board, armies_, samples & ~stuck);
    return std::lerp(score(DarkNode(board, knowledge, network_), depth, {}), final_value, over);
}

}  // namespace qiguan::junqi
