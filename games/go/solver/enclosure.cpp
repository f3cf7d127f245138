#include "games/go/solver/enclosure.h"

namespace qiguan::go {
namespace {

// In empty points of a zone. Enemy stones with this much are a wall, and the owner's are out in the open.
constexpr int least_wall_room = 8;
constexpr int least_open_room = 24;
constexpr int least_wall_stones = 14;
// A wall's chain with no more liberties than this may itself be caught.
constexpr int weak_liberties = 2;
constexpr int largest_pocket = 3;

// The points of `open` that are strictly nearer to `own` than to `enemy`, by paths through `open`.
VertexSet nearer_points(VertexSet own, VertexSet enemy, VertexSet open) {
    VertexSet nearer;
    while (!own.empty()) {
        enemy = next_to(enemy) & open;
        own = (next_to(own) & open) - enemy;
        nearer |= own;
        open -= own | enemy;
    }
    return nearer;
}

// A side's zones are the connected parts of its stones and of the points that are nearer to them.
VertexSet stones_with_room(const VertexSet& own, const VertexSet& enemy, const VertexSet& empty,
                           int least_room, int least_stones) {
    VertexSet roomy;
    for (VertexSet rest = own | nearer_points(own, enemy, empty); !rest.empty();) {
        const VertexSet zone = flooded(VertexSet(rest.front()), rest);
        rest -= zone;
        if ((zone & empty).size() >= least_room || (zone & own).size() >= least_stones) roomy |= zone & own;
    }
    return roomy;
}

// Adds the enemy chains beside the area that may be caught, with their liberties.
void add_weak_chains(const Board& board, const VertexSet& enemy, const VertexSet& wall,
                     const VertexSet& empty, VertexSet& area) {
    for (VertexSet rest = (next_to(area) | area) & enemy; !rest.empty();) {
        const VertexSet chain = board.chain_stones(rest.front());
        const VertexSet liberties = next_to(chain) & empty;
        rest -= chain;
        if (!chain.meets(wall) || liberties.size() <= weak_liberties || (liberties - area).empty())
            area |= chain | liberties;
    }
}

}  // namespace

VertexSet points_of(const Board& board, Stone colour) {
    VertexSet points;
    for (Vertex point = vertex_at(0, 0); point < vertex_at(0, board.size()); ++point)
        if (board.at(point) == colour) points.insert(point);
    return points;
}

VertexSet next_to(const VertexSet& points) {
    return points.shifted(1) | points.shifted(-1) | points.shifted(stride) | points.shifted(-stride);
}

VertexSet king_steps(const VertexSet& points, const VertexSet& within) {
    VertexSet grown = points;
    for (const int step : ring) grown |= points.shifted(step);
    return grown & within;
}

VertexSet flooded(VertexSet seeds, const VertexSet& within) {
    for (VertexSet before; before != seeds;) {
        before = seeds;
        seeds |= next_to(seeds) & within;
    }
    return seeds;
}

std::optional<Enclosure> enclosure_of(const Board& board, Vertex stone, int margin) {
    const Stone owner = board.at(stone);
    const VertexSet own = points_of(board, owner);
    const VertexSet enemy = points_of(board, opposite(owner));
    const VertexSet empty = points_of(board, Stone::empty);
    const VertexSet in_the_open = stones_with_room(own, enemy, empty, least_open_room, most_points);
    if (in_the_open.contains(stone)) return std::nullopt;
    const VertexSet wall = stones_with_room(enemy, own, empty, least_wall_room, least_wall_stones);
    const VertexSet passable = empty | (enemy - wall);

    Enclosure enclosure{owner, board.chain_stones(stone)};
    VertexSet& area = enclosure.area;
    for (VertexSet before; before != enclosure.group;) {
        before = enclosure.group;
        area = before | nearer_points(before, wall | in_the_open, passable);
        area |= next_to(area) & empty;
        enclosure.group = flooded(before | ((next_to(area) & own) - in_the_open), own);
    }
    add_weak_chains(board, enemy, wall, empty, area);
    for (int ring_count = 0; ring_count < margin; ++ring_count) area |= next_to(area) & empty;
    for (VertexSet rest = (next_to(area) & empty) - area; !rest.empty();) {
        const VertexSet pocket = flooded(VertexSet(rest.front()), empty - area);
        rest -= pocket;
        if (pocket.size() <= largest_pocket) area |= pocket;
    }
    // The owner's other stones that the fight now touches take part in it, or are a way out.
    const VertexSet touched = flooded((next_to(area) & own) - enclosure.group, own);
    enclosure.friends = touched & in_the_open;
    area |= touched - in_the_open;
    return enclosure;
}

}  // namespace qiguan::go
