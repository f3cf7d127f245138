// The marks of a picture. Each has a shape of its own, so that none is told by its colour alone.
#include <algorithm>
#include <cmath>
#include <string>

#include "tui/painters/marks.h"
#include "tui/painters/picture/picture_board.h"

namespace qiguan::tui {
namespace {

Colour against_stone(const Cell& cell) {
    return cell.piece && cell.piece->army == Seat::first ? pure_white : Colour{0x141414};
}

void draw_label_shape(Pen& pen, Label::Shape shape, Place centre, double reach, Colour colour) {
    const double side = 0.8 * reach;
    switch (shape) {
        case Label::Shape::triangle:
            pen.polygon({centre + Place{0, -1.1} * reach, centre + Place{0.95, 0.55} * reach,
                         centre + Place{-0.95, 0.55} * reach});
            break;
        case Label::Shape::square: pen.box(centre, {side, side}); break;
        case Label::Shape::circle: pen.circle(centre, reach); break;
        default:
            pen.lines({centre - Place{side, side}, centre + Place{side, side}})
                .lines({centre - Place{side, -side}, centre + Place{side, -side}});
    }
    pen.stroke(colour, std::max(reach / 4, 1.5));
}

}  // namespace

void PictureBoard::draw_last_move(Pen& pen, Point point) const {
    const Cell& cell = scene_.at(point);
    const Place centre = centre_of(point);
    const double width = std::max(0.06 * unit_, 2.0);
    const bool is_stone = geometry_.shape == PieceShape::stone || geometry_.shape == PieceShape::disc;
    if (cell.changed) pen.circle(centre, std::max(0.05 * unit_, 2.0)).fill(palette_.last_move);
    if (cell.last_from) {
        pen.circle(centre, 0.1 * unit_).fill(palette_.last_move);
        pen.circle(centre, 0.2 * unit_).stroke(palette_.last_move, 0.7 * width);
    }
    if (!cell.last_to) return;
    if (is_stone && cell.number == 0 && !label_at(view_.overlay, point))
        pen.circle(centre, 0.17 * unit_).fill(palette_.last_move);
    else
        piece_outline(pen, centre, is_stone ? -width / 2 : width / 2).stroke(palette_.last_move, width);
}

void PictureBoard::draw_point_marks(Pen& pen, Point point) const {
    const Cell& cell = scene_.at(point);
    const Overlay& overlay = view_.overlay;
    const Place centre = centre_of(point);
    const double width = std::max(0.06 * unit_, 2.0);
    const Colour good = palette_.tones[Tone::good];
    const bool is_labelled = label_at(overlay, point) != nullptr;
    draw_last_move(pen, point);
    if (cell.number > 0 && !is_labelled && !cell.dead)
        pen.write(centre, std::to_string(cell.number), 0.52 * unit_, against_stone(cell), 0.78 * unit_);
    if (cell.path && !cell.last_to)
        pen.circle(centre, (cell.piece ? 0.2 : 0.09) * unit_).stroke(palette_.tones[Tone::note], width);
    if (cell.danger) {
        piece_outline(pen, centre, 0).fill(palette_.danger.faded(0.2));
        piece_outline(pen, centre, 0).stroke_dashed(palette_.danger, 1.5 * width, 0.28 * unit_);
    }
    if (overlay.picked == point) {
        piece_outline(pen, centre, 0).fill(good.faded(0.22));
        piece_outline(pen, centre, width / 2).stroke(good, 1.5 * width);
    }
    if (!is_target(overlay, point) || is_labelled) return;
    if (cell.piece) {
        piece_outline(pen, centre, width / 2).stroke(good, width);
        pen.circle(centre + Place{0.8 * piece_reach().x, -0.8 * piece_reach().y}, 0.12 * unit_).fill(good);
    } else if (geometry_.surface == Background::felt) {
        pen.circle(centre, 0.16 * unit_).stroke(surface().lettering.faded(0.6), 0.6 * width);
    } else {
        pen.circle(centre, 0.14 * unit_).fill(good);
    }
}

void PictureBoard::draw_arrow(Pen& pen, const Arrow& arrow) const {
    const bool on_felt = geometry_.surface == Background::felt;
    const Colour colour = (on_felt ? palette_.label_tones : palette_.tones)[arrow.tone];
    const Place from = centre_of(arrow.from);
    const Place to = centre_of(arrow.to);
    const double width = std::max(0.08 * unit_, 2.0);
    if (arrow.from == arrow.to) {
        piece_outline(pen, to, -width / 2).fill(colour.faded(0.4));
        piece_outline(pen, to, -width / 2).stroke(colour, width);
        if (arrow.tone == Tone::bad) draw_label_shape(pen, Label::Shape::cross, to, 0.22 * unit_, colour);
        return;
    }

    const double length = std::hypot(to.x - from.x, to.y - from.y);
    const Place along = (to - from) * (1 / length);
    const Place across{-along.y, along.x};
    const double size = (arrow.tone == Tone::minor ? 0.7 : 1) * unit_;
    // It leaves the writing on both pieces clear.
    const Place reach = piece_reach();
    const double clearance = 0.75 * std::hypot(reach.x * along.x, reach.y * along.y);
    const Place tail = from + along * clearance;
    const Place tip = to - along * (scene_.at(arrow.to).piece ? 0.7 * clearance : 0);
    const Place neck = tip - along * std::min(0.42 * size, length - 1.7 * clearance);
    const auto outline = [&]() -> Pen& {
        return pen.polygon({tail + across * (0.045 * size), neck + across * (0.085 * size),
                            neck + across * (0.24 * size), tip, neck - across * (0.24 * size),
                            neck - across * (0.085 * size), tail - across * (0.045 * size)});
    };
    // A bad move's arrow is hollow.
    outline().fill(colour.faded(arrow.tone == Tone::bad ? 0.35 : 0.9));
    outline().stroke(arrow.tone == Tone::bad ? colour : pure_white.faded(0.75),
                     (arrow.tone == Tone::bad ? 1.6 : 1) * hairline());
}

void PictureBoard::draw_label(Pen& pen, const Label& label) const {
    const Cell& cell = scene_.at(label.point);
    const bool has_writing =
        cell.piece && (geometry_.shape == PieceShape::token || geometry_.shape == PieceShape::tile);
    Place centre = centre_of(label.point);
    double radius = std::min(piece_reach().x, piece_reach().y);
    Colour ink = against_stone(cell);
    if (has_writing) {
        centre = centre + Place{0.75 * piece_reach().x, -0.75 * piece_reach().y};
        radius = 0.24 * unit_;
    }
    if (has_writing || label.tone || (!cell.piece && geometry_.surface != Background::wood)) {
        pen.circle(centre, radius).fill(palette_.label_tones[label.tone.value_or(Tone::note)]);
        ink = against_stone({});
    } else if (!cell.piece) {
        pen.circle(centre, 0.8 * radius).fill(surface().ground);
    }
    if (label.shape != Label::Shape::none)
        return draw_label_shape(pen, label.shape, centre, 0.55 * radius, ink);
    const std::string& text = label.longer.empty() ? label.text : label.longer;
    pen.write(centre, text, (label.tone ? 0.95 : 1.3) * radius, ink, 1.75 * radius);
}

// Four corners of whole pixels, which are few to send.
void PictureBoard::draw_cursor(Pen& pen, Point point) const {
    const Place centre = centre_of(point);
    const double width = std::round(std::clamp(0.07 * unit_, 2.0, 5.0));
    const double length = std::round(std::clamp(0.24 * unit_, 6.0, 18.0));
    const Place reach = geometry_.shape == PieceShape::tile   ? piece_reach() + Place{2, 2} * width
                        : geometry_.shape == PieceShape::disc ? step_ * 0.5 - Place{1, 1} * hairline()
                                                              : Place{0.5, 0.5} * unit_;
    for (const int right : {-1, 1})
        for (const int down : {-1, 1}) {
            const Place corner{std::floor(centre.x + right * reach.x + 0.5),
                               std::floor(centre.y + down * reach.y + 0.5)};
            const auto inward = [&](double x, double y) { return corner - Place{right * x, down * y}; };
            pen.polygon({corner, inward(length, 0), inward(length, width), inward(width, width),
                         inward(width, length), inward(0, length)});
        }
    pen.fill(geometry_.surface == Background::felt ? palette_.bright_cursor : palette_.cursor);
}

void PictureBoard::draw_marks(Pen& pen) const {
    const Overlay& overlay = view_.overlay;
    for (int index = 0; index < std::ssize(scene_.cells); ++index) draw_point_marks(pen, scene_.point(index));
    for (const Tone tone : {Tone::minor, Tone::note, Tone::bad, Tone::good})
        for (const Arrow& arrow : overlay.arrows)
            if (arrow.tone == tone) draw_arrow(pen, arrow);
    for (const Label& label : overlay.labels) draw_label(pen, label);
    if (overlay.cursor) draw_cursor(pen, *overlay.cursor);
}

}  // namespace qiguan::tui
