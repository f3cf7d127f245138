#include "games/go/counting/territory.h"

#include <array>
#include <string_view>

#include "games/go/counting/eye_space.h"

namespace qiguan::go {
namespace {

// Shapes whose empty centre the enemy cannot push through: bamboo joints, tiger's mouths and their like on
// the edge. X is a living stone, f is that or empty or a dead enemy, and # is off the board.
constexpr std::array<std::string_view, 6> connection_block_shapes{
    "?XX/?.f/?Xf", "fX?/f.f/fX?", "Xff/f.X/Xff", "?f?/X.X/?#?", "?XX/?.f/?#?", "fX?/f.f/?#?",
};

VertexSet connection_blocks(const FinalBoard& board, Color side) {
    const Grid& grid = board.grid;
    const VertexSet living = board.living(side);
    const VertexSet friendly = board.vacant() | living | (board.stones[other(side)] & board.dead);
    VertexSet blocks;
    for (const std::string_view shape : connection_block_shapes) {
        for (int symmetry = 0; symmetry < symmetry_count; ++symmetry) {
            VertexSet centres = board.vacant();
            for (int cell = 0; cell < std::ssize(shape); ++cell) {
                const Step step = diagram_step(cell, symmetry);
                if (shape[cell] == 'X') centres &= grid.behind(living, step);
                if (shape[cell] == 'f') centres &= grid.behind(friendly, step);
                if (shape[cell] == '#') centres -= grid.behind(grid.points(), step);
            }
            blocks |= centres;
        }
    }
    return blocks;
}

// Stones of one side that live or die together, with the spaces that only they reach.
class Region {
public:
    // `links` are the neutral points across which the side's chains count as connected.
    Region(const FinalBoard& board, Color owner, const VertexSet& points, const VertexSet& links)
        : board_(board),
          grid_(board.grid),
          owner_(owner),
          stones_(points & board.living(owner)),
          spaces_(points - stones_),
          links_(links) {}

    void add_to(Territory& territory) const {
        VertexSet false_points;
        for (const Vertex point : spaces_)
            if (is_cut_off(point, {})) false_points.insert(point);

        int eyes = 0;
        VertexSet true_eyes;
        for (const VertexSet& space : grid_.components(spaces_)) {
            const int worth = eyes_in(board_, owner_, space, false_points);
            eyes += worth;
            if (worth > 0) true_eyes |= space;
        }
        if (eyes < eyes_to_live) {
            territory.seki |= stones_;
            return;
        }

        // A false point still scores if the stones on every side of it have an eye of their own.
        VertexSet to_fill;
        for (const Vertex point : false_points) {
            const VertexSet own_space = grid_.flood_fill(VertexSet(point), spaces_);
            if (is_cut_off(point, true_eyes - (own_space & false_points))) to_fill.insert(point);
        }
        territory.points[owner_] |= spaces_ - to_fill - grid_.adjacent(to_fill & board_.dead);
    }

private:
    VertexSet group_of(const VertexSet& stones) const {
        return grid_.flood_fill(stones, stones_ | links_) & stones_;
    }

    // Everything connected to `stone` through its group and through spaces, if `point` is removed.
    VertexSet joined_without(Vertex stone, Vertex point) const {
        const VertexSet open = (stones_ | spaces_) - VertexSet(point);
        VertexSet joined(stone);
        for (VertexSet before; joined != before;) {
            before = joined;
            joined = grid_.flood_fill(joined | group_of(joined & stones_), open);
        }
        return joined;
    }

    // The false eye test: whether some stone next to `point` connects neither to the point's other neighbours
    // nor to any of `eyes`.
    bool is_cut_off(Vertex point, const VertexSet& eyes) const {
        const VertexSet sides = grid_.adjacent(point) & (stones_ | spaces_);
        if ((sides & spaces_).size() > 1) return false;
        for (const Vertex stone : (sides & stones_)) {
            const VertexSet joined = joined_without(stone, point);
            if (!(sides - joined).empty() && !joined.meets(eyes)) return true;
        }
        return false;
    }

    const FinalBoard& board_;
    const Grid& grid_;
    Color owner_;
    VertexSet stones_;
    VertexSet spaces_;
    VertexSet links_;
};

}  // namespace

Territory territory_of(const FinalBoard& board) {
    const Grid& grid = board.grid;
    PerColor<VertexSet> reachable;  // without crossing a connection block
    PerColor<VertexSet> touches;    // including the blocks themselves
    for (const Color side : both_colors) {
        const VertexSet open = grid.points() - board.living(other(side));
        reachable[side] = grid.flood_fill(board.living(side), open - connection_blocks(board, other(side)));
        touches[side] = reachable[side] | (grid.adjacent(reachable[side]) & open);
    }

    Territory territory;
    for (const Color side : both_colors) {
        const VertexSet& contested = touches[other(side)];
        for (const VertexSet& range : grid.components(reachable[side]))
            Region(board, side, range - contested, range & contested).add_to(territory);
        territory.points[side] -= board.reach(other(side));
    }
    return territory;
}

}  // namespace qiguan::go
