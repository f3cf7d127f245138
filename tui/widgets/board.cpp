#include "tui/widgets/board.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "tui/painters/marks.h"

namespace qiguan::tui {
namespace {

struct CursorKey {
    Key::Code code;
    char digit;
    char letter;
    Point step;
};

// Without Num Lock the keypad's corners are Home, Page Up, End and Page Down.
constexpr std::array<CursorKey, 8> cursor_keys{{
    {Key::Code::up, '8', 'k', {0, -1}},
    {Key::Code::down, '2', 'j', {0, 1}},
    {Key::Code::left, '4', 'h', {-1, 0}},
    {Key::Code::right, '6', 'l', {1, 0}},
    {Key::Code::home, '7', '7', {-1, -1}},
    {Key::Code::page_up, '9', '9', {1, -1}},
    {Key::Code::end, '1', '1', {-1, 1}},
    {Key::Code::page_down, '3', '3', {1, 1}},
}};

}  // namespace

Board::Reaction Board::on_key(const Key& key, const Scene& scene) {
    if (key.confirms() || key.is('5')) return {true, cursor_};
    if (key.is(Key::Code::escape) && picked_) {
        put_down();
        return {true};
    }
    if (key.is(Key::Code::click)) {
        const auto point = point_at(key.spot, scene);
        cursor_ = point.value_or(cursor_);
        return {point.has_value(), point};
    }
    for (const auto& [code, digit, letter, step] : cursor_keys) {
        if (!key.is(code) && !key.is(digit) && !key.is(letter)) continue;
        // The cursor jumps over the holes of a board.
        const Point seen = as_seen(scene, cursor_, facing_);
        for (Point next{seen.x + step.x, seen.y + step.y}; scene.contains(next);
             next = {next.x + step.x, next.y + step.y}) {
            if (scene.at(seen_at(scene, next, facing_)).name.empty()) continue;
            cursor_ = seen_at(scene, next, facing_);
            break;
        }
        return {true};
    }
    return {};
}

std::optional<std::string> Board::choose(Point point, const Scene& scene, const std::vector<Choice>& choices,
                                         bool swapping) {
    const std::optional<Point> from = std::exchange(picked_, std::nullopt);
    if (from == point) return std::nullopt;
    const std::vector<Point> picks = from ? std::vector{*from, point} : std::vector{point};
    if (const auto found = std::ranges::find(choices, picks, &Choice::picks); found != choices.end())
        return found->action;
    if (scene.at(point).liftable && !(from && swapping)) {
        picked_ = point;
        return std::nullopt;
    }
    // After a wrong target the piece stays in hand for another try.
    if (!swapping) picked_ = from;
    // Where pieces move, a point's name alone may be short for a move there, by a piece that was never
    // chosen.
    if (!from && std::ranges::none_of(scene.cells, &Cell::liftable)) return scene.at(point).name;
    return scene.at(from.value_or(point)).name + " " + scene.at(point).name;
}

std::vector<Point> Board::next_picks(const std::vector<Choice>& choices) const {
    std::vector<Point> points;
    for (const Choice& choice : choices) {
        if (!picked_ && !choice.picks.empty()) points.push_back(choice.picks[0]);
        if (picked_ && choice.picks.size() == 2 && choice.picks[0] == picked_)
            points.push_back(choice.picks[1]);
    }
    return points;
}

void Board::next_choice(const Scene& scene, const std::vector<Choice>& choices) {
    const auto order = [&](Point point) { return scene.index(as_seen(scene, point, facing_)); };
    const int count = static_cast<int>(scene.cells.size());
    const std::vector<Point> points = next_picks(choices);
    if (points.empty()) return;
    cursor_ = std::ranges::min(
        points, {}, [&](Point point) { return (order(point) - order(cursor_) - 1 + count) % count; });
}

void Board::place_cursor(const Scene& scene, const std::vector<Choice>& choices) {
    put_down();
    const Point middle =
        seen_at(scene, {scene.width / 2, scene.has_ends ? scene.height * 3 / 4 : scene.height / 2}, facing_);
    const std::vector<Point> points = next_picks(choices);
    const auto distance = [&middle](Point point) {
        return std::abs(point.x - middle.x) + std::abs(point.y - middle.y);
    };
    cursor_ = points.empty() ? middle : std::ranges::min(points, {}, distance);
}

ViewOptions Board::view_options(std::optional<Seat> seat, Options preferences) const {
    return {seat, cursor_, picked_, std::move(preferences)};
}

Overlay Board::overlay(const Scene& scene, const std::vector<Choice>& choices) const {
    return {cursor_, picked_, picked_ || scene.show_choices ? next_picks(choices) : std::vector<Point>{}};
}

PaintedBoard Board::paint(const Scene& scene, Overlay overlay, Size room,
                          const DisplayOptions& display) const {
    BoardView view{.room = room, .display = display, .overlay = std::move(overlay)};
    view.face(facing_);
    return painter_.paint(scene, std::move(view));
}

void Board::rotate(const GameKind& kind) {
    facing_ = edge_of(kind, {.has_ends = true}, kind.next_seat(seat_at(kind, facing_)));
}

void Board::show(Canvas& canvas, Spot spot, const PaintedBoard& painted) {
    canvas.paste(spot, painted.canvas);
    shown_ = {spot.x, spot.y, painted.canvas.size().width, painted.canvas.size().height};
    centres_ = painted.centres;
}

std::optional<Point> Board::point_at(Spot spot, const Scene& scene) const {
    if (!shown_.contains(spot) || centres_.size() != scene.cells.size()) return std::nullopt;
    const Place clicked{spot.x - shown_.x + 0.5, spot.y - shown_.y + 0.5};
    // A cell is about twice as high as it is wide.
    const auto distance = [clicked](const std::optional<Place>& centre) {
        return centre ? std::hypot(clicked.x - centre->x, 2 * (clicked.y - centre->y))
                      : std::numeric_limits<double>::max();
    };
    return scene.point(static_cast<int>(std::ranges::min_element(centres_, {}, distance) - centres_.begin()));
}

Edge edge_of(const GameKind& kind, const Scene& scene, Seat seat) {
    if (!scene.has_ends) return Edge::bottom;
    return static_cast<Edge>(static_cast<int>(seat) * (kind.has_allies() ? 1 : 2));
}

Seat seat_at(const GameKind& kind, Edge edge) {
    return static_cast<Seat>(static_cast<int>(edge) / (kind.has_allies() ? 1 : 2));
}

std::vector<Point> picks_of(const std::vector<Choice>& choices, std::string_view action) {
    const auto found = std::ranges::find(choices, action, &Choice::action);
    return found == choices.end() ? std::vector<Point>{} : found->picks;
}

}  // namespace qiguan::tui
