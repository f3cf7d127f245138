// What an empty board looks like: its lines, its points and its lettering. Each game has one geometry, from
// which both the text and the picture are drawn.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/game/scene.h"
#include "tui/terminal/geometry.h"
#include "tui/terminal/style.h"

namespace qiguan::tui {

// On a board, the point (x, y) is at the place (x, y). On the screen, a place is in cells or in pixels.
struct Place {
    double x = 0;
    double y = 0;

    Place operator+(Place offset) const { return {x + offset.x, y + offset.y}; }
    Place operator-(Place offset) const { return {x - offset.x, y - offset.y}; }
    Place operator*(double factor) const { return {x * factor, y * factor}; }
};

inline Place place_of(Point point) {
    return {static_cast<double>(point.x), static_cast<double>(point.y)};
}

// What stands at a cell of the scene.
enum class Site : std::uint8_t {
    none,  // a hole in a board that is not a rectangle
    crossing,
    star,
    start,   // where a cannon or a soldier starts
    square,  // between the lines
    post,
    camp,
    headquarters,
};

enum class PieceShape : std::uint8_t {
    stone,
    disc,   // flat, and turned over in play
    token,  // round, with a character
    tile,   // oblong, with a name
};

enum class Stroke : std::uint8_t { none, thin, border, railway };

// Level, upright or diagonal.
struct BoardLine {
    Place from;
    Place to;
    Stroke stroke = Stroke::thin;
};

struct Caption {
    Place centre;
    std::string text;
    // The army that it names, in that army's colour. It then turns with the board, where any other stays.
    std::optional<Seat> army;
};

// One size of the board in text, in cells.
struct TextScale {
    Size step;       // from one point to the next
    Size piece;      // a tile; for a round piece, its width and the rows that it touches
    Place margin;    // from each edge to the middle of the nearest point
    int divide = 0;  // extra rows between the two halves
    // Where the steps are uneven, a digit for each of them. `step` is then the least.
    std::string_view steps_across;
    std::string_view steps_down;
};

// The proportions of the picture, in steps from one point to the next.
struct PictureScale {
    double aspect = 1;          // a step across, in steps down
    Place reach;                // how far the pieces and the lines go beyond the outer points
    double divide = 0;          // extra room between the two halves
    double widest_aspect = 0;   // to which a step across grows, if there is room to spare
    Place tile{0.34, 0.35};     // half the size of a tile
    Place shelter{0.43, 0.47};  // and of a camp or a headquarters
};

struct BoardGeometry {
    Size points;  // columns and rows
    Background surface = Background::wood;
    PieceShape shape = PieceShape::stone;
    std::vector<Site> sites;  // by cell of the scene
    std::vector<BoardLine> lines;
    std::vector<Caption> captions;

    // The coordinates, by column and by row of the scene. Any of them may be empty.
    std::vector<std::string> far_files;  // on the second seat's edge
    std::vector<std::string> near_files;
    std::vector<std::string> ranks;
    bool has_ranks_on_right = false;

    std::string_view army_letters;           // by seat, for narrow tiles without colour
    std::span<const TextScale> text_scales;  // the largest first
    PictureScale picture_scale;
    std::vector<Message> legend;  // of the pieces and the terrain, in lines of up to 32 cells

    // A board of one kind of site, with the coordinates that the scene's names have.
    static BoardGeometry of(const Scene& scene, Site site);

    Site& site(Point point) { return sites[point.y * points.width + point.x]; }
    Site site(Point point) const { return sites[point.y * points.width + point.x]; }
    void add_line(Point from, Point to, Stroke stroke = Stroke::thin) {
        lines.push_back({place_of(from), place_of(to), stroke});
    }
    // Where a caption goes, so that `as_seen` puts it in its place.
    Place place_for(const Caption& caption, bool flipped) const;
    // In steps from the top left point on the screen.
    Place as_seen(Place place, bool flipped, double divide) const;
};

BoardGeometry xiangqi_geometry(const Scene& scene, const DisplayOptions& display);
BoardGeometry go_geometry(const Scene& scene, const DisplayOptions& display);
BoardGeometry othello_geometry(const Scene& scene, const DisplayOptions& display);
BoardGeometry junqi_geometry(const Scene& scene, const DisplayOptions& display);
BoardGeometry junqi4_geometry(const Scene& scene, const DisplayOptions& display);

}  // namespace qiguan::tui
