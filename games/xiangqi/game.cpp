#include "games/xiangqi/game.h"

#include <cstdint>
#include <utility>

#include "core/base/text.h"
#include "games/xiangqi/openings/ecco.h"
#include "games/xiangqi/openings/names.h"
#include "games/xiangqi/rules/fen.h"
#include "games/xiangqi/rules/illegal_reason.h"
#include "games/xiangqi/rules/move_parser.h"
#include "games/xiangqi/rules/move_writer.h"
#include "games/xiangqi/rules/names.h"
#include "games/xiangqi/view/scene.h"

namespace qiguan::xiangqi {

XiangqiGame::XiangqiGame(const Position& start, Message variant)
    : start_(start), variant_(std::move(variant)), history_(start) {}

std::unique_ptr<Game> XiangqiGame::clone() const {
    return std::make_unique<XiangqiGame>(*this);
}

Status XiangqiGame::status() const {
    Status status{.turn = seat_of(history_.position().turn()), .outcome = history_.outcome()};
    if (status.outcome) {
        status.phase = Phase::over;
    } else {
        status.may_act[status.turn] = true;
        status.alert = history_.alert();
    }
    return status;
}

std::vector<Choice> XiangqiGame::choices(Seat seat) const {
    std::vector<Choice> choices;
    if (color_of(seat) != history_.position().turn() || history_.outcome()) return choices;
    for (const Move move : legal_moves(history_.position()))
        choices.push_back({write_iccs(move), {point_of(move.from), point_of(move.to)}});
    return choices;
}

Scene XiangqiGame::scene(const ViewOptions& view_options) const {
    const auto played_moves = history_.played_moves();
    Scene scene = scene_of(history_.position(), start_,
                           played_moves.empty() ? Move{} : played_moves.back().move, view_options);
    scene.variant = variant_;
    if (first_moves_.size() <= opening_plies) scene.remark = opening_family(opening().ecco);
    return scene;
}

std::string XiangqiGame::position() const {
    return write_fen(history_.position());
}

OpeningName XiangqiGame::opening() const {
    static const std::uint64_t usual_start = read_fen(start_fen)->key();
    if (start_.key() != usual_start) return {};
    const std::string_view code = ecco_code(first_moves_);
    return {opening_name(code), std::string(code)};
}

std::optional<PositionKey> XiangqiGame::key() const {
    const Position& position = history_.position();
    SymmetricHash<2> hash('x' << 8 | static_cast<int>(position.turn()));
    for_each_square(position.pieces(), [&](Square square) {
        const auto [role, side] = position.at(square);
        hash.add(2 * role + static_cast<int>(side),
                 [square](int symmetry) { return symmetry == 0 ? square : mirrored(square); });
    });
    return hash.key();
}

MoveCode XiangqiGame::move_code(Seat /*seat*/, std::string_view action, int symmetry) const {
    const auto move = read_iccs(action);
    if (!move) return no_move;
    const auto [from, to] = symmetry == 0 ? *move : mirrored(*move);
    return from * square_count + to;
}

Result<void> XiangqiGame::check_turn(Seat seat) const {
    const Color turn = history_.position().turn();
    if (color_of(seat) != turn) return fail("xiangqi|It is {0}'s move.", side_name(turn));
    return {};
}

Result<Action> XiangqiGame::parse(Seat seat, std::string_view typed) const {
    if (const auto turn = check_turn(seat); !turn) return turn.failure();
    if (to_lower(trim(typed)) == "pass") return fail("There is no passing in Xiangqi.");
    const auto moves = read_move(history_.position(), typed);
    if (!moves) return moves.failure();
    const Move move = (*moves)[0];
    if (moves->size() > 1)
        return fail("More than one piece can make that move. Write {0} or {1}.", write_iccs(move),
                    write_iccs((*moves)[1]));
    return Action{.text = write_iccs(move), .warning = history_.warning(move)};
}

Result<MoveInfo> XiangqiGame::apply(Seat seat, std::string_view event) {
    if (const auto turn = check_turn(seat); !turn) return turn.failure();
    const Position& position = history_.position();
    const auto move = read_iccs(event);
    if (!move) return fail("\"{0}\" is no move. Write one like h2e2 or C2=5.", excerpt(event));
    if (!is_legal(position, *move)) return Failure{why_illegal(position, *move)};

    MoveInfo played{.names = {Message::verbatim(event), Message::verbatim(write_wxf(position, *move)),
                              Message::verbatim(write_chinese(position, *move))}};
    if (const Chessman captured = position.at(move->to)) {
        played.effect = MoveInfo::Effect::capture;
        played.detail =
            msg("The {0} takes the {1}.", piece_name(position.at(move->from)), piece_name(captured));
    }
    history_.play(*move);
    if (position.in_check()) played.effect = MoveInfo::Effect::check;
    if (first_moves_.size() <= opening_plies) first_moves_.push_back(*move);
    return played;
}

}  // namespace qiguan::xiangqi
