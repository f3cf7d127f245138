#include "games/junqi/view/scene.h"

#include <cstddef>
#include <vector>

#include "core/base/text.h"
#include "games/junqi/rules/names.h"
#include "games/junqi/rules/notation.h"
#include "games/junqi/rules/options.h"
#include "games/junqi/view/commentary.h"

namespace qiguan::junqi {
namespace {

constexpr std::size_t guess_letters = 3;
constexpr std::size_t tiles_per_help_line = 6;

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

// With one character, so that a whole army fits the panel.
Piece small_tile(Unit unit) {
    Piece piece = tile_of(unit);
    piece.letters = names_of(unit.kind).initial;
    piece.hanzi = names_of(unit.kind).hanzi_initial;
    return piece;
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
                    panel.pieces.push_back(small_tile({*army, kind}));
        panel.pieces_caption = panel.pieces.empty() ? Message{} : msg("junqi|known lost");
        return panel;
    }
    for (const Kind kind : all_kinds)
        panel.pieces.insert(panel.pieces.end(), full_army[kind] - position.alive({*army, kind}),
                            small_tile({*army, kind}));
    return panel;
}

void show_guesses(Scene& scene, const State& state) {
    const Army enemy = state.deductions()->enemy();
    for (const Square square : Squares{state.position().find({enemy, unknown})}) {
        const Kind guess = state.deductions()->at(square).guess;
        if (guess == unknown) continue;
        Piece piece = tile_of({enemy, guess});
        piece.letters.resize(guess_letters);
        piece.hanzi = names_of(guess).hanzi_initial;
        piece.name = msg("junqi|{0} (your guess)", piece.name);
        piece.guessed = true;
        scene.at(point_of(square)).piece = piece;
    }
}

Shortcut guess_menu(Square square) {
    Shortcut menu{.key = 'm', .label = msg("junqi|mark")};
    for (const Kind kind : all_kinds) {
        const char key = to_lower(names_of(kind).initial).front();
        menu.menu.push_back({.key = key, .label = name_of(kind), .action = guess_action(square, kind)});
    }
    menu.menu.push_back({.key = '0', .label = msg("No guess"), .action = guess_action(square, unknown)});
    return menu;
}

Message history_of(const HiddenPiece& piece, Square square) {
    std::vector<Message> victims;
    for (const Kind kind : all_kinds)
        if ((piece.victims & only(kind)) != 0) victims.push_back(name_of(kind));
    const Message taken = joined(victims, msg("list|, "));
    const std::string name = text_of(square);
    if (victims.empty())
        return piece.has_moved ? msg("{0} has moved, but never fought.", name)
                               : msg("{0} has never moved.", name);
    return piece.has_moved ? msg("{0} took your {1}.", name, taken)
                           : msg("{0} has never moved, and took your {1}.", name, taken);
}

std::vector<Message> candidate_lines(const Deductions& deductions, Square square) {
    const KindSet candidates = deductions.candidates(square);
    std::vector<std::vector<Message>> rows;
    for (const Kind kind : all_kinds) {
        if ((candidates & only(kind)) == 0) continue;
        if (rows.empty() || rows.back().size() == tiles_per_help_line) rows.emplace_back();
        rows.back().push_back(msg(names_of(kind).tile));
    }
    std::vector<Message> lines{msg("junqi|{0} can be:", text_of(square))};
    for (const auto& row : rows) lines.push_back(joined(row, Message::verbatim(" ")));
    return lines;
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
    scene.help = {msg("Pick two pieces to swap them."), msg("Flag: in a headquarters."),
                  msg("Mines: on the back two ranks."), msg("Bombs: not on the front rank.")};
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
        scene.shortcuts.push_back(guess_menu(*cursor));
        if (wants_helper(view_options.preferences))
            scene.help = candidate_lines(*state.deductions(), *cursor);
        scene.help.insert(scene.help.begin(), history_of(state.deductions()->at(*cursor), *cursor));
    }
    return scene;
}

std::string guess_action(Square square, Kind kind) {
    return "guess " + text_of(square) + ' ' + std::string(kind == unknown ? "none" : names_of(kind).id);
}

}  // namespace qiguan::junqi
