// A Position, plus what lies face down and whether the colours are chosen: everything in the position text,
// such as `ijjlh/gjkid/e1g1h/.../HLJGJ r 0`.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/result.h"
#include "games/junqi/two/rules/position.h"

namespace qiguan::junqi {

struct Diagram {
    Position position;
    bool colours_chosen = true;
    std::array<Unit, square_count> face_down{};  // of unknown kind except for the referee
};

std::string text_of(const Diagram& diagram);

// A face-down piece makes it flip mode, whatever the rules say. A `?` is a piece of the army `masked`,
// and is refused if there is none.
Result<Diagram> read_diagram(std::string_view text, Rules rules, std::optional<Army> masked = {});

// All fifty pieces, shuffled and face down.
Diagram deal_face_down(const Rules& rules, std::uint64_t seed);

}  // namespace qiguan::junqi
