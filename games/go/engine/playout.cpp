#include "games/go/engine/playout.h"

#include "games/go/engine/shapes.h"
#include "games/go/engine/tactics.h"

namespace qiguan::go {
namespace {

// How often each reflex is obeyed, in percent. A policy without exceptions misreads the same fight every
// time.
constexpr int capture_rate = 90;
constexpr int escape_rate = 95;
constexpr int vital_point_rate = 80;
constexpr int liberty_fight_rate = 80;
constexpr int shape_rate = 95;
constexpr int earlier_shape_rate = 100;
constexpr int far_capture_rate = 90;

class Reflexes {
public:
    Reflexes(Board& board, Random& random) : board_(board), random_(random), shapes_(Shapes::table()) {
        for (const Vertex point : board.empty_points()) note_ataris_around(point);
    }

    Vertex play() {
        Vertex move = is_point(board_.last_move()) ? answer(board_.last_move()) : nowhere;
        if (move == nowhere && obeys(far_capture_rate)) move = far_capture();
        if (move == nowhere) move = any_move();
        board_.play_unchecked(move);
        if (move != pass) note_ataris_around(move);
        return move;
    }

private:
    bool obeys(int rate) { return random_.below(100) < rate; }
    bool is_safe(Vertex move) const { return board_.is_legal(move) && !is_self_atari(board_, move); }
    bool is_own_eye(Vertex point) const { return shapes_.is_eye(board_.surroundings(point), board_.turn()); }

    void note_ataris_around(Vertex point) {
        if (board_.liberty_count(point) == 1) ataris_.add(board_.chain_at(point));
        for (const Vertex next : neighbours(point))
            if (board_.liberty_count(next) == 1) ataris_.add(board_.chain_at(next));
    }

    Vertex answer(Vertex last) {
        if (board_.liberty_count(last) == 1 && board_.only_liberty(last) != board_.ko() &&
            obeys(capture_rate))
            return board_.only_liberty(last);
        const Board::Chains chains = board_.chains_around(last);
        Candidates moves;
        for (const Vertex chain : chains)
            if (board_.at(chain) == board_.turn() && board_.liberty_count(chain) == 1 && obeys(escape_rate))
                add_escapes(chain, moves);
        if (moves.empty() && obeys(vital_point_rate)) add_vital_points(last, moves);
        if (moves.empty() && obeys(liberty_fight_rate)) {
            if (board_.liberty_count(last) == 2) add_key_liberties(last, moves);
            for (const Vertex chain : chains)
                if (board_.at(chain) == board_.turn() && board_.liberty_count(chain) == 2)
                    add_key_liberties(chain, moves);
        }
        if (moves.empty() && obeys(shape_rate)) {
            add_shapes(last, moves);
            if (is_point(board_.move_before_last()) && obeys(earlier_shape_rate))
                add_shapes(board_.move_before_last(), moves);
        }
        return moves.empty() ? nowhere : random_.pick(moves);
    }

    void add_escapes(Vertex chain, Candidates& moves) const {
        add_counter_captures(board_, chain, moves);
        if (is_safe(board_.only_liberty(chain))) moves.add(board_.only_liberty(chain));
    }

    void add_vital_points(Vertex last, Candidates& moves) const {
        search::FixedList<Vertex, 4> spaces;
        for (const Vertex next : neighbours(last))
            spaces.add_if(next, (board_.at(next) == Stone::empty) &
                                    (sides_of(board_.surroundings(next), board_.turn()) == 0));
        for (const Vertex inside : spaces)
            if (const Vertex vital = vital_point(board_, inside); vital != nowhere) moves.add(vital);
    }

    // Of a chain's two liberties, those at which it would gain more: its owner's to take, or the enemy's.
    void add_key_liberties(Vertex chain, Candidates& moves) const {
        const auto liberties = board_.both_liberties(chain);
        for (const Vertex friendly : board_.chains_around(liberties[0]))
            if (friendly != board_.chain_at(chain) && board_.at(friendly) == board_.at(chain) &&
                board_.touches(liberties[1], friendly))
                return;  // it connects at either
        for (const Vertex liberty : liberties)
            if (liberties_after(board_, liberty, board_.at(chain)).size() > 2 && is_safe(liberty))
                moves.add(liberty);
    }

    void add_shapes(Vertex stone, Candidates& moves) const {
        search::FixedList<Vertex, ring.size()> urgent;
        for (const int step : ring) {
            const auto point = static_cast<Vertex>(stone + step);
            urgent.add_if(point,
                          shapes_.is_urgent(board_.surroundings(point)) & (board_.at(point) == Stone::empty));
        }
        for (const Vertex point : urgent)
            if (is_safe(point)) moves.add(point);
    }

    Vertex far_capture() {
        Candidates moves;
        for (std::size_t index = ataris_.size(); index-- > 0;) {
            const Vertex stone = ataris_[index];
            if (board_.liberty_count(stone) != 1) {
                ataris_[index] = ataris_.back();
                ataris_.pop_back();
            } else if (board_.at(stone) != board_.turn() && board_.only_liberty(stone) != board_.ko()) {
                moves.add(board_.only_liberty(stone));
            }
        }
        return moves.empty() ? nowhere : random_.pick(moves);
    }

    Vertex any_move() {
        const std::span<const Vertex> points = board_.empty_points();
        std::size_t index = random_.below(points.size());
        for (std::size_t tried = 0; tried < points.size(); ++tried) {
            const Vertex point = points[index];
            if (++index == points.size()) index = 0;
            if (is_own_eye(point) || !board_.is_legal(point)) continue;
            if (!is_self_atari(board_, point)) return point;
            // Approach from the other side, or give the stones up if that kills. Refusing the rest keeps a
            // seki.
            const Vertex other_side = liberties_after(board_, point, board_.turn())[0];
            if (!is_own_eye(other_side) && is_safe(other_side)) return other_side;
            if (makes_dead_shape(board_, point)) return point;
        }
        return pass;
    }

    Board& board_;
    Random& random_;
    const Shapes& shapes_;
    Candidates ataris_;  // a stone of each chain that was in atari when last seen
};

}  // namespace

void play_out(Board& board, Random& random, PlayedMoves& moves) {
    Reflexes reflexes(board, random);
    // A double ko would never end.
    const std::size_t limit = std::min(moves.size() + 3 * board.point_count(), longest_playout);
    for (int passes = 0; passes < 2 && moves.size() < limit;) {
        const bool had_ko = board.ko() != nowhere;
        moves.push_back(reflexes.play());
        passes = moves.back() == pass && !had_ko ? passes + 1 : 0;
    }
}

}  // namespace qiguan::go
