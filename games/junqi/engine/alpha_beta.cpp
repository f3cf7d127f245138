#include "games/junqi/engine/alpha_beta.h"

#include <algorithm>

namespace qiguan::junqi {
namespace {

using search::Bound;

// Margins, in points.
constexpr int futility_margin = 5 * score_per_point;  // for each ply of depth
constexpr int capture_margin = 6 * score_per_point;
constexpr int futility_depth = 3;
// With fewer pieces than this, having to move may hurt.
constexpr int fewest_movers_to_pass = 3;
constexpr int unreduced_moves = 3;

constexpr int hint_rating = 1 << 30;
constexpr int attack_rating = 1 << 29;
constexpr int killer_rating = 1 << 28;
constexpr int most_successes = 1 << 14;

// The table counts a mate from its own node, and the search from the root.
int shift_mate(int score, int plies) {
    return score >= slowest_mate ? score + plies : score <= -slowest_mate ? score - plies : score;
}

bool has_mover(const Position& position, Army army) {
    if (position.movers(army) != 0) return true;
    return std::ranges::any_of(all_kinds, [&](Kind kind) {
        return is_mobile(kind) && position.hidden({army, kind}) > 0;
    });
}

// Moves the best of the remaining moves to `index`. Most nodes need only the first few.
template <class Moves>
Move pick_next(Moves& moves, std::size_t index) {
    const auto best =
        std::max_element(moves.begin() + index, moves.end(),
                         [](const auto& one, const auto& two) { return one.rating < two.rating; });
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
      root_index_(static_cast<int>(keys_.size()) - 1) {
    keys_.resize(keys_.size() + max_ply);
}

std::optional<int> AlphaBeta::verdict(const Node& node, int ply) const {
    const Position& position = node.position;
    const Army turn = position.turn();
    if (node.flag_lost) return ply - mate_score;
    const bool we_move = has_mover(position, turn);
    const bool they_move = has_mover(position, enemy_of(turn));
    if (!we_move) return they_move ? ply - mate_score : evaluation_.draw_score(turn);
    if (!they_move) return mate_score - ply;
    if (position.quiet_plies() >= position.rules().quiet_limit)
        return position.rules().stalling_loses ? mate_score - ply : evaluation_.draw_score(turn);
    if (ply >= max_ply) return evaluation_.score(node);
    return std::nullopt;
}

// One repetition counts as a draw: whoever wanted it can have it again.
bool AlphaBeta::repeats(const Position& position, int ply) {
    const int index = root_index_ + ply;
    keys_[index] = position.key();
    for (int back = 4; back <= std::min(position.quiet_plies(), index); back += 2)
        if (keys_[index - back] == position.key()) return true;
    return false;
}

int AlphaBeta::search(const Node& node, int depth, int alpha, int beta, int ply) {
    const Position& position = node.position;
    if (ply < max_ply && repeats(position, ply)) return evaluation_.draw_score(position.turn());
    if (depth <= 0) return quiesce(node, alpha, beta, ply);
    if (const auto score = verdict(node, ply)) return *score;
    aborted_ = limiter_.spent(++nodes_) && heeds_limits_;
    if (aborted_) return 0;

    const auto entry = table_.find(position.key());
    if (entry && entry->depth >= depth) {
        const int score = shift_mate(entry->score, -ply);
        if (entry->bound == Bound::exact || (entry->bound == Bound::lower ? score >= beta : score <= alpha))
            return score;
    }

    const Move hint = entry ? entry->move : no_move;
    if (evaluation_.intruders(position) != 0) return defend_flag(node, depth, alpha, beta, ply);
    const int standing = evaluation_.score(node);
    const bool may_flip = position.face_down() != 0;
    const bool is_scout = beta - alpha == 1 && std::abs(beta) < slowest_mate;
    const bool may_pass =
        may_flip || std::popcount(position.movers(position.turn())) >= fewest_movers_to_pass;
    int flipping = -infinite_score;
    if (may_flip && passed_[ply]) {
        flipping = standing;
    } else if (may_flip || (may_pass && is_scout && standing >= beta && !passed_[ply])) {
        passed_[ply + 1] = true;
        const int reduction = is_scout && standing >= beta ? 3 + depth / 4 : 1;
        const int score = -search(Evaluation::after_pass(node), depth - reduction, -beta, -alpha, ply + 1);
        passed_[ply + 1] = false;
        if (may_flip || score >= beta) flipping = std::clamp(score, 1 - slowest_mate, slowest_mate - 1);
    }
    if (flipping >= beta || aborted_) return flipping;
    return std::max(flipping, search_moves(node, hint, depth, std::max(alpha, flipping), beta, ply));
}

int AlphaBeta::search_moves(const Node& node, Move hint, int depth, int alpha, int beta, int ply) {
    const Position& position = node.position;
    RatedMoves moves;
    rate_moves(position, hint, ply, moves);
    const int standing = evaluation_.score(node);
    const int first_alpha = alpha;
    int best = position.face_down() != 0 ? alpha : ply - mate_score;
    Move best_move = hint;
    for (std::size_t index = 0; index < moves.size() && best < beta; ++index) {
        const Move move = pick_next(moves, index);
        const bool is_plain = moves[index].rating < killer_rating;
        const int count = static_cast<int>(index);
        if (is_plain && best > -slowest_mate && depth <= futility_depth) {
            const int hope = standing + evaluation_.gain(position, move) + (depth - 1) * futility_margin;
            if (hope <= alpha) {
                best = std::max(best, hope);
                continue;
            }
            if (count > 4 + 4 * depth * depth) break;
        }
        const Node next = evaluation_.after(node, move);
        const int reduction = is_plain && depth > 2 && count >= unreduced_moves
                                  ? 1 + (count >= 8) + (depth >= 6 && count >= 16)
                                  : 0;
        int score =
            index == 0 ? alpha + 1 : -search(next, depth - 1 - reduction, -alpha - 1, -alpha, ply + 1);
        if (score > alpha && (index == 0 || reduction > 0 || score < beta))
            score = -search(next, depth - 1, -beta, -alpha, ply + 1);
        if (aborted_) return 0;
        best = std::max(best, score);
        if (score <= alpha) continue;
        alpha = score;
        best_move = move;
        if (score >= beta) reward(position, move, depth, ply);
    }
    const Bound bound = best >= beta ? Bound::lower : best > first_alpha ? Bound::exact : Bound::upper;
    table_.store(position.key(), {best_move, static_cast<std::int16_t>(shift_mate(best, ply)),
                                  static_cast<std::int16_t>(depth), bound, false});
    return best;
}

// Only a battle can help, so there are few moves and they cost no depth.
int AlphaBeta::defend_flag(const Node& node, int depth, int alpha, int beta, int ply) {
    const Position& position = node.position;
    const Bits intruders = evaluation_.intruders(position);
    int best = ply + 2 - mate_score;
    for (const Square from : Squares{position.movers(position.turn())})
        for (const Square to : Squares{position.targets(from) & position.face_up()}) {
            if (position.kind_at(to) == flag) return mate_score - ply - 1;
            if (best >= beta || !has(intruders, to) || !kills_defender(position.battle({from, to}))) continue;
            best = std::max(best, -search(evaluation_.after(node, {from, to}), depth, -beta,
                                          -std::max(alpha, best), ply + 1));
        }
    return best;
}

int AlphaBeta::quiesce(const Node& node, int alpha, int beta, int ply) {
    ++nodes_;
    if (const auto score = verdict(node, ply)) return *score;
    if (evaluation_.intruders(node.position) != 0) return defend_flag(node, 0, alpha, beta, ply);
    const int standing = evaluation_.score(node);
    if (standing >= beta) return standing;

    const Position& position = node.position;
    const Army enemy = enemy_of(position.turn());
    const Bits doorstep = evaluation_.doorstep(enemy) & ~headquarters;
    RatedMoves attacks;
    for (const Square from : Squares{position.movers(position.turn())})
        for (const Square to : Squares{position.targets(from) & (position.pieces(enemy) | doorstep)}) {
            const Battle battle = position.battle({from, to});
            const int gain = evaluation_.gain(position, {from, to});
            const bool intrudes = has(doorstep, to) && !kills_attacker(battle) &&
                                  position.may_take_flag(position.unit_at(from));
            if (intrudes || (kills_defender(battle) && gain > 0 && standing + gain + capture_margin > alpha))
                attacks.push_back({{from, to}, gain});
        }
    int best = standing;
    for (std::size_t index = 0; index < attacks.size() && best < beta; ++index) {
        const Node next = evaluation_.after(node, pick_next(attacks, index));
        best = std::max(best, -quiesce(next, -beta, -std::max(alpha, best), ply + 1));
    }
    return best;
}

void AlphaBeta::rate_moves(const Position& position, Move hint, int ply, RatedMoves& moves) const {
    const Bits doorstep = evaluation_.doorstep(enemy_of(position.turn()));
    for (const Square from : Squares{position.movers(position.turn())}) {
        const auto& successes = successes_[position.turn()][position.kind_at(from)];
        for (const Square to : Squares{position.targets(from)}) {
            const Move move{from, to};
            int rating = evaluation_.gain(position, move);
            if (move == hint)
                rating = hint_rating;
            else if (const Battle battle = position.battle(move);
                     kills_defender(battle) || (battle == Battle::none && has(doorstep, to)))
                rating += attack_rating;
            else
                rating = move == killers_[ply] ? killer_rating : rating + successes[to];
            moves.push_back({move, rating});
        }
    }
}

void AlphaBeta::reward(const Position& position, Move move, int depth, int ply) {
    if (position.battle(move) != Battle::none) return;
    killers_[ply] = move;
    int& successes = successes_[position.turn()][position.kind_at(move.from)][move.to];
    successes = std::min(successes + depth * depth, most_successes);
}

std::vector<Move> AlphaBeta::expected_line(Node node, int length) const {
    std::vector<Move> line;
    while (std::ssize(line) < length && !verdict(node, 0)) {
        const auto entry = table_.find(node.position.key());
        if (!entry || entry->bound != Bound::exact ||
            std::ranges::count(node.position.moves(), entry->move) == 0)
            break;
        line.push_back(entry->move);
        node = evaluation_.after(node, entry->move);
    }
    return line;
}

}  // namespace qiguan::junqi
