#include "games/go/network/pass_alive.h"

#include <cstddef>
#include <utility>

namespace qiguan::go {
namespace {

// A connected component of the points without a stone of one side.
struct BensonRegion {
    std::size_t first;  // in Regions::points
    std::size_t end;
    VertexSet walls;          // that side's chains around it
    Board::Chains is_eye_of;  // the walls that touch all its empty points: Benson's "vital"
    int inner_points;         // that touch no wall
    bool has_stones;
    bool is_safe;  // every wall lives
};

struct Regions {
    search::FixedList<Vertex, most_points> points;
    search::FixedList<BensonRegion, most_points / 2 + 1> all;
};

void add_region(const Board& board, Stone colour, Vertex seed, PerVertex<bool>& seen, Regions& regions) {
    BensonRegion region{.first = regions.points.size(), .is_safe = true};
    for (const Vertex chain : board.chains_around(seed))
        if (board.at(chain) == colour) region.is_eye_of.push_back(chain);
    seen[seed] = true;
    regions.points.push_back(seed);
    for (region.end = region.first; region.end < regions.points.size(); ++region.end) {
        const Vertex point = regions.points[region.end];
        for (const Vertex next : neighbours(point)) {
            if (board.at(next) == colour)
                region.walls.insert(board.chain_at(next));
            else if (board.at(next) != Stone::border && !std::exchange(seen[next], true))
                regions.points.push_back(next);
        }
        region.inner_points += static_cast<int>(side_mask(board.pattern(point), colour) == 0);
        region.has_stones |= is_stone(board.at(point));
        if (is_stone(board.at(point)) || region.is_eye_of.empty()) continue;
        Board::Chains touching{};
        for (const Vertex chain : region.is_eye_of)
            if (board.touches(point, chain)) touching.push_back(chain);
        region.is_eye_of = touching;
    }
    if (!region.walls.empty()) regions.all.push_back(region);
}

// Benson's iteration: a chain needs two safe vital regions, and a region is safe only while all its walls
// have them.
void find_safe_regions(Regions& regions) {
    for (bool changed = true; changed;) {
        VertexSet with_one_eye;
        VertexSet living;
        for (const BensonRegion& region : regions.all)
            for (const Vertex chain : region.is_eye_of)
                if (region.is_safe) (with_one_eye.contains(chain) ? living : with_one_eye).insert(chain);
        changed = false;
        for (BensonRegion& region : regions.all) {
            if (!region.is_safe || (region.walls - living).empty()) continue;
            region.is_safe = false;
            changed = true;
        }
    }
}

}  // namespace

PerVertex<Stone> area_owners(const Board& board) {
    PerVertex<Stone> area{};
    for (const Stone colour : {Stone::black, Stone::white}) {
        Regions regions;
        PerVertex<bool> seen{};
        for (const Vertex point : board.empty_points())
            if (!seen[point]) add_region(board, colour, point, seen, regions);
        find_safe_regions(regions);
        for (const BensonRegion& region : regions.all) {
            const bool is_certain = region.is_safe && (region.inner_points <= 1 || !region.has_stones);
            if (!is_certain && region.has_stones) continue;
            for (std::size_t index = region.first; index < region.end; ++index)
                if (Stone& owner = area[regions.points[index]]; is_certain || owner == Stone::empty)
                    owner = colour;
        }
    }
    for (Vertex point = 0; point < vertex_count; ++point)
        if (area[point] == Stone::empty) area[point] = board.at(point);
    return area;
}

}  // namespace qiguan::go
