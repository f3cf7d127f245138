// A line of output of `lz-analyze` or `kata-analyze`, read and written. Its values are the mover's.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/game/engine.h"

namespace qiguan::go {

// Leela Zero's shares are in ten-thousandths. KataGo's are fractions, and it adds the lead and ownership.
enum class AnalysisDialect : std::uint8_t { leela, katago };

// Keys that are not known are passed over. There are no lines if the text names no move.
Analysis read_analysis_line(std::string_view text, AnalysisDialect dialect, Seat mover);
std::string write_analysis_line(const Analysis& analysis, AnalysisDialect dialect, Seat mover);

}  // namespace qiguan::go
