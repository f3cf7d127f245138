#include "games/go/rules/position.h"

namespace qiguan::go {
namespace {

constexpr int long_cycle_occurrences = 3;

}  // namespace

Position::Position(const Diagram& start, const Rules& rules)
    : Position(Snapshot{.board = Board(start)}, rules) {}

Position::Position(const Snapshot& snapshot, const Rules& rules) : now_(snapshot), rules_(rules) {
    see_board_afresh();
}

void Position::see_board_afresh() {
    Occurrences once;
    once[other(color_of(now_.board.turn()))] = 1;
    seen_.set(now_.board.hash(), once);
}

bool Position::would_repeat(std::uint64_t hash, Color mover) const {
    const KoRule rule = rules_.info().ko;
    return rule == KoRule::positional ? has_occurred(hash)
                                      : rule == KoRule::situational && occurrences_of(hash)[mover] > 0;
}

Ban Position::ban_on(Vertex move) const {
    if (move == pass) return Ban::none;
    if (now_.board.at(move) != Stone::empty) return Ban::occupied;
    if (move == now_.board.ko()) return Ban::ko;
    const Color mover = color_of(now_.board.turn());
    if (!now_.board.is_suicide(move))
        return would_repeat(now_.board.hash_after(move), mover) ? Ban::superko : Ban::none;
    if (!rules_.info().allows_suicide) return Ban::suicide;
    Board after = now_.board;
    after.play_unchecked(move);
    if (after.hash() == now_.board.hash()) return Ban::suicide;
    return would_repeat(after.hash(), mover) ? Ban::superko : Ban::none;
}

std::vector<Vertex> Position::legal_moves() const {
    std::vector<Vertex> moves;
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex)
        if (now_.board.at(vertex) == Stone::empty && ban_on(vertex) == Ban::none) moves.push_back(vertex);
    moves.push_back(pass);
    return moves;
}

void Position::play_unchecked(Stone colour, Vertex move) {
    if (now_.marks) resume();
    give_turn(colour);
    now_.last_taken = stones_captured_by(now_.board, move);
    now_.recent_moves.add(now_.board, move);
    if (move == pass) {
        now_.board.play_unchecked(pass);
        if (++now_.passes == 2) now_.marks.emplace();
        return;
    }
    now_.board.play_unchecked(move);
    Occurrences occurrences = seen_.find(now_.board.hash());
    ++occurrences[color_of(colour)];
    seen_.set(now_.board.hash(), occurrences);
    now_.passes = 0;
}

void Position::give_turn(Stone colour) {
    if (colour != now_.board.turn()) now_.recent_moves = {};
    now_.board.give_turn(colour);
}

void Position::set_up(const Diagram& diagram) {
    now_.board = Board(diagram);
    see_board_afresh();
    now_.last_taken = {};
    now_.recent_moves = {};
    now_.passes = 0;
    now_.marks.reset();
}

void Position::take_back(const Snapshot& before, Occurrences occurrences) {
    seen_.set(now_.board.hash(), occurrences);
    now_ = before;
}

bool Position::is_long_cycle() const {
    if (rules_.info().ko != KoRule::simple || !is_point(now_.board.last_move())) return false;
    const Occurrences occurrences = seen_.find(now_.board.hash());
    return occurrences.first + occurrences.second >= long_cycle_occurrences;
}

void Position::mark_dead(const VertexSet& stones) {
    now_.marks = Marks{.dead = stones, .begun = true};
    ++now_.revision;
}

void Position::accept(Color side) {
    now_.marks->begun = now_.marks->accepted[side] = true;
}

void Position::resume() {
    now_.marks.reset();
    now_.recent_moves = {};
    now_.passes = 0;
    ++now_.revision;
    ++now_.disputes;
}

std::vector<Vertex> candidate_moves(const Position& position) {
    std::vector<Vertex> moves = position.legal_moves();
    std::erase_if(moves, [&](Vertex move) { return move != pass && position.board().is_suicide(move); });
    return moves;
}

int black_stone_surplus(const Board& board) {
    int surplus = board.captures_by(Color::second) - board.captures_by(Color::first);
    for (Vertex vertex = vertex_at(0, 0); vertex < vertex_at(0, board.size()); ++vertex)
        if (is_stone(board.at(vertex))) surplus += sign_of(board.at(vertex));
    return surplus;
}

std::uint64_t perft(const Position& position, int depth) {
    if (depth <= 0 || position.marks()) return 1;
    const std::vector<Vertex> moves = position.legal_moves();
    if (depth == 1) return moves.size();
    std::uint64_t leaves = 0;
    for (const Vertex move : moves) {
        Position next = position;
        next.play_unchecked(position.board().turn(), move);
        leaves += perft(next, depth - 1);
    }
    return leaves;
}

}  // namespace qiguan::go
