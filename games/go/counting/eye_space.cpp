#include "games/go/counting/eye_space.h"

#include <algorithm>
#include <iterator>

namespace qiguan::go {
namespace {

constexpr int prisoners_for_one_eye = 5;
constexpr int prisoners_for_two_eyes = 8;
constexpr int room_to_live = 6;
constexpr int living_capture = 7;  // a capture of this many stones leaves room for two eyes more easily

class EyeSpace {
public:
    EyeSpace(const FinalBoard& board, Color owner, const VertexSet& space, const VertexSet& false_points)
        : grid_(board.grid),
          vacant_(board.vacant()),
          enemy_(board.stones[other(owner)]),
          real_(space - false_points),
          throw_ins_(enemy_ & false_points),
          own_throw_ins_((throw_ins_ & space).size()) {
        find_leaks(vacant_ & false_points);
        for (const Vertex point : (real_ & vacant_))
            if (can_be_played(point)) playable_.insert(point);
    }

    int eyes() const {
        const int prisoners = (real_ & enemy_).size();
        if (prisoners >= prisoners_for_two_eyes || is_roomy() || one_move_divides() || two_moves_divide() ||
            capture_leaves_life())
            return eyes_to_live;
        return !sealable_.empty() || prisoners >= prisoners_for_one_eye ? 1 : 0;
    }

private:
    int neighbours_in(Vertex point, const VertexSet& set) const {
        return (grid_.adjacent(point) & set).size();
    }

    // Sorts the real points by how many moves it takes to wall each off from the outside.
    void find_leaks(const VertexSet& open_false_points) {
        VertexSet pokes = real_ & enemy_ & grid_.adjacent(throw_ins_);
        for (const Vertex stone : (real_ & enemy_))
            if (neighbours_in(stone, open_false_points) >= 2) pokes.insert(stone);
        const VertexSet leaks = (vacant_ - real_) | (real_ & vacant_ & grid_.adjacent(throw_ins_)) |
                                (real_ & enemy_ & grid_.adjacent(open_false_points));
        for (const Vertex point : real_ - grid_.adjacent(throw_ins_ | pokes)) {
            const int moves = neighbours_in(point, leaks);
            if (moves == 0) sealed_.insert(point);
            if (moves <= 1) sealable_.insert(point);
        }
    }

    bool can_be_played(Vertex point) const {
        const VertexSet around = grid_.adjacent(point);
        if (!(around - enemy_).empty()) return true;
        for (const Vertex stone : around)
            if ((grid_.adjacent(grid_.flood_fill(VertexSet(stone), enemy_)) & vacant_).size() == 1)
                return true;
        return false;
    }

    // How many components of the eye space, once `walls` is removed, hold at least `least` points of `set`.
    int rooms_with(const VertexSet& walls, const VertexSet& set, int least) const {
        return static_cast<int>(
            std::ranges::count_if(grid_.components(real_ - walls),
                                  [&](const VertexSet& room) { return (room & set).size() >= least; }));
    }

    bool is_roomy() const {
        int room = sealed_.size() + sealable_.size() - real_.size();
        int open_centres = 0;
        for (const Vertex point : real_) {
            const int links = neighbours_in(point, real_);
            if (enemy_.contains(point) && links >= 2) --room;
            if (vacant_.contains(point)) open_centres += std::max(links - 2, 0);
        }
        return room >= room_to_live || open_centres >= room_to_live;
    }

    bool one_move_divides() const {
        for (const Vertex wall : playable_) {
            const bool also_seals = neighbours_in(wall, throw_ins_) == 1;
            if (rooms_with(VertexSet(wall), also_seals ? sealable_ : sealed_, 1) >= eyes_to_live) return true;
        }
        return false;
    }

    // Two central points side by side, of which the owner gets one whichever the enemy takes.
    bool two_moves_divide() const {
        VertexSet centres;
        for (const Vertex point : sealable_)
            if (neighbours_in(point, real_) >= 3) centres.insert(point);
        for (const Vertex first : (centres & playable_)) {
            if (grid_.adjacent(first).size() < 4) continue;
            for (const Vertex second : grid_.adjacent(first) & centres) {
                const bool taken = !vacant_.contains(second);
                if (taken && neighbours_in(second, real_ & vacant_) <= 1) continue;
                const VertexSet walls = VertexSet(first) | VertexSet(second);
                if (rooms_with(walls, sealed_, 1) >= eyes_to_live &&
                    rooms_with(walls, sealed_, 2) >= (taken ? 2 : 1))
                    return true;
            }
        }
        return false;
    }

    // Whether the space left by a capture is a living shape.
    bool is_living_hole(const VertexSet& hole) const {
        const auto rooms = static_cast<int>(grid_.components(hole).size());
        int vital_points = hole.size() >= living_capture ? 1 : 0;
        for (const Vertex point : hole)
            if (std::ssize(grid_.components(hole - VertexSet(point))) > rooms ||
                neighbours_in(point, hole) >= 3)
                ++vital_points;
        return rooms - own_throw_ins_ + vital_points / 2 >= eyes_to_live;
    }

    // The enemy may first fill all or all but one of the points that the owner cannot play.
    bool capture_leaves_life() const {
        if (!real_.meets(enemy_)) return false;
        const VertexSet unplayable = real_ - enemy_ - playable_;
        const VertexSet hole = (real_ & enemy_) | unplayable;
        for (const Vertex left_open : unplayable)
            if (!is_living_hole(hole - VertexSet(left_open))) return false;
        return is_living_hole(hole);
    }

    const Grid& grid_;
    VertexSet vacant_;
    VertexSet enemy_;
    VertexSet real_;
    VertexSet throw_ins_;  // enemy stones on false points
    int own_throw_ins_;    // those in this space
    VertexSet sealed_;
    VertexSet sealable_;  // in one move at most
    VertexSet playable_;
};

}  // namespace

int eyes_in(const FinalBoard& board, Color owner, const VertexSet& space, const VertexSet& false_points) {
    return EyeSpace(board, owner, space, false_points).eyes();
}

}  // namespace qiguan::go
