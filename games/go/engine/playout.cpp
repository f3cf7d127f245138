#include "games/go/engine/playout.h"

#include <algorithm>
#include <span>

#include "games/go/engine/shapes.h"
#include "games/go/engine/tactics.h"

namespace qiguan::go {
namespace {

// How often each heuristic is applied, in percent. A deterministic policy would misread the same fight in
// every playout.
constexpr int capture_rate = 90;
constexpr int escape_rate = 95;
constexpr int vital_point_rate = 80;
constexpr int liberty_fight_rate = 80;
constexpr int shape_rate = 95;
constexpr int earlier_shape_rate = 100;
constexpr int far_capture_rate = 90;

class PlayoutPolicy {
public:
    PlayoutPolicy(Board& board, Random& random)
        : board_(board), random_(random), patterns_(PatternTable::table()) {
        for (const Vertex point : board.empty_points()) note_ataris_around(point);
    }

    Vertex play() {
        Vertex move = is_point(board_.last_move()) ? answer(board_.last_move()) : nowhere;
        if (move == nowhere && chance(far_capture_rate)) move = far_capture();
        if (move == nowhere) move = any_move();
        board_.play_unchecked(move);
        if (move != pass) note_ataris_around(move);
        return move;
    }

private:
    bool chance(int rate) { return random_.below(100) < rate; }
    bool is_safe(Vertex move) const { return board_.is_legal(move) && !is_self_atari(board_, move); }
    bool is_own_eye(Vertex point) const { return patterns_.is_eye(board_.pattern(point), board_.turn()); }

    void note_ataris_around(Vertex point) {
        if (board_.liberty_count(point) == 1) ataris_.add(board_.chain_at(point));
        for (const Vertex next : neighbours(point))
            if (board_.liberty_count(next) == 1) ataris_.add(board_.chain_at(next));
    }

    Vertex answer(Vertex last) {
        if (board_.liberty_count(last) == 1 && board_.only_liberty(last) != board_.ko() &&
            chance(capture_rate))
            return board_.only_liberty(last);
        const Board::Chains chains = board_.chains_around(last);
        Candidates moves;
        for (const Vertex chain : chains)
            if (board_.at(chain) == board_.turn() && board_.liberty_count(chain) == 1 && chance(escape_rate))
                add_escapes(chain, moves);
        if (moves.empty() && chance(vital_point_rate)) add_vital_points(last, moves);
        if (moves.empty() && chance(liberty_fight_rate)) {
            if (board_.liberty_count(last) == 2) add_key_liberties(last, moves);
            for (const Vertex chain : chains)
                if (board_.at(chain) == board_.turn() && board_.liberty_count(chain) == 2)
                    add_key_liberties(chain, moves);
        }
        if (moves.empty() && chance(shape_rate)) {
            add_shapes(last, moves);
            if (is_point(board_.move_before_last()) && chance(earlier_shape_rate))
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
                                    (side_mask(board_.pattern(next), board_.turn()) == 0));
        for (const Vertex inside : spaces)
            if (const Vertex vital = vital_point(board_, inside); vital != nowhere) moves.add(vital);
    }

    // For a chain with two liberties, adds those where extending would give it three or more. They are urgent
    // for both sides.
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
                          patterns_.is_urgent(board_.pattern(point)) & (board_.at(point) == Stone::empty));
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
            // A self-atari: approach from the other side instead, or play it if it is a nakade. Skipping all
            // other self-ataris preserves a seki.
            const Vertex other_side = liberties_after(board_, point, board_.turn())[0];
            if (!is_own_eye(other_side) && is_safe(other_side)) return other_side;
            if (makes_nakade(board_, point)) return point;
        }
        return pass;
    }

    Board& board_;
    Random& random_;
    const PatternTable& patterns_;
    Candidates ataris_;  // a stone of each chain that was in atari when last seen
};

}  // namespace

void play_out(Board& board, Random& random, PlayedMoves& moves) {
    PlayoutPolicy policy(board, random);
    // A double ko would never end.
    const std::size_t limit = std::min(moves.size() + 3 * board.point_count(), longest_playout);
    for (int passes = 0; passes < 2 && moves.size() < limit;) {
        const bool had_ko = board.ko() != nowhere;
        moves.push_back(policy.play());
        passes = moves.back() == pass && !had_ko ? passes + 1 : 0;
    }
}

}  // namespace qiguan::go
