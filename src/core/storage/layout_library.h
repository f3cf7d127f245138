// The layouts that a player has named, for a game with a set-up phase.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/match/match_state.h"

namespace qiguan {

// One a line, the layout and then its name, in a file of the data folder. Other lines are kept as they are.
Result<std::vector<NamedLayout>> own_layouts(const GameKind& kind);
bool has_own_layout(const GameKind& kind, std::string_view name);
enum class NameInUse : std::uint8_t { refuse, replace };
Result<void> keep_layout(const GameKind& kind, std::string_view name, std::string_view text,
                         NameInUse in_use = NameInUse::refuse);
Result<void> forget_layout(const GameKind& kind, std::string_view name, std::string_view text);

// `wanted` is "random", the name of a layout, a file, or a layout's own text.
Result<std::string> find_layout(const GameKind& kind, std::string_view wanted, std::uint64_t seed);
// The action that plays that layout in a match. Where there is no set-up, it is empty for "random", and any
// other layout is refused.
Result<std::string> layout_action(const MatchState& match, std::string_view wanted, std::uint64_t seed);

}  // namespace qiguan
