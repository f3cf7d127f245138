#include "games/othello/game.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/storage/settings.h"
#include "games/othello/openings/names.h"
#include "games/othello/rules/notation.h"

namespace qiguan::othello {
namespace {

constexpr std::string_view count_stable_id = "stable-discs";
constexpr std::string_view preview_id = "preview";

Point point_of(Square square) {
    return {column_of(square), row_of(square)};
}

int image_of(Square square, int symmetry) {
    return square_image(column_of(square), row_of(square), board_side, symmetry);
}

Piece disc_of(Color color) {
    if (color == Color::first) return {.army = seat_of(color), .letters = "X", .name = msg("black disc")};
    return {.army = seat_of(color), .letters = "O", .name = msg("white disc")};
}

std::string compose_position(const Scene& scene, Seat turn) {
    PerColor<Bitboard> discs;
    for (const Square square : Each{~Bitboard{0}}) {
        const auto& piece = scene.at(point_of(square)).piece;
        if (piece && piece->army) discs[color_of(*piece->army)] |= bit(square);
    }
    return position_text(position_of(discs, color_of(turn)));
}

}  // namespace

OthelloGame::OthelloGame(const Position& start)
    : start_(start), position_(start), opening_(opening_name(start.board)) {
    pass_if_forced();
}

std::unique_ptr<Game> OthelloGame::clone() const {
    return std::make_unique<OthelloGame>(*this);
}

Status OthelloGame::status() const {
    Status status{.turn = seat_of(position_.turn), .alert = pass_notice()};
    if (position_.is_over()) {
        status.phase = Phase::over;
        status.outcome = outcome_of(position_);
    } else {
        status.may_act[status.turn] = true;
    }
    return status;
}

std::vector<Choice> OthelloGame::choices(Seat seat) const {
    std::vector<Choice> choices;
    if (color_of(seat) != position_.turn) return choices;
    for (const Square square : Each{position_.board.moves()})
        choices.push_back({square_name(square), {point_of(square)}});
    return choices;
}

Scene OthelloGame::scene(const ViewOptions& view_options) const {
    Scene scene{.width = board_side, .height = board_side, .cells = std::vector<Cell>(square_count)};
    scene.show_choices = true;
    for (const Square square : Each{~Bitboard{0}}) {
        Cell& cell = scene.at(point_of(square));
        cell.name = square_name(square);
        cell.last_to = last_move_ & bit(square);
        cell.changed = last_flipped_ & bit(square);
    }
    for (const Color color : both_colors) {
        const Bitboard discs = position_.discs(color);
        for (const Square square : Each{discs}) scene.at(point_of(square)).piece = disc_of(color);
        scene.sides[seat_of(color)] = {
            .name = colour_name(color), .army = seat_of(color), .summary = disc_count(count(discs))};
    }
    if (opening_) scene.remark = msg(opening_);
    if (!position_.is_over()) scene.help.push_back(msg("Empty squares: {0}", count(position_.board.empty())));
    if (value_of(view_options.preferences, count_stable_id) == "on") {
        const Bitboard stable = stable_discs(position_.board);
        scene.help.push_back(msg("Stable: Black {0}, White {1}",
                                 count(stable & position_.discs(Color::first)),
                                 count(stable & position_.discs(Color::second))));
    }
    describe_cursor(scene, view_options);
    return scene;
}

void OthelloGame::describe_cursor(Scene& scene, const ViewOptions& view_options) const {
    if (!view_options.cursor || !scene.contains(*view_options.cursor) ||
        view_options.seat != seat_of(position_.turn))
        return;
    const Square square = square_at(view_options.cursor->x, view_options.cursor->y);
    if (!(position_.board.moves() & bit(square))) return;
    const Bitboard flipped = position_.board.flips(square);
    if (value_of(view_options.preferences, preview_id) == "on")
        for (const Square disc : Each{flipped}) scene.at(point_of(disc)).path = true;
    scene.at_cursor = msg("{0} would flip {1}.", square_name(square), count(flipped));
}

std::string OthelloGame::position() const {
    return position_text(position_);
}

Facts OthelloGame::facts() const {
    return {{"discs", fmt::format("{} {}", count(position_.discs(Color::first)),
                                  count(position_.discs(Color::second)))}};
}

OpeningName OthelloGame::opening() const {
    return {opening_ ? msg(opening_) : Message()};
}

std::optional<PositionKey> OthelloGame::key() const {
    SymmetricHash<8> hash('o' << 8 | static_cast<int>(position_.turn));
    for (const Color color : both_colors)
        for (const Square square : Each{position_.discs(color)})
            hash.add(static_cast<int>(color), [square](int symmetry) { return image_of(square, symmetry); });
    return hash.key();
}

MoveCode OthelloGame::move_code(Seat /*seat*/, std::string_view action, int symmetry) const {
    const auto square = parse_square(action);
    return square ? image_of(*square, symmetry) : no_move;
}

Result<Action> OthelloGame::parse(Seat seat, std::string_view typed) const {
    const std::vector<std::string> plies = split_plies(typed);
    if (const auto moves = split_moves(typed); moves.size() == 1 && plies.size() > 1) {
        const auto square = legal_square(seat, moves.front());
        if (!square) return square.failure();
        if (const auto forced = check_passes(plies, *square); !forced) return forced.failure();
        return Action{square_name(*square)};
    }
    std::string text = fold_width(typed);
    std::erase(text, ' ');
    const auto square = legal_square(seat, trim(text));
    if (!square) return square.failure();
    return Action{square_name(*square)};
}

// Passes may be written before and after a move, as `split_turns` leaves them, if they are forced.
Result<void> OthelloGame::check_passes(const std::vector<std::string>& plies, Square move) const {
    Position position = position_;
    if (passed_ && is_pass(plies.front())) position.pass();
    for (const std::string& ply : plies) {
        if (!is_pass(ply)) {
            position.play(move);
            continue;
        }
        if (const auto forced = position.check_pass(); !forced) return forced.failure();
        position.pass();
    }
    return {};
}

Result<MoveInfo> OthelloGame::apply(Seat seat, std::string_view event) {
    if (const auto position = position_set_up(event)) {
        *this = OthelloGame(*position);
        return MoveInfo{.names = {msg("othello|set-up")},
                        .remark = msg("The record sets up discs here."),
                        .is_move = false};
    }
    const auto square = legal_square(seat, event);
    if (!square) return square.failure();
    last_move_ = bit(*square);
    last_flipped_ = position_.board.flips(*square);
    position_.play(*square);
    moves_.push_back(*square);
    if (const char* name = opening_name(position_.board)) opening_ = name;
    pass_if_forced();

    MoveInfo played{.names = {Message::verbatim(square_name(*square))}};
    played.detail = passed_ ? pass_notice() : msg("It flips {0}.", disc_count(count(last_flipped_)));
    // Every move turns discs, so only a corner is worth the sound of a capture.
    if (last_move_ & corners) played.effect = MoveInfo::Effect::capture;
    return played;
}

Result<Square> OthelloGame::legal_square(Seat seat, std::string_view text) const {
    if (is_pass(text)) return fail("You need not pass: when you have no move, your turn is skipped.");
    const auto square = read_square(text);
    if (!square) return square.failure();
    if (const auto legal = position_.check(color_of(seat), *square); !legal) return legal.failure();
    return *square;
}

void OthelloGame::pass_if_forced() {
    passed_ = position_.must_pass();
    if (passed_) position_.pass();
}

Message OthelloGame::pass_notice() const {
    return passed_ ? msg("{0} has no move and passes.", colour_name(other(position_.turn))) : Message{};
}

Outcome outcome_of(const Position& position) {
    const int margin = position.final_score();
    const Color winner = margin > 0 ? Color::first : Color::second;
    const int won = count(position.discs(winner));
    const int lost = count(position.discs(other(winner)));
    const int empty = square_count - won - lost;

    Outcome outcome{.reason = "discs", .explanation = msg("Neither side has more discs: {0} each.", won)};
    if (empty > 0) outcome.details.push_back(msg("othello|Neither side can move."));
    if (margin == 0) return outcome;
    outcome.winner = team_of(winner);
    outcome.explanation = msg("{0} has more discs: {1} to {2}.", colour_name(winner), won, lost);
    if (empty > 0) outcome.details.push_back(msg("With the empty squares: {0}-{1}", won + empty, lost));
    return outcome;
}

PositionEditor position_editor() {
    return {.palette = {disc_of(Color::first), disc_of(Color::second)}, .compose = compose_position};
}

std::vector<Option> scene_preferences() {
    // The preview starts off, because on a slow link it doubles the cost of a cursor step.
    return {switch_option(std::string(preview_id), msg("Preview"),
                          msg("Marks the discs that the move under the cursor would flip."), false),
            switch_option(std::string(count_stable_id), msg("Count stable discs"),
                          msg("Shows how many discs of each side can never be flipped again."), false)};
}

}  // namespace qiguan::othello
