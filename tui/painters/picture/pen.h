// Cairo, in the few words that a board needs. It draws on pixels and into an SVG file alike.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "tui/painters/board_geometry.h"
#include "tui/terminal/image.h"

struct _cairo;          // NOLINT(bugprone-reserved-identifier)
struct _cairo_surface;  // NOLINT(bugprone-reserved-identifier)

namespace qiguan::tui {

struct Colour {
    std::uint32_t rgb = 0;
    double alpha = 1;

    Colour faded(double share) const { return {rgb, alpha * share}; }
};

struct GradientStop {
    double at;  // from 0 to 1
    Colour colour;
};

// A shape is made first, and then filled or stroked.
class Pen {
public:
    using Drawing = std::function<void(Pen&)>;

    // On a transparent ground.
    static Image to_image(Size size, const Drawing& draw);
    static std::string to_png(Size size, const Drawing& draw);
    static std::string to_svg(Size size, const Drawing& draw);

    Pen(const Pen&) = delete;
    Pen& operator=(const Pen&) = delete;
    ~Pen();

    Pen& circle(Place centre, double radius) { return ellipse(centre, {radius, radius}); }
    Pen& ellipse(Place centre, Place radii);
    Pen& box(Place centre, Place half_size, double corner_radius = 0);
    Pen& lines(std::initializer_list<Place> corners);
    Pen& polygon(std::span<const Place> corners);
    Pen& polygon(std::initializer_list<Place> corners) { return polygon({corners.begin(), corners.size()}); }

    void fill(Colour colour);
    // Without soft edges, which would add many colours to a sixel.
    void fill_hard(Colour colour);
    void fill_radial(Place centre, double radius, std::initializer_list<GradientStop> stops);
    void fill_linear(Place from, Place to, std::initializer_list<GradientStop> stops);
    void stroke(Colour colour, double width);
    // A dash and its gap are as long as each other, and together as long as `period`.
    void stroke_dashed(Colour colour, double width, double period);

    // Centred, in type of that size, or smaller if it would be wider than `room`. Text that no font has
    // becomes a question mark.
    void write(Place centre, std::string_view text, double size, Colour colour, double room = 1e6);

private:
    // Takes over the surface.
    explicit Pen(_cairo_surface* surface);
    void use(Colour colour);

    _cairo* cairo_;
};

}  // namespace qiguan::tui
