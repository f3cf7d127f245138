#include "games/go/view/scene.h"

#include <cmath>
#include <string>

#include "games/go/rules/notation.h"

namespace qiguan::go {
namespace {

Message describe_point(const Position& position, Vertex vertex, bool warns) {
    const Board& board = position.board();
    const std::string name = vertex_name(vertex, board.size());
    if (is_stone(board.at(vertex))) {
        if (position.marks())
            return position.marks()->dead.contains(vertex) ? msg("The group at {0} is marked dead.", name)
                                                           : msg("The group at {0} counts as alive.", name);
        if (!warns) return {};
        const int liberties = board.liberty_count(vertex);
        return liberties == 1 ? msg("The group at {0} is in atari.", name)
                              : msg("The group at {0} has {1} liberties.", name, liberties);
    }
    if (position.marks()) return {};
    if (position.ban_on(vertex) != Ban::none) return illegal_reason(position, vertex);
    if (!warns) return {};
    if (const int taken = board.stones_taken_by(vertex); taken > 0)
        return taken == 1 ? msg("{0} takes a stone.", name) : msg("{0} takes {1} stones.", name, taken);
    Board after = board;
    after.play_unchecked(vertex);
    return after.liberty_count(vertex) == 1 ? msg("Careful: a stone on {0} would be in atari.", name)
                                            : Message();
}

Cell cell_at(const Position& position, Vertex vertex, bool warns) {
    const Board& board = position.board();
    Cell cell{.name = vertex_name(vertex, board.size()),
              .last_to = vertex == board.last_move(),
              .changed = position.last_taken().contains(vertex)};
    if (!is_stone(board.at(vertex))) return cell;
    cell.piece = stone_piece(color_of(board.at(vertex)));
    cell.dead = position.marks() && position.marks()->dead.contains(vertex);
    cell.danger = warns && !position.marks() && board.liberty_count(vertex) == 1;
    return cell;
}

void show_count(const Position& position, Scene& scene) {
    const Count count = position.count();
    for (const Color side : both_colors)
        for (const Vertex vertex : count.territory[side])
            scene.at(point_of(vertex)).territory = seat_of(side);
    if (position.is_counted()) return;
    scene.help = count.breakdown();
    const Message leader = side_name(count.margin() > 0 ? Color::first : Color::second);
    scene.help.push_back(count.margin() == 0
                             ? msg("go|The scores are equal.")
                             : msg("go|{0} leads by {1}.", leader, points_text(std::abs(count.margin()))));
    scene.shortcuts = {{'a', msg("go|accept"), "accept " + std::to_string(position.revision())},
                       {'r', msg("go|play on"), "resume"}};
}

}  // namespace

Piece stone_piece(Color side) {
    return {.army = seat_of(side),
            .letters = side == Color::first ? "X" : "O",
            .name = side == Color::first ? msg("black stone") : msg("white stone")};
}

Message illegal_reason(const Position& position, Vertex move) {
    const std::string name = vertex_name(move, position.size());
    switch (position.ban_on(move)) {
        case Ban::occupied: return msg("There is already a stone on {0}.", name);
        case Ban::suicide: return msg("{0} is suicide: the stone would have no liberty.", name);
        case Ban::ko: return msg("{0} retakes the ko: play elsewhere first.", name);
        case Ban::superko: return msg("{0} would repeat an earlier position (superko).", name);
        case Ban::none: break;
    }
    return {};
}

Scene scene_of(const Position& position, const ViewOptions& view_options) {
    const Board& board = position.board();
    const bool warns = value_of(view_options.preferences, atari_preference) == "on";
    Scene scene{.width = board.size(), .height = board.size()};
    for (int y = 0; y < scene.height; ++y)
        for (int x = 0; x < scene.width; ++x)
            scene.cells.push_back(cell_at(position, vertex_at(x, y), warns));
    for (const Color side : both_colors)
        scene.sides[seat_of(side)] = {side_name(side), seat_of(side),
                                      msg("go|captures {0}", board.captures_by(side))};

    const Message komi = komi_name(position.rules());
    scene.variant = position.rules().by_territory()
                        ? msg("{0}x{0}  territory scoring, komi {1}", board.size(), komi)
                        : msg("{0}x{0}  area scoring, komi {1}", board.size(), komi);
    if (position.marks())
        show_count(position, scene);
    else if (!position.is_long_cycle())
        scene.shortcuts = {{'p', msg("go|pass"), "pass"}};

    const bool waits =
        !position.marks() && view_options.seat && stone_of(color_of(*view_options.seat)) != board.turn();
    if (view_options.cursor && scene.contains(*view_options.cursor) && !waits)
        scene.at_cursor =
            describe_point(position, vertex_at(view_options.cursor->x, view_options.cursor->y), warns);
    return scene;
}

}  // namespace qiguan::go
