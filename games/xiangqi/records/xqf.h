// What the reader and the writer of XQF share. A file is a header of 1,024 bytes and then the nodes of the
// tree, depth first. From version 11 on, both are scrambled with keys that the header holds.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "core/game/record.h"
#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi::xqf {

inline constexpr int oldest_version = 10;
inline constexpr int first_scrambled_version = 11;
inline constexpr int first_rotated_version = 12;
inline constexpr int newest_version = 18;

// Offsets in the header.
inline constexpr std::size_t version_at = 0x02;
inline constexpr std::size_t key_mask_at = 0x03;
inline constexpr std::size_t fixed_key_bits_at = 0x08;
inline constexpr std::size_t keys_at = 0x0c;
inline constexpr std::size_t places_at = 0x10;
inline constexpr std::size_t first_mover_at = 0x32;  // 1 for Black
inline constexpr std::size_t result_at = 0x33;
inline constexpr std::size_t type_at = 0x40;
inline constexpr std::size_t header_bytes = 0x400;

// A length byte and then the text.
struct TextField {
    std::size_t at;
    std::size_t capacity;
    std::string_view tag;  // its name in PGN
};
inline constexpr std::array<TextField, 11> text_fields{{
    {0x50, 63, "Title"},
    {0xd0, 63, "Event"},
    {0x110, 15, "Date"},
    {0x120, 15, "Site"},
    {0x130, 15, "Red"},
    {0x140, 15, "Black"},
    {0x150, 63, "TimeControl"},
    {0x190, 15, "RedTime"},
    {0x1a0, 15, "BlackTime"},
    {0x1d0, 15, "Annotator"},
    {0x1e0, 15, "Author"},
}};

inline constexpr int origin_bias = 24;
inline constexpr int target_bias = 32;
// The only charset that version 10 names.
inline constexpr const char* charset = "GB18030";
// Keeps the header's word on whether this is a game, an opening, a middle game or an ending.
inline constexpr std::string_view type_property = "xqf-type";

// A whole game from the usual start, and an ending from any other.
int usual_type(const Position& start);

// Version 10, which every program reads.
Result<std::string> write(const Record& record);

}  // namespace qiguan::xiangqi::xqf
