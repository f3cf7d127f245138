// The arguments of `lz-analyze`, `kata-analyze` and their `genmove` forms.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/formats/gtp.h"
#include "core/game/color.h"

namespace qiguan::go {

struct AnalysisRequest {
    Color side = Color::first;
    std::optional<Milliseconds> interval;  // between reports
    int lines = 0;                         // to search
    int most_shown = 0;
    bool ownership = false;
    // `allow` and `avoid` hold for the first move only.
    std::optional<std::vector<std::string>> allowed;
    std::vector<std::string> avoided;

    // The analysis with only what was asked for. It may have no lines.
    Analysis filtered(Analysis analysis) const;
};

// Nothing if the syntax is wrong.
std::optional<AnalysisRequest> read_analysis_request(const gtp::Arguments& arguments, Color turn);

}  // namespace qiguan::go
