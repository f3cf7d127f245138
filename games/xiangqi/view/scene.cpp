#include "games/xiangqi/view/scene.h"

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "core/storage/settings.h"
#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/names.h"

namespace qiguan::xiangqi {
namespace {

constexpr std::array most_valuable_first{chariot, cannon, horse, elephant, advisor, soldier};

// How each piece moves, in two lines of the panel.
constexpr PerRole<std::array<const char*, 2>> tips{{
    {translatable("General: one step along a line,"), translatable("never out of the palace")},
    {translatable("Advisor: one diagonal step,"), translatable("never out of the palace")},
    {translatable("Elephant: two diagonal steps,"), translatable("no jumping, no river crossing")},
    {translatable("Horse: one step straight, if it"), translatable("is free, and then one diagonal")},
    {translatable("Chariot: any distance along a"), translatable("line, without jumping")},
    {translatable("Cannon: moves like a chariot,"), translatable("captures by jumping one piece")},
    {translatable("Soldier: one step forward, or"), translatable("sideways once over the river")},
}};

// The sides' characters and letters all differ, so that the board can be read without colour. With it, both
// have the same chariot, horse and cannon, as mainland sets do.
Piece piece_of(Chessman piece) {
    static constexpr PerColor<std::u32string_view> hanzi{U"帥仕相傌俥炮兵", U"將士象馬車砲卒"};
    static constexpr PerColor<std::u32string_view> shared{U"帥仕相馬車炮兵", U"將士象馬車炮卒"};
    const std::string letter(1, role_letters[piece.role]);
    return {.army = seat_of(piece.side),
            .letters = piece.side == red ? letter : to_lower(letter),
            .hanzi = to_utf8(hanzi[piece.side].substr(piece.role, 1)),
            .name = piece_name(piece),
            .shared_hanzi = to_utf8(shared[piece.side].substr(piece.role, 1))};
}

Square square_of(Point point) {
    return square_at(point.x, rank_count - 1 - point.y);
}

SidePanel panel_of(Color side, const Position& position, const Position& start) {
    SidePanel panel{.name = side_name(side), .army = seat_of(side), .pieces_caption = msg("xiangqi|taken")};
    const Color enemy = other(side);
    for (const Role role : most_valuable_first)
        panel.pieces.insert(panel.pieces.end(),
                            count(start.pieces(enemy, role)) - count(position.pieces(enemy, role)),
                            piece_of({role, enemy}));
    return panel;
}

void explain_focus(Scene& scene, const Position& position, const ViewOptions& view_options) {
    const auto piece_at = [&](const std::optional<Point>& point) {
        return point && scene.contains(*point) ? position.at(square_of(*point)) : Chessman{};
    };
    if (const Chessman piece = piece_at(view_options.cursor); piece && !view_options.picked)
        scene.at_cursor =
            piece.side == red ? msg("Red {0}.", piece_name(piece)) : msg("Black {0}.", piece_name(piece));
    if (const Chessman piece = piece_at(view_options.picked);
        piece && value_of(view_options.preferences, "tips") == "on")
        for (const char* line : tips[piece.role]) scene.help.push_back(msg(line));
}

std::string compose_fen(const Scene& scene, Seat turn) {
    Position position;
    for (const Square square : Squares(whole_board)) {
        const std::optional<Piece>& piece = scene.at(point_of(square)).piece;
        if (!piece || !piece->army) continue;
        if (const auto role = role_from_letter(static_cast<unsigned char>(piece->letters[0])))
            position.put(square, {*role, color_of(*piece->army)});
    }
    position.set_turn(color_of(turn));
    return write_fen(position);
}

}  // namespace

Scene scene_of(const Position& position, const Position& start, Move last, const ViewOptions& view_options) {
    Scene scene{.width = file_count,
                .height = rank_count,
                .cells = std::vector<Cell>(square_count),
                .has_ends = true};
    for (const Square square : Squares(whole_board)) {
        Cell& cell = scene.at(point_of(square));
        cell.name = square_name(square);
        if (const Chessman piece = position.at(square)) {
            cell.piece = piece_of(piece);
            cell.liftable = piece.side == position.turn();
        }
    }
    if (last) {
        scene.at(point_of(last.from)).last_from = true;
        scene.at(point_of(last.to)).last_to = true;
    }
    scene.at(point_of(position.general_of(position.turn()))).danger = position.in_check();
    for (const Color side : both_colors) scene.sides[seat_of(side)] = panel_of(side, position, start);
    explain_focus(scene, position, view_options);
    return scene;
}

Option tips_preference() {
    return switch_option("tips", msg("Piece tips"), msg("Say how a piece moves when it is picked up."), true);
}

PositionEditor position_editor() {
    PositionEditor editor{.compose = compose_fen};
    for (const Color side : both_colors)
        for (const Role role : all_roles) editor.palette.push_back(piece_of({role, side}));
    return editor;
}

}  // namespace qiguan::xiangqi
