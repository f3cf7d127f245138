// A board with a cursor: turns keys and clicks into picks, and picks into the text of an action.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/game/game_kind.h"
#include "tui/painters/painter.h"
#include "tui/terminal/key.h"

namespace qiguan::tui {

class Board {
public:
    // The result of a key press.
    struct Reaction {
        bool handled = false;
        std::optional<Point> chosen;  // the point that was confirmed or clicked
    };

    explicit Board(Painter painter) : painter_(std::move(painter)) {}

    // Arrows, hjkl and the keypad move; Enter, Space, 5 and a click choose.
    Reaction on_key(const Key& key, const Scene& scene);
    // Picks a piece up, puts it back, or completes an action. The action may be illegal: the rules then
    // explain why.
    std::optional<std::string> choose(Point point, const Scene& scene, const std::vector<Choice>& choices,
                                      bool swapping = false);
    // Moves the cursor to the next point that can be picked.
    void next_choice(const Scene& scene, const std::vector<Choice>& choices);

    // Near the player's own end, or in the middle.
    void place_cursor(const Scene& scene, const std::vector<Choice>& choices);
    void set_cursor(Point point) { cursor_ = point; }
    Point cursor() const { return cursor_; }
    std::optional<Point> picked() const { return picked_; }
    void put_down() { picked_.reset(); }
    // The edge of the scene that is at the bottom of the screen.
    Edge facing() const { return facing_; }
    void face(Edge edge) { facing_ = edge; }
    // On to the next seat's edge.
    void rotate(const GameKind& kind);

    ViewOptions view_options(std::optional<Seat> seat, Options preferences) const;
    // The cursor, the piece in hand and where it may go.
    Overlay overlay(const Scene& scene, const std::vector<Choice>& choices) const;

    PaintedBoard paint(const Scene& scene, Overlay overlay, Size room, const DisplayOptions& display) const;
    // Pastes it, and remembers its place for the mouse.
    void show(Canvas& canvas, Spot spot, const PaintedBoard& painted);

private:
    std::vector<Point> next_picks(const std::vector<Choice>& choices) const;
    std::optional<Point> point_at(Spot spot, const Scene& scene) const;

    Painter painter_;
    Point cursor_;
    std::optional<Point> picked_;
    Edge facing_ = Edge::bottom;
    Box shown_;
    std::vector<std::optional<Place>> centres_;
};

// Where a seat sits. A board without ends is not turned for anybody.
Edge edge_of(const GameKind& kind, const Scene& scene, Seat seat);
Seat seat_at(const GameKind& kind, Edge edge);

// The points that a player would pick for an action.
std::vector<Point> picks_of(const std::vector<Choice>& choices, std::string_view action);

}  // namespace qiguan::tui
