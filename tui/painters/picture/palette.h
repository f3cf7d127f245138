// The colours of the pictures.
#pragma once

#include "core/game/seat.h"
#include "tui/painters/overlay.h"
#include "tui/painters/picture/pen.h"

namespace qiguan::tui {

struct Surface {
    Colour ground;
    Colour line;
    Colour lettering;
};

struct TileColours {
    Colour light;
    Colour dark;
};

struct Palette {
    Surface wood{{0xe3bb77}, {0x4f3514}, {0x5c3d16}};
    Surface felt{{0x1e7f50}, {0x0b3f27}, {0xc9ead6}};
    Surface field{{0xe6ddbb}, {0x867a55}, {0x5f5436}};
    Colour grain{0x8a5a1e};
    Colour railway{0x38352e};
    Colour camp{0xbfd6a3};
    Colour headquarters{0xd2b27c};

    Colour red_army{0xb81d18};
    Colour black_army{0x1d1b19};
    PerSeat<TileColours> tiles{{{0xd8443a}, {0x9c1f1a}},
                               {{0x3a78cf}, {0x1c4488}},
                               {{0x3a9c55}, {0x1b6330}},
                               {{0x9657c2}, {0x5e2d85}}};
    TileColours face_down{{0x7d8186}, {0x4c5055}};
    Colour guess{0xffe680};

    Colour cursor{0x1463d8};
    Colour bright_cursor{0x9fe0ff};  // on felt
    Colour last_move{0xef7a12};
    Colour danger{0xe01f1f};
    EnumArray<Tone, Colour, 4> tones{{0x2f7fd0}, {0x1f9a48}, {0xd92b2b}, {0xc9a012}};
    EnumArray<Tone, Colour, 4> label_tones{{0x8cc8f5}, {0x6fd47c}, {0xf59a8c}, {0xf2e27a}};
};

inline constexpr Colour pure_white{0xffffff};
inline constexpr Colour pure_black{0x000000};

inline constexpr Palette classic_palette;
// It never sets red against green.
inline constexpr Palette colour_blind_palette{
    .felt = {{0x4a7aa8}, {0x1e3a57}, {0xe4eefa}},
    .camp = {0xbdd3e0},
    .red_army = {0xc4500a},
    .tiles = {{{0xe5761f}, {0xa94a06}},
              {{0x3566c8}, {0x16307f}},
              {{0x1f9a9a}, {0x0d5f63}},
              {{0xb25aa5}, {0x742f6b}}},
    .cursor = {0x14141c},
    .bright_cursor = {0xffffff},
    .last_move = {0xa63f9c},
    .danger = {0xd45500},
    .tones = {{0x7a5cc0}, {0x1565d8}, {0xd45500}, {0x7d7d7d}},
    .label_tones = {{0xd0c0f0}, {0x7fc0ff}, {0xffb070}, {0xe8e8e8}},
};

}  // namespace qiguan::tui
