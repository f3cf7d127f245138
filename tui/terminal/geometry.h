// Places and sizes on the screen, in cells.
#pragma once

namespace qiguan::tui {

struct Spot {
    int x = 0;
    int y = 0;

    Spot operator+(Spot offset) const { return {x + offset.x, y + offset.y}; }
    Spot operator-(Spot offset) const { return {x - offset.x, y - offset.y}; }
    bool operator==(const Spot&) const = default;
};

struct Size {
    int width = 0;
    int height = 0;

    bool holds(Size inner) const { return inner.width <= width && inner.height <= height; }
    bool operator==(const Size&) const = default;
};

struct Box {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    int right() const { return x + width; }
    int bottom() const { return y + height; }
    Spot corner() const { return {x, y}; }
    bool contains(Spot spot) const {
        return spot.x >= x && spot.x < right() && spot.y >= y && spot.y < bottom();
    }
    bool operator==(const Box&) const = default;
};

}  // namespace qiguan::tui
