#include "tui/painters/picture/pen.h"

#include <cairo-svg.h>
#include <cairo.h>

#include <algorithm>
#include <cmath>
#include <new>
#include <numbers>

#include "tui/painters/picture/fonts.h"

namespace qiguan::tui {
namespace {

constexpr double quarter_turn = std::numbers::pi / 2;

double channel_of(Colour colour, int shift) {
    return (colour.rgb >> shift & 0xff) / 255.0;
}

cairo_status_t append_bytes(void* bytes, const unsigned char* data, unsigned size) {
    static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), size);
    return CAIRO_STATUS_SUCCESS;
}

// Takes over the pattern.
void fill_with_gradient(cairo_t* cairo, cairo_pattern_t* pattern, std::initializer_list<GradientStop> stops) {
    for (const auto& [at, colour] : stops)
        cairo_pattern_add_color_stop_rgba(pattern, at, channel_of(colour, 16), channel_of(colour, 8),
                                          channel_of(colour, 0), colour.alpha);
    cairo_set_source(cairo, pattern);
    cairo_fill(cairo);
    cairo_pattern_destroy(pattern);
}

}  // namespace

Pen::Pen(cairo_surface_t* surface) : cairo_(cairo_create(surface)) {
    cairo_surface_destroy(surface);
    cairo_font_options_t* options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_set_font_options(cairo_, options);
    cairo_font_options_destroy(options);
}

Pen::~Pen() {
    cairo_destroy(cairo_);
}

Image Pen::to_image(Size size, const Drawing& draw) {
    Image image(size);
    Pen pen(cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(image.pixels.data()),
                                                CAIRO_FORMAT_ARGB32, size.width, size.height,
                                                size.width * static_cast<int>(sizeof(Pixel))));
    draw(pen);
    cairo_surface_flush(cairo_get_target(pen.cairo_));
    return image;
}

std::string Pen::to_png(Size size, const Drawing& draw) {
    Pen pen(cairo_image_surface_create(CAIRO_FORMAT_RGB24, size.width, size.height));
    draw(pen);
    std::string bytes;
    if (cairo_surface_write_to_png_stream(cairo_get_target(pen.cairo_), append_bytes, &bytes) !=
        CAIRO_STATUS_SUCCESS)
        throw std::bad_alloc();
    return bytes;
}

std::string Pen::to_svg(Size size, const Drawing& draw) {
    std::string bytes;
    Pen pen(cairo_svg_surface_create_for_stream(append_bytes, &bytes, size.width, size.height));
    cairo_svg_surface_set_document_unit(cairo_get_target(pen.cairo_), CAIRO_SVG_UNIT_PX);
    draw(pen);
    cairo_surface_finish(cairo_get_target(pen.cairo_));
    return bytes;
}

Pen& Pen::ellipse(Place centre, Place radii) {
    cairo_save(cairo_);
    cairo_translate(cairo_, centre.x, centre.y);
    cairo_scale(cairo_, std::max(radii.x, 0.1), std::max(radii.y, 0.1));
    cairo_new_sub_path(cairo_);
    cairo_arc(cairo_, 0, 0, 1, 0, 4 * quarter_turn);
    cairo_restore(cairo_);
    return *this;
}

Pen& Pen::box(Place centre, Place half_size, double corner_radius) {
    const Place inner = half_size - Place{corner_radius, corner_radius};
    cairo_new_sub_path(cairo_);
    int quarter = 0;
    for (const Place corner : {inner, {-inner.x, inner.y}, inner * -1, {inner.x, -inner.y}}) {
        cairo_arc(cairo_, centre.x + corner.x, centre.y + corner.y, corner_radius, quarter * quarter_turn,
                  (quarter + 1) * quarter_turn);
        ++quarter;
    }
    cairo_close_path(cairo_);
    return *this;
}

Pen& Pen::lines(std::initializer_list<Place> corners) {
    cairo_new_sub_path(cairo_);
    for (const Place corner : corners) cairo_line_to(cairo_, corner.x, corner.y);
    return *this;
}

Pen& Pen::polygon(std::span<const Place> corners) {
    cairo_new_sub_path(cairo_);
    for (const Place corner : corners) cairo_line_to(cairo_, corner.x, corner.y);
    cairo_close_path(cairo_);
    return *this;
}

void Pen::use(Colour colour) {
    cairo_set_source_rgba(cairo_, channel_of(colour, 16), channel_of(colour, 8), channel_of(colour, 0),
                          colour.alpha);
}

void Pen::fill(Colour colour) {
    use(colour);
    cairo_fill(cairo_);
}

void Pen::fill_hard(Colour colour) {
    cairo_set_antialias(cairo_, CAIRO_ANTIALIAS_NONE);
    fill(colour);
    cairo_set_antialias(cairo_, CAIRO_ANTIALIAS_DEFAULT);
}

void Pen::fill_radial(Place centre, double radius, std::initializer_list<GradientStop> stops) {
    fill_with_gradient(cairo_, cairo_pattern_create_radial(centre.x, centre.y, 0, centre.x, centre.y, radius),
                       stops);
}

void Pen::fill_linear(Place from, Place to, std::initializer_list<GradientStop> stops) {
    fill_with_gradient(cairo_, cairo_pattern_create_linear(from.x, from.y, to.x, to.y), stops);
}

void Pen::stroke(Colour colour, double width) {
    use(colour);
    cairo_set_line_width(cairo_, width);
    cairo_stroke(cairo_);
}

void Pen::stroke_dashed(Colour colour, double width, double period) {
    const double dash = period / 2;
    cairo_set_dash(cairo_, &dash, 1, 0);
    stroke(colour, width);
    cairo_set_dash(cairo_, nullptr, 0, 0);
}

void Pen::write(Place centre, std::string_view text, double size, Colour colour, double room) {
    cairo_font_face_t* font = font_for(text);
    const std::string shown(font ? text : "?");
    cairo_set_font_face(cairo_, font ? font : font_for(shown));
    cairo_set_font_size(cairo_, size);
    cairo_text_extents_t ink{};
    cairo_text_extents(cairo_, shown.c_str(), &ink);
    if (ink.width > room) {
        size *= room / ink.width;
        cairo_set_font_size(cairo_, size);
        cairo_text_extents(cairo_, shown.c_str(), &ink);
    }
    // Letters share a baseline, whatever their heights. A Hanzi is centred by its ink.
    constexpr double half_capital = 0.36;
    const bool is_latin = std::ranges::all_of(shown, [](char byte) { return (byte & 0x80) == 0; });
    const double baseline = is_latin ? half_capital * size : -ink.y_bearing - ink.height / 2;
    cairo_move_to(cairo_, std::round(centre.x - ink.x_bearing - ink.width / 2),
                  std::round(centre.y + baseline));
    use(colour);
    cairo_show_text(cairo_, shown.c_str());
    cairo_new_path(cairo_);
}

}  // namespace qiguan::tui
