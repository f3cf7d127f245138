#include "games/go/game.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include "core/base/text.h"
#include "games/go/openings/names.h"
#include "games/go/rules/notation.h"
#include "games/go/view/scene.h"

namespace qiguan::go {
namespace {

using Type = Action::Type;

constexpr std::size_t moves_with_opening_shown = 20;
constexpr std::array<std::string_view, 5> chinese_passes{"停一手", "停着", "虚手", "虚着", "弃权"};

Message record_remark(const Position& position, Color side, Vertex move) {
    if (stone_of(side) != position.board().turn()) {
        const bool anybody_may = position.marks() || position.board().last_move() == nowhere;
        return anybody_may ? Message() : msg("go|{0} moves out of turn.", side_name(side));
    }
    const std::string name = vertex_name(move, position.size());
    switch (position.ban_on(move)) {
        case Ban::suicide: return msg("{0} is suicide, which the rules forbid.", name);
        case Ban::ko: return msg("{0} retakes the ko at once, which the rules forbid.", name);
        case Ban::superko: return msg("{0} repeats an earlier position, which the rules forbid.", name);
        default: return {};
    }
}

}  // namespace

Result<Position> position_of(const Setup& setup) {
    const auto options = complete_options(rule_options(), setup.options);
    const auto start = options ? start_of({*options, setup.position}) : options.failure();
    if (!start) return start.failure();
    return Position(*start, rules_of(*options));
}

Status GoGame::status() const {
    Status status{.turn = seat_of(color_of(position_.board().turn()))};
    const auto& marks = position_.marks();
    if (position_.is_counted()) {
        status.phase = Phase::over;
        status.outcome = position_.count().outcome();
    } else if (position_.is_long_cycle()) {
        status.phase = Phase::over;
        status.outcome = {std::nullopt, "repetition",
                          msg("The position keeps repeating: the game has no result.")};
    } else if (marks) {
        status.phase = Phase::counting;
        for (const Color side : both_colors) status.may_act[seat_of(side)] = !marks->accepted[side];
        status.needs_proposal = !marks->begun;
        status.alert = msg("Mark the dead groups, then accept or play on.");
    } else {
        status.may_act[status.turn] = true;
        if (position_.opponent_passed()) status.alert = msg("A second pass ends the game.");
    }
    return status;
}

std::vector<Choice> GoGame::choices(Seat seat) const {
    std::vector<Choice> choices;
    if (!status().may_act[seat]) return choices;
    const int size = position_.size();
    if (!position_.marks()) {
        for (const Vertex move : position_.legal_moves()) {
            choices.push_back({vertex_name(move, size), {}});
            if (move != pass) choices.back().picks = {point_of(move)};
        }
        return choices;
    }
    choices.push_back({action_text({.type = Type::accept, .revision = position_.revision()}, size), {}});
    choices.push_back({action_text({.type = Type::resume}, size), {}});
    for (Vertex vertex = 0; vertex < vertex_count; ++vertex)
        if (is_stone(position_.board().at(vertex)))
            choices.push_back({action_text({Type::dead, vertex}, size), {point_of(vertex)}});
    return choices;
}

Scene GoGame::scene(const ViewOptions& view_options) const {
    Scene scene = scene_of(position_, view_options);
    const std::string_view wanted = value_of(view_options.preferences, numbers_preference);
    const int count = static_cast<int>(moves_.size());
    // Where a point was played on more than once, the last move is the one that put its stone there.
    for (int index = wanted == "all" ? 0 : std::max(count - parse_int(wanted).value_or(0), 0); index < count;
         ++index)
        if (const Vertex move = moves_[index].vertex; move != pass && scene.at(point_of(move)).piece)
            scene.at(point_of(move)).number = moves_before_start_ + index + 1;
    if (moves_.size() <= moves_with_opening_shown) scene.remark = opening().name;
    return scene;
}

std::string GoGame::position() const {
    return position_text(position_.board().diagram());
}

Facts GoGame::facts() const {
    const Board& board = position_.board();
    return {{"size", std::to_string(board.size())},
            {"komi", points_text(position_.rules().komi)},
            {"captures", std::to_string(board.captures_by(Color::first)) + " " +
                             std::to_string(board.captures_by(Color::second))},
            {"rules", std::string(position_.rules().info().id)},
            {"handicap", std::to_string(position_.rules().handicap)}};
}

OpeningName GoGame::opening() const {
    if (start_.size != largest_size || start_.stones != PerColor<VertexSet>()) return {};
    std::vector<Vertex> black_stones;
    for (const auto& [side, vertex] : std::span(moves_).first(std::min(moves_.size(), 2 * named_stones)))
        if (side == Color::first && vertex != pass) black_stones.push_back(vertex);
    return {opening_name(black_stones)};
}

// The ko and the komi are left out: players count the same stones as the same opening.
std::optional<PositionKey> GoGame::key() const {
    const Board& board = position_.board();
    const int size = board.size();
    SymmetricHash<symmetry_count> hash(size << 16 | 'g' << 8 | static_cast<int>(board.turn()));
    for (int y = 0; y < size; ++y)
        for (int x = 0; x < size; ++x)
            if (const Stone stone = board.at(vertex_at(x, y)); stone != Stone::empty)
                hash.add(static_cast<int>(stone),
                         [=](int symmetry) { return square_image(x, y, size, symmetry); });
    return hash.key();
}

MoveCode GoGame::move_code(Seat seat, std::string_view action, int symmetry) const {
    const auto move = read_move(action, position_.size());
    if (!move || stone_of(color_of(seat)) != position_.board().turn()) return no_move;
    return *move == pass ? most_points
                         : square_image(column_of(*move), row_of(*move), position_.size(), symmetry);
}

Result<qiguan::Action> GoGame::parse(Seat seat, std::string_view typed) const {
    std::string text = to_lower(trim(fold_width(typed)));
    if (std::ranges::count(chinese_passes, text) > 0) text = "pass";
    auto action = read_action(text, position_.size());
    if (!action) return action.failure();
    if (action->type == Type::setup) return fail("Only a record can set up stones during a game.");
    if (action->type == Type::move && position_.marks() && action->vertex != pass) action->type = Type::dead;
    if (action->type == Type::accept && !action->revision) action->revision = position_.revision();
    const auto checked = action->type == Type::move ? check_live_move(color_of(seat), action->vertex)
                                                    : check_counting(color_of(seat), *action);
    if (!checked) return checked.failure();
    return qiguan::Action{action_text(*action, position_.size())};
}

Result<MoveInfo> GoGame::apply(Seat seat, std::string_view event) {
    if (position_.is_counted()) return fail("go|The game is over.");
    const auto action = read_action(event, position_.size());
    if (!action) return action.failure();
    if (action->type == Type::move) return apply_move(color_of(seat), action->vertex);
    if (action->type == Type::setup) {
        position_.set_up(action->placement.applied_to(position_.board().diagram()));
        start_ = position_.board().diagram();
        moves_before_start_ += static_cast<int>(moves_.size());
        moves_.clear();
        return MoveInfo{
            .names = {msg("go|set-up")}, .remark = msg("The record sets up stones here."), .is_move = false};
    }
    if (const auto checked = check_counting(color_of(seat), *action); !checked) return checked.failure();
    return apply_counting(color_of(seat), *action);
}

Result<void> GoGame::check_live_move(Color side, Vertex move) const {
    if (position_.is_counted()) return fail("go|The game is over.");
    if (position_.marks()) return fail("Both have passed. Accept the count, or resume to play on.");
    if (stone_of(side) != position_.board().turn())
        return fail("go|It is {0}'s move.", side_name(other(side)));
    if (position_.ban_on(move) != Ban::none) return Failure{illegal_reason(position_, move)};
    return {};
}

Result<void> GoGame::check_counting(Color side, const Action& action) const {
    const auto& marks = position_.marks();
    if (position_.is_counted()) return fail("go|The game is over.");
    if (!marks) return fail("Counting begins when both players have passed.");
    if (marks->accepted[side]) return fail("{0} has already accepted these marks.", side_name(side));
    if (action.type == Type::propose && marks->begun)
        return fail("The dead stones have already been proposed.");
    if (action.type == Type::accept && action.revision.value_or(position_.revision()) != position_.revision())
        return fail("The marks have changed. Look again before you accept.");
    for (const Vertex point : action.type == Type::dead ? VertexSet(action.vertex) : action.stones)
        if (!is_stone(position_.board().at(point)))
            return fail("There is no stone on {0} to mark.", vertex_name(point, position_.size()));
    return {};
}

Result<MoveInfo> GoGame::apply_move(Color side, Vertex move) {
    if (position_.ban_on(move) == Ban::occupied) return Failure{illegal_reason(position_, move)};
    MoveInfo played{
        .names = {move == pass ? msg("go|pass") : Message::verbatim(vertex_name(move, position_.size()))},
        .remark = record_remark(position_, side, move)};
    position_.play_unchecked(stone_of(side), move);
    moves_.push_back({side, move});
    if (const int taken = position_.last_taken().size(); taken > 0) {
        played.effect = MoveInfo::Effect::capture;
        played.detail = taken == 1 ? msg("It takes a stone.") : msg("It takes {0} stones.", taken);
    }
    return played;
}

MoveInfo GoGame::apply_counting(Color side, const Action& action) {
    const Board& board = position_.board();
    MoveInfo played{.is_move = false};
    if (action.type == Type::propose) {
        VertexSet dead;
        for (const Vertex stone : action.stones) dead |= board.chain_stones(stone);
        position_.mark_dead(dead);
        played.names = {msg("go|count")};
        played.detail = msg("Stones that look dead: {0}.", dead.size());
    } else if (action.type == Type::dead) {
        const std::string name = vertex_name(action.vertex, board.size());
        position_.mark_dead(position_.marks()->dead ^ board.chain_stones(action.vertex));
        const bool dead = position_.marks()->dead.contains(action.vertex);
        played.names = {dead ? msg("go|{0} dead", name) : msg("go|{0} alive", name)};
        played.detail = dead ? msg("{0} marks {1} as dead.", side_name(side), name)
                             : msg("{0} marks {1} as alive.", side_name(side), name);
    } else if (action.type == Type::accept) {
        position_.accept(side);
        played.names = {msg("go|accept")};
        played.detail = msg("{0} accepts the count.", side_name(side));
    } else {
        position_.resume();
        played.names = {msg("go|play on")};
        played.detail = msg("{0} wants to play on.", side_name(side));
    }
    return played;
}

}  // namespace qiguan::go
