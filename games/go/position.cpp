#include "games/go/position.h"

namespace qiguan::go {
namespace {

constexpr int endless_occurrences = 3;

}  // namespace

Position::Position(const Diagram& start, const Rules& rules)
    : board_(start), rules_(rules), occurrences_{{board_.hash(), 1}} {}

Ban Position::ban_on(Vertex move) const {
    if (move == pass) return Ban::none;
    if (board_.at(move) != Colour::empty) return Ban::occupied;
    if (move == board_.ko()) return Ban::ko;
    if (board_.is_suicide(move)) return Ban::suicide;
    return !rules_.japanese && has_occurred(board_.hash_after(move)) ? Ban::superko : Ban::none;
}

std::vector<Vertex> Position::legal_moves() const {
    std::vector<Vertex> moves;
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex)
        if (board_.at(vertex) == Colour::empty && ban_on(vertex) == Ban::none) moves.push_back(vertex);
    moves.push_back(pass);
    return moves;
}

void Position::play_unchecked(Colour colour, Vertex move) {
    if (marks_) resume();
    give_turn(colour);
    last_taken_ = captives_of(board_, move);
    trail_.add(board_, move);
    if (move == pass) {
        board_.play_unchecked(pass);
        if (++passes_ == 2) marks_.emplace();
        return;
    }
    board_.play_unchecked(move);
    ++occurrences_[board_.hash()];
    passes_ = 0;
}

void Position::give_turn(Colour colour) {
    if (colour != board_.turn()) trail_ = {};
    board_.give_turn(colour);
}

void Position::set_up(const Diagram& diagram) {
    board_ = Board(diagram);
    occurrences_[board_.hash()] = 1;
    last_taken_ = {};
    trail_ = {};
    passes_ = 0;
    marks_.reset();
}

bool Position::is_endless() const {
    return rules_.japanese && is_point(board_.last_move()) &&
           occurrences_.at(board_.hash()) >= endless_occurrences;
}

void Position::mark_dead(const VertexSet& stones) {
    marks_ = Marks{.dead = stones, .begun = true};
    ++revision_;
}

void Position::accept(Seat seat) {
    marks_->begun = marks_->accepted[seat] = true;
}

void Position::resume() {
    marks_.reset();
    trail_ = {};
    passes_ = 0;
    ++revision_;
    ++disputes_;
}

int surplus_of_stones(const Board& board) {
    int surplus = board.captures_by(Seat::second) - board.captures_by(Seat::first);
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
