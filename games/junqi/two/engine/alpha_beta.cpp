#include "games/junqi/two/engine/alpha_beta.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <utility>

#include "games/junqi/two/engine/flips.h"
#include "games/junqi/two/engine/threats.h"

namespace qiguan::junqi {
namespace {

using search::Bound;

// Pruning margins.
constexpr int futility_margin = 12 * score_per_point;  // for each ply of depth
constexpr int capture_margin = 40 * score_per_point;
constexpr int futility_depth = 3;
// With fewer mobile pieces zugzwang is likely, so no null move is tried.
constexpr int min_movers_for_null_move = 3;
constexpr int unreduced_moves = 3;
// The flips that a node below the root tries, the outcomes of each, and how much less deep than a move.
constexpr int inner_flips = 2;
constexpr int inner_flip_outcomes = 6;
constexpr int flip_reduction = 6;
constexpr std::size_t cached_scores = 1 << 13;

constexpr int tt_move_score = 1 << 30;
constexpr int capture_score = 1 << 29;
constexpr int killer_score = 1 << 28;
constexpr int threat_bonus = 1500;  // against the history
constexpr int max_history = 1 << 13;
constexpr int history_step = 128;  // for each ply of depth

// The transposition table stores mate distances from the node, and the search counts them from the root.
int shift_mate(int score, int plies) {
    return score >= min_mate_score ? score + plies : score <= -min_mate_score ? score - plies : score;
}

bool has_mover(const Position& position, Army army) {
    if (position.movers(army) != 0) return true;
    return std::ranges::any_of(all_kinds, [&](Kind kind) {
        return is_mobile(kind) && position.hidden({army, kind}) > 0;
    });
}

float value_of_score(int score) {
    return value_of_lead(to_points(score));
}

int late_move_reduction(int depth, int count) {
    return static_cast<int>(0.7F +
                            std::log(static_cast<float>(depth)) * std::log(static_cast<float>(count)) / 2);
}

// Moves the best of the remaining moves to `index`. Most nodes need only the first few.
template <class Moves>
Move pick_next(Moves& moves, std::size_t index) {
    const auto best =
        std::max_element(moves.begin() + index, moves.end(),
                         [](const auto& one, const auto& two) { return one.order_score < two.order_score; });
    std::swap(moves[index], *best);
    return moves[index].move;
}

}  // namespace

AlphaBeta::AlphaBeta(const State& state, const Evaluation& evaluation, TranspositionTable& table,
                     search::Limiter& limiter)
    : evaluation_(evaluation),
      table_(table),
      limiter_(limiter),
      keys_(state.history()),
      root_index_(static_cast<int>(keys_.size()) - 1),
      cache_(cached_scores) {
    keys_.resize(keys_.size() + max_ply);
}

int AlphaBeta::evaluate(const Node& node) {
    CachedScore& cached = cache_[node.key() % cached_scores];
    if (const auto check = static_cast<std::uint32_t>(node.key() >> 32); cached.check != check)
        cached = {check, evaluation_.plain_score(node)};
    return evaluation_.faded(cached.score, node.position);
}

std::optional<int> AlphaBeta::terminal_score(const Node& node, int ply) const {
    const Position& position = node.position;
    const Army turn = position.turn();
    if (node.flag_lost) return ply - mate_score;
    const bool we_move = has_mover(position, turn);
    const bool they_move = has_mover(position, enemy_of(turn));
    if (!we_move) return they_move ? ply - mate_score : evaluation_.draw_score(turn);
    if (!they_move) return mate_score - ply;
    if (position.quiet_plies() >= position.rules().quiet_limit)
        return position.rules().stalling_loses ? mate_score - ply : evaluation_.draw_score(turn);
    if (ply >= max_ply) return evaluation_.plain_score(node);
    return std::nullopt;
}

// Within the search one repetition counts as a draw, since whoever wanted it can repeat it. A position of the
// game must have stood twice, or the side that is behind would hope for a draw that the other need not allow.
bool AlphaBeta::repeats(const Position& position, int ply) {
    const int index = root_index_ + ply;
    keys_[index] = position.key();
    int earlier = 0;
    for (int back = 4; back <= std::min(position.quiet_plies(), index); back += 2)
        if (keys_[index - back] == position.key() && (back < ply || ++earlier == 2)) return true;
    return false;
}

int AlphaBeta::search(const Node& node, int depth, int alpha, int beta, int ply) {
    const Position& position = node.position;
    if (ply < max_ply && repeats(position, ply)) return evaluation_.draw_score(position.turn());
    if (depth <= 0) return quiesce(node, alpha, beta, ply);
    if (const auto score = terminal_score(node, ply)) return *score;
    aborted_ = limiter_.spent(++nodes_, 64) && limits_enabled_;
    if (aborted_) return 0;

    const auto entry = table_.find(node.key());
    // An earlier search knew fewer of the game's quiet plies, which lead to repetitions and to the limit.
    if (entry && entry->depth >= depth && (entry->age == table_.age() || position.quiet_plies() < ply)) {
        const int score = shift_mate(entry->score, -ply);
        if (entry->bound == Bound::exact || (entry->bound == Bound::lower ? score >= beta : score <= alpha))
            return score;
    }

    const Move tt_move = entry ? entry->move : no_move;
    if (evaluation_.flag_attackers(position) != 0) return defend_flag(node, depth, alpha, beta, ply);
    const int static_eval = evaluate(node);
    const bool is_null_window = beta - alpha == 1 && std::abs(beta) < min_mate_score;
    if (is_null_window && depth <= futility_depth && static_eval - depth * futility_margin >= beta)
        return static_eval;

    const bool may_flip = position.face_down() != 0;
    const bool expects_cut_off = is_null_window && static_eval >= beta;
    int null_score = -infinite_score;
    if (may_flip && after_null_move_[ply]) {
        null_score = static_eval;
    } else if (may_flip || (expects_cut_off && !after_null_move_[ply] &&
                            std::popcount(position.movers(position.turn())) >= min_movers_for_null_move)) {
        const int margin = may_flip ? flip_margin(node, depth - 1 - flip_reduction, ply) : 0;
        after_null_move_[ply + 1] = true;
        const int reduction = expects_cut_off ? 3 + depth / 4 : 2;
        const int score =
            margin - search(node.after_pass(), depth - reduction, margin - beta, margin - alpha, ply + 1);
        after_null_move_[ply + 1] = false;
        if (may_flip || score >= beta) null_score = std::clamp(score, 1 - min_mate_score, min_mate_score - 1);
    }
    if (null_score >= beta || aborted_) return null_score;
    return std::max(null_score,
                    search_moves(node, tt_move, static_eval, depth, std::max(alpha, null_score), beta, ply));
}

int AlphaBeta::score_pass(const Node& node, int depth, int ply) {
    return to_score(lead_of_value(
        value_of_score(-search(node.after_pass(), depth, -infinite_score, infinite_score, ply + 1))));
}

int AlphaBeta::score_flip(const Node& node, Square square, int outcomes, int depth, int ply) {
    float value = 0;
    for (const auto [unit, chance] : flip_outcomes(node.position, outcomes))
        value -= chance * value_of_score(search(node.after_flip(square, unit), depth, -infinite_score,
                                                infinite_score, ply + 1));
    return to_score(lead_of_value(value));
}

// What the best flip gains over a pass. One that is not tried is taken to gain nothing.
int AlphaBeta::flip_margin(const Node& node, int depth, int ply) {
    if (depth < 0) return 0;
    const int pass = score_pass(node, depth, ply);
    int best = -infinite_score;
    Bitboard untried = node.position.face_down();
    for (int count = 0; count < inner_flips && untried != 0; ++count) {
        const Square square = most_promising_flip(node.position, untried);
        untried ^= bit(square);
        best = std::max(best, score_flip(node, square, inner_flip_outcomes, depth, ply) - pass);
    }
    return untried != 0 ? std::max(best, 0) : best;
}

int AlphaBeta::search_moves(const Node& node, Move tt_move, int static_eval, int depth, int alpha, int beta,
                            int ply) {
    const Position& position = node.position;
    ScoredMoves moves;
    score_moves(position, tt_move, ply, moves);
    const int first_alpha = alpha;
    int best = position.face_down() != 0 ? alpha : ply - mate_score;
    Move best_move = tt_move;
    for (std::size_t index = 0; index < moves.size() && best < beta; ++index) {
        const Move move = pick_next(moves, index);
        const bool is_quiet = moves[index].order_score < killer_score;
        const int count = static_cast<int>(index);
        if (is_quiet && best > -min_mate_score && depth <= futility_depth) {
            if (const int futility_value = static_eval + depth * futility_margin; futility_value <= alpha) {
                best = std::max(best, futility_value);
                break;
            }
            if (count > 4 + 2 * depth * depth) break;
        }
        const Node next = node.after(move);
        const int reduction =
            is_quiet && depth > 2 && count >= unreduced_moves ? late_move_reduction(depth, count) : 0;
        int score =
            index == 0 ? alpha + 1 : -search(next, depth - 1 - reduction, -alpha - 1, -alpha, ply + 1);
        if (score > alpha && (index == 0 || reduction > 0 || score < beta))
            score = -search(next, depth - 1, -beta, -alpha, ply + 1);
        if (aborted_) return 0;
        best = std::max(best, score);
        if (score <= alpha) continue;
        alpha = score;
        best_move = move;
        if (score < beta || position.battle(move) != Battle::none) continue;
        killers_[ply] = move;
        update_history(position, move, depth);
        for (std::size_t failed = 0; failed < index; ++failed)
            update_history(position, moves[failed].move, -depth);
    }
    const Bound bound = best >= beta ? Bound::lower : best > first_alpha ? Bound::exact : Bound::upper;
    table_.store(node.key(), {best_move, static_cast<std::int16_t>(shift_mate(best, ply)),
                              static_cast<std::int16_t>(depth), bound, table_.age()});
    return best;
}

// Like check evasion: only a capture can save the flag, so there are few moves, and they cost no depth.
int AlphaBeta::defend_flag(const Node& node, int depth, int alpha, int beta, int ply) {
    const Position& position = node.position;
    const Bitboard flag_attackers = evaluation_.flag_attackers(position);
    int best = ply + 2 - mate_score;
    for (const Square from : Squares{position.movers(position.turn())})
        for (const Square to : Squares{position.targets(from) & position.face_up()}) {
            if (position.kind_at(to) == flag) return mate_score - ply - 1;
            if (best >= beta || !has(flag_attackers, to) || !kills_defender(position.battle({from, to})))
                continue;
            best = std::max(best,
                            -search(node.after({from, to}), depth, -beta, -std::max(alpha, best), ply + 1));
        }
    return best;
}

int AlphaBeta::quiesce(const Node& node, int alpha, int beta, int ply) {
    ++nodes_;
    if (const auto score = terminal_score(node, ply)) return *score;
    if (evaluation_.flag_attackers(node.position) != 0) return defend_flag(node, 0, alpha, beta, ply);
    const int static_eval = evaluate(node);
    if (static_eval >= beta) return static_eval;

    const Position& position = node.position;
    const Army enemy = enemy_of(position.turn());
    const Bitboard flag_neighbours = evaluation_.flag_neighbours(enemy) & ~headquarters;
    ScoredMoves attacks;
    for (const Square from : Squares{position.movers(position.turn())})
        for (const Square to : Squares{position.targets(from) & (position.pieces(enemy) | flag_neighbours)}) {
            const Battle battle = position.battle({from, to});
            const int gain = evaluation_.gain(position, {from, to});
            const bool threatens_flag = has(flag_neighbours, to) && !kills_attacker(battle) &&
                                        position.may_take_flag(position.unit_at(from));
            if (threatens_flag ||
                (kills_defender(battle) && gain > 0 && static_eval + gain + capture_margin > alpha))
                attacks.push_back({{from, to}, gain});
        }
    int best = static_eval;
    for (std::size_t index = 0; index < attacks.size() && best < beta; ++index) {
        const Node next = node.after(pick_next(attacks, index));
        best = std::max(best, -quiesce(next, -beta, -std::max(alpha, best), ply + 1));
    }
    return best;
}

void AlphaBeta::score_moves(const Position& position, Move tt_move, int ply, ScoredMoves& moves) const {
    const Threats threats(position);
    const Bitboard flag_neighbours = evaluation_.flag_neighbours(enemy_of(position.turn()));
    for (const Square from : Squares{position.movers(position.turn())}) {
        const auto& history = history_[position.turn()][from];
        for (const Square to : Squares{position.targets(from)}) {
            const Move move{from, to};
            int order_score = evaluation_.gain(position, move);
            if (move == tt_move)
                order_score = tt_move_score;
            else if (const Battle battle = position.battle(move);
                     kills_defender(battle) || (battle == Battle::none && has(flag_neighbours, to)))
                order_score += capture_score;
            else
                order_score = move == killers_[ply]
                                  ? killer_score
                                  : order_score + history[to] + threat_bonus * threats.promise_of(move);
            moves.push_back({move, order_score});
        }
    }
}

// A negative depth is for a move that failed.
void AlphaBeta::update_history(const Position& position, Move move, int depth) {
    const int bonus = history_step * depth;
    std::int16_t& history = history_[position.turn()][move.from][move.to];
    history = static_cast<std::int16_t>(history + bonus - history * std::abs(bonus) / max_history);
}

std::vector<Move> AlphaBeta::principal_variation(Node node, int length) const {
    std::vector<Move> line;
    while (std::ssize(line) < length && !terminal_score(node, 0)) {
        const auto entry = table_.find(node.key());
        if (!entry || entry->bound != Bound::exact ||
            std::ranges::count(node.position.moves(), entry->move) == 0)
            break;
        line.push_back(entry->move);
        node = node.after(entry->move);
    }
    return line;
}

}  // namespace qiguan::junqi
