#include "games/xiangqi/engine/search.h"

#include <algorithm>
#include <cstdlib>

#include "games/xiangqi/engine/evaluation.h"

namespace qiguan::xiangqi {
namespace {

using search::Bound;

constexpr int unreachable_score = mate_score + 1;
constexpr int decisive_score = repetition_win - deepest_ply;

constexpr int futile_depth = 3;
constexpr int futility_per_ply = 110;
constexpr int capture_margin = 200;
constexpr int late_move = 3;

// The table counts a mate from the position, and the search from the root.
int shift_mate(int score, int plies) {
    if (std::abs(score) < decisive_score) return score;
    return score > 0 ? score + plies : score - plies;
}

bool settles(const TableEntry& entry, int score, int beta) {
    return entry.bound == Bound::exact || entry.bound == (score >= beta ? Bound::lower : Bound::upper);
}

int reduction_for(int depth, int tried) {
    const auto log2 = [](int number) {
        return static_cast<int>(std::bit_width(static_cast<unsigned>(number))) - 1;
    };
    return 1 + log2(depth) * log2(tried) / 5;
}

}  // namespace

struct Search::Node {
    int depth;
    int ply;
    int alpha;
    int beta;
    bool principal;  // its exact score matters, not only which side of the window it falls on
    bool in_check;
    int evaluation = 0;
    Move best{};
};

Search::Search(const History& history, Table& table, search::Limiter& limiter)
    : position_(history.position()),
      steps_(history.steps().begin(), history.steps().end()),
      table_(table),
      limiter_(limiter) {
    steps_.reserve(steps_.size() + deepest_ply);
    for (const Move move : legal_moves(position_)) root_moves_.push_back({{move}});
    glance();
}

void Search::glance() {
    for (RootMove& root : root_moves_) {
        play(root.line.front());
        const auto ruled = score_by_rule(1);
        root.score = legal_moves(position_).empty() ? mate_score - 1 : -ruled.value_or(evaluate(position_));
        undo();
    }
    std::ranges::stable_sort(root_moves_, std::greater(), &RootMove::score);
}

bool Search::deepen(int depth, std::size_t lines, Move also) {
    root_depth_ = depth;
    lines = std::min(lines, root_moves_.size());
    const std::vector<RootMove> before = root_moves_;
    bool finished = true;
    for (std::size_t first = 0; first < lines && finished; ++first) finished = rank_from(first, depth);

    for (std::size_t index = lines; index < root_moves_.size() && finished; ++index) {
        if (root_moves_[index].line.front() != also) continue;
        const int score = search_root_move(also, depth, -unreachable_score, unreachable_score);
        root_moves_[index] = {line_after(also), std::min(score, root_moves_[lines - 1].score)};
        finished = !stopped_;
    }
    if (finished)
        std::stable_sort(
            root_moves_.begin(), root_moves_.begin() + static_cast<std::ptrdiff_t>(lines),
            [](const RootMove& one, const RootMove& another) { return one.score > another.score; });
    else if (lines > 1 || also)
        root_moves_ = before;  // scores of different depths must not be compared
    return finished;
}

// Brings the best of the moves from `first` on to that place.
bool Search::rank_from(std::size_t first, int depth) {
    int alpha = -unreachable_score;
    for (std::size_t index = first; index < root_moves_.size(); ++index) {
        const Move move = root_moves_[index].line.front();
        if (index > first && search_root_move(move, depth, alpha, alpha + 1) <= alpha && !stopped_) continue;
        const int score = search_root_move(move, depth, alpha, unreachable_score);
        if (stopped_) return false;
        if (score <= alpha) continue;
        alpha = score;
        root_moves_[index] = {line_after(move), score};
        const auto place = root_moves_.begin() + static_cast<std::ptrdiff_t>(index);
        std::rotate(root_moves_.begin() + static_cast<std::ptrdiff_t>(first), place, place + 1);
    }
    return true;
}

int Search::search_root_move(Move move, int depth, int alpha, int beta) {
    play(move);
    const int score = -search(depth - 1, 1, -beta, -alpha);
    undo();
    return score;
}

int Search::search(int depth, int ply, int alpha, int beta) {
    lines_[ply].clear();
    if (const auto score = score_by_rule(ply)) return *score;
    Node node{depth, ply, alpha, beta, beta - alpha > 1, position_.in_check()};
    // Most mates in Xiangqi are long runs of checks, so a check costs no depth, up to a point.
    if (node.in_check && ply < 3 * root_depth_) ++node.depth;
    if (node.depth <= 0 || ply >= deepest_ply - 1) return quiesce(ply, alpha, beta);
    if (!count_node()) return 0;
    if (alpha >= mate_score - ply - 1) return alpha;  // a quicker mate is already known
    if (beta <= ply - mate_score) return beta;

    const auto entry = table_.find(position_.key());
    if (entry) {
        const int score = shift_mate(entry->score, -ply);
        if (!node.principal && entry->depth >= node.depth && settles(*entry, score, beta)) return score;
        node.best = entry->move;
    }
    node.evaluation = entry ? entry->evaluation : evaluate(position_);
    if (const auto score = prune(node)) return *score;

    const std::uint64_t rulings_before = rulings_;
    const int score = search_moves(node);
    if (stopped_) return 0;

    Bound bound = score >= beta ? Bound::lower : score > alpha ? Bound::exact : Bound::upper;
    // A repetition's verdict belongs to the way here, and another way may not share it.
    const bool by_repetition =
        score == 0 || (std::abs(score) >= decisive_score && std::abs(score) < slowest_mate);
    if (by_repetition && rulings_ != rulings_before) bound = Bound::none;
    table_.store(position_.key(),
                 {node.best, static_cast<std::int16_t>(shift_mate(score, ply)),
                  static_cast<std::int16_t>(node.evaluation), static_cast<std::int8_t>(node.depth), bound});
    return score;
}

// A score, if the side to move stands so well that its moves need no search.
std::optional<int> Search::prune(const Node& node) {
    if (node.principal || node.in_check || node.evaluation < node.beta ||
        std::abs(node.beta) >= decisive_score)
        return std::nullopt;
    // With only soldiers and guards left, having to move can be what loses.
    if ((position_.attacking_pieces() & ~position_.pieces(soldier) & position_.pieces(position_.turn())) == 0)
        return std::nullopt;
    if (node.depth <= futile_depth && node.evaluation - futility_per_ply * node.depth >= node.beta)
        return node.evaluation;
    if (node.depth < 2 || !steps_.back().move) return std::nullopt;

    play(Move{});
    const int score = -search(node.depth - 3 - node.depth / 5, node.ply + 1, -node.beta, 1 - node.beta);
    undo();
    if (score < node.beta) return std::nullopt;
    return score < decisive_score ? score : node.beta;
}

int Search::search_moves(Node& node) {
    MovePicker picker(position_, whole_board, node.best, memory_, node.ply);
    MoveList quiet_moves;
    int best = node.ply - mate_score;  // without a move it has lost, in check or not
    int tried = 0;
    const bool hopeless = node.evaluation + futility_per_ply * node.depth <= node.alpha;
    while (const Move move = picker.next()) {
        const bool quiet = !position_.at(move.to);
        play(move);
        ++tried;
        const bool dull = (quiet || picker.loses_material()) && !node.in_check && !position_.in_check();
        if (dull && !node.principal && node.depth <= futile_depth && best > -decisive_score &&
            (hopeless || tried > 6 + 5 * node.depth * node.depth)) {
            undo();
            if (hopeless) best = std::max(best, node.evaluation + futility_per_ply * node.depth);
            continue;
        }

        // The first move is expected to be the best, and the others only have to be proved worse.
        const int depth = node.depth - 1;
        const auto probe = [&](int plies) {
            return -search(plies, node.ply + 1, -node.alpha - 1, -node.alpha);
        };
        int score = node.alpha + 1;
        if (dull && tried > late_move && depth >= 2)
            score = probe(std::max(1, depth - reduction_for(node.depth, tried) + (node.principal ? 1 : 0)));
        if (score > node.alpha && (tried > 1 || !node.principal)) score = probe(depth);
        if (score > node.alpha && node.principal)
            score = -search(depth, node.ply + 1, -node.beta, -node.alpha);
        undo();
        if (stopped_) return 0;

        best = std::max(best, score);
        if (score > node.alpha) {
            node.alpha = score;
            node.best = move;
            if (node.principal) extend_line(node.ply, move);
        }
        if (score >= node.beta) {
            if (quiet) memory_.reward(position_, move, quiet_moves, node.depth, node.ply);
            break;
        }
        if (quiet) quiet_moves.push_back(move);
    }
    return best;
}

// Plays out the captures, so that no position is judged in the middle of an exchange.
int Search::quiesce(int ply, int alpha, int beta) {
    if (!count_node()) return 0;
    if (ply >= deepest_ply - 1) return evaluate(position_);
    const bool in_check = position_.in_check();
    const int standing = in_check ? ply - mate_score : evaluate(position_);
    if (standing >= beta) return standing;

    int best = standing;
    const Bitboard targets = in_check ? whole_board : position_.pieces(other(position_.turn()));
    MovePicker picker(position_, targets, Move{}, memory_, ply);
    while (const Move move = picker.next()) {
        if (!in_check) {
            if (picker.loses_material()) break;
            const int at_most = standing + role_values[position_.at(move.to).role] + capture_margin;
            if (at_most <= alpha) {
                best = std::max(best, at_most);
                continue;
            }
        }
        play(move);
        const auto ruled = score_by_rule(ply + 1);
        best = std::max(best, ruled ? -*ruled : -quiesce(ply + 1, -beta, -std::max(alpha, best)));
        undo();
        if (best >= beta) break;
    }
    return best;
}

// The first repetition is judged as the last would be: what gains nothing once gains nothing twice.
std::optional<int> Search::score_by_rule(int ply) {
    if (const auto cycle = find_cycle(position_, steps_, 2); !cycle.empty()) {
        const Ruling ruling = judge_cycle(position_, cycle);
        // But an opponent who has repeated only once in the game may still vary, so that is no win yet.
        const bool premature = ruling.loser && std::ssize(cycle) >= ply &&
                               find_cycle(position_, steps_, 3).empty() &&
                               (*ruling.loser == position_.turn()) == (ply % 2 == 1);
        if (!premature) {
            ++rulings_;
            if (!ruling.loser) return 0;
            return *ruling.loser == position_.turn() ? ply - repetition_win : repetition_win - ply;
        }
    }
    if (position_.quiet_plies() < quiet_ply_limit && position_.attacking_pieces() != 0) return std::nullopt;
    ++rulings_;
    return legal_moves(position_).empty() ? ply - mate_score : 0;
}

// False once the budget is spent. The first iteration always ends, so that every answer has seen the replies.
bool Search::count_node() {
    if (limiter_.spent(++nodes_) && root_depth_ > 1) stopped_ = true;
    return !stopped_;
}

void Search::play(Move move) {
    steps_.push_back(position_.play(move));
    table_.prefetch(position_.key());
}

void Search::undo() {
    position_.undo(steps_.back());
    steps_.pop_back();
}

void Search::extend_line(int ply, Move move) {
    lines_[ply].clear();
    for (const Move later : lines_[ply + 1]) lines_[ply].push_back(later);
    lines_[ply].push_back(move);
}

std::vector<Move> Search::line_after(Move move) const {
    std::vector<Move> line(lines_[1].begin(), lines_[1].end());
    line.push_back(move);
    std::ranges::reverse(line);
    return line;
}

}  // namespace qiguan::xiangqi
