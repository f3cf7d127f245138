#include "games/junqi/four/view/scene.h"

#include <algorithm>
#include <cstddef>
#include <string>

#include "games/junqi/common/rules/names.h"
#include "games/junqi/common/view/pieces.h"
#include "games/junqi/four/rules/notation.h"
#include "games/junqi/four/view/commentary.h"

namespace qiguan::junqi::four {
namespace {

Scene board_scene(const Position& position, Mode mode) {
    Scene scene{.width = board_side, .height = board_side, .variant = name_of(mode), .has_ends = true};
    scene.cells.resize(std::size_t{board_side} * board_side);
    for (const Square square : all_squares) {
        Cell& cell = scene.at(point_of(square));
        cell.name = text_of(square);
        if (!position.is_empty(square))
            cell.piece = tile_of(position.kind_at(square), position.owner_at(square));
    }
    return scene;
}

std::optional<Square> square_under(std::optional<Point> point) {
    return point ? square_of(*point) : std::nullopt;
}

SidePanel panel_of(const State& state, Seat seat) {
    const Position& position = state.position();
    SidePanel panel{.name = name_of(seat), .army = seat, .summary = msg("junqi|out")};
    if (position.is_out(seat)) return panel;
    panel.summary = msg("junqi|{0} left", position.pieces_left(seat));
    for (const Kind kind : all_kinds)
        for (const PieceId piece : pieces_of(seat))
            if (position.square_of(piece) == no_square && state.deductions()[piece].kinds == only(kind))
                panel.pieces.push_back(small_tile(kind, seat));
    if (!panel.pieces.empty())
        panel.pieces_caption = state.sight().sees(seat) ? msg("junqi|lost") : msg("junqi|known lost");
    return panel;
}

// Marks the pieces that may be picked up. Returns the move under the cursor, if there is one.
std::optional<Move> show_moves(Scene& scene, const State& state, const ViewOptions& view_options) {
    const Position& position = state.position();
    if (state.outcome() || view_options.seat != position.turn() || !state.sight().sees(position.turn()))
        return std::nullopt;
    for (const PieceId piece : pieces_of(position.turn()))
        if (const Square square = position.square_of(piece); position.may_move(piece))
            scene.at(point_of(square)).liftable = position.has_target(square);

    const auto from = square_under(view_options.picked);
    const auto to = square_under(view_options.cursor);
    if (!from || !to || !state.check(position.turn(), {*from, *to})) return std::nullopt;
    scene.at_cursor = forecast(position, {*from, *to});
    return Move{*from, *to};
}

void show_hidden_piece(Scene& scene, const State& state, Square square, const Options& preferences) {
    const PieceId piece = state.position().piece_at(square);
    const PieceHistory& history = state.deductions()[piece];
    const std::string name = text_of(square);
    if (state.sight().viewer) scene.shortcuts.push_back(guess_menu(name));
    if (wants_helper(preferences)) scene.help = candidate_lines(name, state.deductions().candidates(piece));
    scene.help.insert(scene.help.begin(),
                      history.battles_won > 0 && history.victims == 0
                          ? msg("Battles that {0} has won: {1}.", name, history.battles_won)
                          : history_of(name, history.has_moved, history.victims));
}

std::string compose_position(const Scene& scene, Seat turn) {
    const auto piece_on = [&scene](Square square) {
        const auto& piece = scene.at(point_of(square)).piece;
        for (const Kind kind : all_kinds)
            if (piece && piece->army && piece->initial == names_of(kind).initial)
                return std::string{letter_of(*piece->army), letter_of(kind)};
        return std::string();
    };
    return position_text(piece_on, turn);
}

}  // namespace

Scene scene_of(const SetupPhase& setup_phase, const ViewOptions& view_options) {
    const Position position = setup_phase.position();
    Scene scene = board_scene(position, setup_phase.sight().mode);
    for (const Seat seat : all_seats)
        scene.sides[seat] = {
            .name = name_of(seat),
            .army = seat,
            .summary = setup_phase.is_ready(seat) ? msg("junqi|ready") : msg("junqi|setting up")};
    const std::optional<Seat> viewer = setup_phase.sight().viewer;
    if (!viewer || setup_phase.is_ready(*viewer)) return scene;

    for (const PieceId piece : pieces_of(*viewer))
        scene.at(point_of(position.square_of(piece))).liftable = true;
    scene.help = set_up_help();
    const auto one = square_under(view_options.picked);
    const auto two = square_under(view_options.cursor);
    if (one && two && one != two)
        scene.at_cursor = setup_phase.parse(*viewer, text_of(Move{*one, *two})).error();
    return scene;
}

Scene scene_of(const State& state, const LastMove& last_move, const ViewOptions& view_options) {
    const Position& position = state.position();
    Scene scene = board_scene(position, state.sight().mode);
    for (const Seat seat : all_seats) {
        scene.sides[seat] = panel_of(state, seat);
        for (const PieceId piece : pieces_of(seat)) {
            if (position.square_of(piece) == no_square) continue;
            Piece& shown = *scene.at(point_of(position.square_of(piece))).piece;
            const Kind guess = state.deductions()[piece].guess;
            if (position.kind_of(piece) == unknown && guess != unknown) shown = guess_tile(guess, seat);
            shown.exposed = position.kind_of(piece) == flag && state.shows_flag(seat);
        }
    }
    if (last_move.move) {
        scene.at(point_of(last_move.move->from)).last_from = true;
        scene.at(point_of(last_move.move->to)).last_to = true;
    }
    const auto aimed = show_moves(scene, state, view_options);
    for (const Square square : aimed ? position.route(*aimed) : last_move.passed)
        scene.at(point_of(square)).path = true;
    if (const auto cursor = square_under(view_options.cursor);
        cursor && !position.is_empty(*cursor) && position.kind_at(*cursor) == unknown)
        show_hidden_piece(scene, state, *cursor, view_options.preferences);
    return scene;
}

PositionEditor position_editor() {
    PositionEditor editor{.compose = compose_position, .options = {{"mode", "open"}}};
    for (const Seat seat : all_seats)
        for (const Kind kind : all_kinds) editor.palette.push_back(tile_of(kind, seat));
    return editor;
}

}  // namespace qiguan::junqi::four
