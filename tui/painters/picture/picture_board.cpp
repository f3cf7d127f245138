#include "tui/painters/picture/picture_board.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "core/base/random.h"

namespace qiguan::tui {
namespace {

// A larger picture would take longer to send than it is worth.
constexpr int most_picture_pixels = 1500;
// The band that holds the coordinates, in sizes of their type.
constexpr double coordinate_band = 1.5;

int round_up_to(double pixels, int multiple) {
    return static_cast<int>(std::ceil(pixels / multiple)) * multiple;
}

// Long, faint, wandering streaks. They run across, as sixels do, which keeps them cheap to send.
void draw_grain(Pen& pen, Size size, Colour colour) {
    constexpr int streaks = 70;
    constexpr int pieces = 24;
    constexpr std::uint64_t seed = 19;
    Random random(seed);
    for (int streak = 0; streak < streaks; ++streak) {
        const double middle = (streak + random.fraction()) * size.height / streaks;
        const double thickness = size.height * (0.002 + 0.012 * std::pow(random.fraction(), 3));
        const double phase = random.fraction() * 2 * std::numbers::pi;
        std::vector<Place> edge(2 * pieces + 2);
        for (int piece = 0; piece <= pieces; ++piece) {
            const double along = static_cast<double>(piece) / pieces;
            const double y = middle + size.height * 0.008 * std::sin(4 * along + 7 * middle / size.height);
            edge[piece] = {along * size.width, y};
            edge[edge.size() - 1 - piece] =
                edge[piece] + Place{0, thickness * std::max(0.5 + 0.7 * std::sin(5 * along + phase), 0.0)};
        }
        pen.polygon(edge).fill_hard(colour.faded(0.05));
    }
}

}  // namespace

PictureBoard::PictureBoard(const Scene& scene, const BoardGeometry& geometry, const BoardView& view,
                           Size room, Size cell)
    : scene_(scene),
      geometry_(geometry),
      view_(view),
      palette_(view.display.colour_blind ? colour_blind_palette : classic_palette) {
    const PictureScale& scale = geometry.picture_scale;
    const Size most{std::min(room.width, most_picture_pixels), std::min(room.height, most_picture_pixels)};
    const Place span{geometry.points.width - 1.0, geometry.points.height - 1 + scale.divide};
    const Place steps = span + scale.reach * 2;
    type_size_ = std::round(std::clamp(most.height / std::max(2.2 * steps.y, 36.0), 9.0, 26.0));
    const double band = coordinate_band * type_size_;
    const Place bands{2 * (geometry.ranks.empty() ? band / 3 : band), 2 * band};

    const double down =
        std::min((most.height - bands.y) / steps.y, (most.width - bands.x) / steps.x / scale.aspect);
    const double across =
        std::max(down * scale.aspect, std::min(down * scale.widest_aspect, (most.width - bands.x) / steps.x));
    step_ = {std::max<double>(std::floor(across), cell.width),
             std::max<double>(std::floor(down), cell.height)};
    unit_ = std::min(step_.x, step_.y);
    size_ = {std::min(round_up_to(steps.x * step_.x + bands.x, cell.width), room.width),
             std::min(round_up_to(steps.y * step_.y + bands.y, cell.height), room.height)};
    // A line is sharp when its edges fall between pixels.
    const double half_line = std::fmod(hairline(), 2) / 2;
    origin_ = {std::floor((size_.width - span.x * step_.x) / 2) + half_line,
               std::floor((size_.height - span.y * step_.y) / 2) + half_line};
}

Place PictureBoard::pixel_of(Place place) const {
    const Place seen = geometry_.as_seen(place, view_.flipped, geometry_.picture_scale.divide);
    return origin_ + Place{std::round(seen.x * step_.x), std::round(seen.y * step_.y)};
}

double PictureBoard::hairline() const {
    return std::max(std::floor(unit_ / 40), 1.0);
}

const Surface& PictureBoard::surface() const {
    return geometry_.surface == Background::felt    ? palette_.felt
           : geometry_.surface == Background::field ? palette_.field
                                                    : palette_.wood;
}

void PictureBoard::draw_surface(Pen& pen) const {
    const Place middle{size_.width / 2.0, size_.height / 2.0};
    pen.box(middle, middle).fill(surface().ground);
    if (geometry_.surface == Background::wood) draw_grain(pen, size_, palette_.grain);
    if (geometry_.surface == Background::felt) {
        pen.box(middle, middle).fill(pure_black.faded(0.42));
        const Place first = pixel_of({-0.5, -0.5});
        const Place last =
            pixel_of(place_of({geometry_.points.width, geometry_.points.height}) - Place{0.5, 0.5});
        pen.polygon({first, {last.x, first.y}, last, {first.x, last.y}}).fill_hard(surface().ground);
    }
    // A bevel, lit from the top left.
    const Place end = middle * 2;
    const double width = 2 * hairline() + 2;
    pen.lines({{0, end.y}, {0, 0}, {end.x, 0}}).stroke(pure_white.faded(0.22), width);
    pen.lines({{0, end.y}, end, {end.x, 0}}).stroke(pure_black.faded(0.25), width);
}

void PictureBoard::draw_lines(Pen& pen) const {
    const double thin = hairline();
    const double rail = thin + 2 * std::max(std::round(unit_ / 20), 2.0);
    for (const Stroke stroke : {Stroke::thin, Stroke::border, Stroke::railway})
        for (const BoardLine& line : geometry_.lines) {
            if (line.stroke != stroke) continue;
            const Place from = pixel_of(line.from);
            const Place to = pixel_of(line.to);
            if (stroke == Stroke::thin) {
                pen.lines({from, to}).stroke(surface().line, thin);
            } else if (stroke == Stroke::border) {
                // It grows outwards, so that the squares along it keep their size.
                const Place middle = (from + to) * 0.5;
                const Place outwards{from.x != to.x                 ? 0
                                     : middle.x < size_.width / 2.0 ? -thin / 2
                                                                    : thin / 2,
                                     from.y != to.y                  ? 0
                                     : middle.y < size_.height / 2.0 ? -thin / 2
                                                                     : thin / 2};
                const auto half = [thin](double length) {
                    return length == 0 ? thin : std::abs(length) / 2 + 1.5 * thin;
                };
                pen.box(middle + outwards, {half(to.x - from.x), half(to.y - from.y)}).fill(surface().line);
            } else {
                pen.lines({from, to}).stroke(palette_.railway, rail);
                pen.lines({from, to}).stroke_dashed(pure_white, rail - 2 * thin, 2 * std::round(unit_ / 5));
            }
        }
}

void PictureBoard::draw_site(Pen& pen, Point point) const {
    const Place centre = centre_of(point);
    const Colour line = surface().line;
    const Place share = geometry_.picture_scale.shelter;
    const Place reach{share.x * step_.x, share.y * step_.y};
    switch (geometry_.site(point)) {
        case Site::star: return pen.circle(centre, std::max(0.085 * unit_, 2.3)).fill(line);
        case Site::start: {
            const double gap = std::round(0.075 * unit_);
            const double end = gap + std::round(0.14 * unit_);
            for (const int right : {-1, 1}) {
                if (!scene_.contains({point.x + (view_.flipped ? -right : right), point.y})) continue;
                for (const int down : {-1, 1})
                    pen.lines({centre + Place{right * end, down * gap},
                               centre + Place{right * gap, down * gap},
                               centre + Place{right * gap, down * end}});
            }
            return pen.stroke(line, hairline());
        }
        case Site::post: {
            const Place half{std::round(0.2 * step_.x), std::round(0.2 * step_.y)};
            pen.box(centre, half, unit_ / 12).fill({0xf6f0d8});
            return pen.box(centre, half, unit_ / 12).stroke(line, hairline());
        }
        case Site::camp:
            pen.ellipse(centre, reach).fill(palette_.camp);
            return pen.ellipse(centre, reach).stroke(line, 1.5 * hairline());
        case Site::headquarters: {
            const Place wall{std::round(0.95 * reach.x), std::round(0.9 * reach.y)};
            const auto house = [&]() -> Pen& {
                return pen.polygon({centre + wall, centre + Place{-wall.x, wall.y},
                                    centre + Place{-wall.x, -0.7 * wall.y}, centre + Place{0, -1.45 * wall.y},
                                    centre + Place{wall.x, -0.7 * wall.y}});
            };
            house().fill(palette_.headquarters);
            return house().stroke(line, 1.5 * hairline());
        }
        default: return;
    }
}

void PictureBoard::draw_lettering(Pen& pen) const {
    const Colour colour = surface().lettering;
    for (const Caption& caption : geometry_.captions)
        pen.write(pixel_of(geometry_.place_for(caption, view_.flipped)), caption.text, 0.6 * unit_,
                  caption.army ? palette_.tiles[*caption.army].dark : colour.faded(0.8));

    const Place reach = geometry_.picture_scale.reach;
    const Place inset{(origin_.x - reach.x * step_.x) / 2 + 1, (origin_.y - reach.y * step_.y) / 2 + 1};
    for (int x = 0; x < geometry_.points.width; ++x) {
        const double column = centre_of({x, 0}).x;
        const double bottom = size_.height - inset.y;
        pen.write({column, view_.flipped ? bottom : inset.y}, geometry_.far_files[x], type_size_, colour);
        pen.write({column, view_.flipped ? inset.y : bottom}, geometry_.near_files[x], type_size_, colour);
    }
    for (int y = 0; y < std::ssize(geometry_.ranks); ++y)
        for (const double column : {inset.x, size_.width - inset.x})
            pen.write({column, centre_of({0, y}).y}, geometry_.ranks[y], type_size_, colour);
}

void PictureBoard::draw_base(Pen& pen) const {
    draw_surface(pen);
    draw_lines(pen);
    for (int index = 0; index < std::ssize(scene_.cells); ++index) draw_site(pen, scene_.point(index));
    draw_lettering(pen);
    for (const Area& area : view_.overlay.areas) {
        for (const Point point : area.points) pen.box(centre_of(point), step_ * 0.5);
        pen.fill(palette_.tones[area.tone].faded(0.3));
    }
    draw_pieces(pen);
}

std::vector<Message> PictureBoard::legend() const {
    std::vector<Message> lines = geometry_.legend;
    if (geometry_.shape == PieceShape::disc) lines.push_back(msg("You may play on any ring."));
    if (std::ranges::any_of(scene_.cells, &Cell::dead)) lines.push_back(msg("Faded stones are dead."));
    return lines;
}

Image PictureBoard::base_image() const {
    return Pen::to_image(size_, [this](Pen& pen) { draw_base(pen); });
}

Image PictureBoard::marks_image() const {
    return Pen::to_image(size_, [this](Pen& pen) { draw_marks(pen); });
}

std::string PictureBoard::png() const {
    return Pen::to_png(size_, [this](Pen& pen) { draw_base(pen), draw_marks(pen); });
}

std::string PictureBoard::svg() const {
    return Pen::to_svg(size_, [this](Pen& pen) { draw_base(pen), draw_marks(pen); });
}

}  // namespace qiguan::tui
