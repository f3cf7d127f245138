#include "games/junqi/two/view/scene.h"

#include <cstddef>
#include <vector>

#include "core/base/text.h"
#include "games/junqi/common/rules/names.h"
#include "games/junqi/common/view/pieces.h"
#include "games/junqi/two/rules/notation.h"
#include "games/junqi/two/rules/options.h"
#include "games/junqi/two/view/commentary.h"

namespace qiguan::junqi {
namespace {

Scene board_scene(const Position& position) {
    Scene scene{.width = file_count, .height = rank_count, .cells = std::vector<Cell>(square_count)};
    scene.variant = name_of(position.rules().mode);
    scene.has_ends = position.rules().mode != Mode::flip;
    for (const Square square : Squares{all_squares}) {
        Cell& cell = scene.at(point_of(square));
        cell.name = text_of(square);
        if (has(position.face_up(), square)) cell.piece = tile_of(position.unit_at(square));
        if (has(position.face_down(), square)) cell.piece = Piece{.name = msg("face-down piece")};
    }
    return scene;
}

std::optional<Square> square_in(const Scene& scene, std::optional<Point> point) {
    if (!point || !scene.contains(*point)) return std::nullopt;
    return square_of(*point);
}

SidePanel panel_of(const State& state, Seat seat) {
    const auto army = state.army_of(seat);
    if (!army) return {.name = seat == Seat::first ? msg("junqi|First") : msg("junqi|Second")};
    const Position& position = state.position();
    SidePanel panel{.name = name_of(*army), .army = home_seat(*army), .pieces_caption = msg("junqi|lost")};
    int left = position.alive({*army, unknown});
    for (const Kind kind : all_kinds) left += position.alive({*army, kind});
    panel.summary = msg("junqi|{0} left", left);
    if (state.knows_neither_army()) {
        panel.pieces_caption = {};
        return panel;
    }

    if (state.deductions() && state.deductions()->enemy() == army) {
        for (const Kind kind : all_kinds)
            for (const HiddenPiece& piece : state.deductions()->hidden_pieces())
                if (piece.at == no_square && piece.kinds == only(kind))
                    panel.pieces.push_back(small_tile(kind, home_seat(*army)));
        panel.pieces_caption = panel.pieces.empty() ? Message{} : msg("junqi|known lost");
        return panel;
    }
    for (const Kind kind : all_kinds)
        panel.pieces.insert(panel.pieces.end(), full_army[kind] - position.alive({*army, kind}),
                            small_tile(kind, home_seat(*army)));
    return panel;
}

void show_guesses(Scene& scene, const State& state) {
    const Army enemy = state.deductions()->enemy();
    for (const Square square : Squares{state.position().find({enemy, unknown})}) {
        const Kind guess = state.deductions()->at(square).guess;
        if (guess != unknown) scene.at(point_of(square)).piece = guess_tile(guess, home_seat(enemy));
    }
}

// Marks the pieces that may be picked up. Returns the route of the move under the cursor, if there is one.
std::optional<Bitboard> show_moves(Scene& scene, const State& state, const ViewOptions& view_options) {
    const Position& position = state.position();
    if (state.outcome() || !state.diagram().colours_chosen || view_options.seat != state.turn())
        return std::nullopt;
    const Bitboard movers = position.movers(position.turn());
    for (const Square square : Squares{movers})
        scene.at(point_of(square)).liftable = position.targets(square) != 0;

    const auto from = square_in(scene, view_options.picked);
    const auto to = square_in(scene, view_options.cursor);
    if (!from || !to || !has(movers, *from) || !has(position.targets(*from), *to)) return std::nullopt;
    scene.at_cursor = forecast(position, {*from, *to});
    return route(*from, *to, position.occupied());
}

}  // namespace

Scene scene_of(const SetupPhase& setup_phase, std::optional<Seat> viewer, const ViewOptions& view_options) {
    const Position position = setup_phase.diagram().position;
    Scene scene = board_scene(position);
    for (const Seat seat : two_seats)
        scene.sides[seat] = {
            .name = name_of(home_army(seat)),
            .army = seat,
            .summary = setup_phase.is_ready(seat) ? msg("junqi|ready") : msg("junqi|setting up")};
    if (!viewer || setup_phase.is_ready(*viewer)) return scene;

    for (const Square square : Squares{position.pieces(home_army(*viewer))})
        scene.at(point_of(square)).liftable = true;
    scene.help = set_up_help();
    const auto one = square_in(scene, view_options.picked);
    const auto two = square_in(scene, view_options.cursor);
    if (one && two && one != two)
        if (const auto swap = setup_phase.parse(*viewer, text_of(Move{*one, *two})); !swap)
            scene.at_cursor = swap.error();
    return scene;
}

Scene scene_of(const State& state, const LastMove& last_move, const ViewOptions& view_options) {
    const Position& position = state.position();
    Scene scene = board_scene(position);
    for (const Seat seat : two_seats) scene.sides[seat] = panel_of(state, seat);

    if (state.knows_all() && (!view_options.seat || state.outcome()))
        for (const Square square : Squares{position.face_down()})
            scene.at(point_of(square)).piece = tile_of(state.diagram().face_down[square]);
    for (const Square square : Squares{state.flags_shown()}) scene.at(point_of(square)).piece->exposed = true;
    if (last_move.move != no_move) {
        scene.at(point_of(last_move.move.from)).last_from = !last_move.move.is_flip();
        scene.at(point_of(last_move.move.to)).last_to = true;
    }
    for (const Square square : Squares{show_moves(scene, state, view_options).value_or(last_move.passed)})
        scene.at(point_of(square)).path = true;
    if (!state.deductions()) return scene;

    show_guesses(scene, state);
    const auto cursor = square_in(scene, view_options.cursor);
    if (cursor && has(position.face_up(), *cursor) && position.kind_at(*cursor) == unknown) {
        scene.shortcuts.push_back(guess_menu(text_of(*cursor)));
        if (wants_helper(view_options.preferences))
            scene.help = candidate_lines(text_of(*cursor), state.deductions()->candidates(*cursor));
        const HiddenPiece& piece = state.deductions()->at(*cursor);
        scene.help.insert(scene.help.begin(), history_of(text_of(*cursor), piece.has_moved, piece.victims));
    }
    return scene;
}

}  // namespace qiguan::junqi
