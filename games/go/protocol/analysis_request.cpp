#include "games/go/protocol/analysis_request.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <string_view>

#include "core/base/text.h"
#include "games/go/rules/vertex.h"

namespace qiguan::go {
namespace {

// Each line that is reported takes visits from the best.
constexpr int usual_reported_lines = 8;
constexpr int all_moves = most_points + 1;

}  // namespace

Analysis AnalysisRequest::filtered(Analysis analysis) const {
    std::erase_if(analysis.lines, [this](const PrincipalVariation& line) {
        const std::string move = to_lower(line.actions.front());
        return std::ranges::count(avoided, move) > 0 || (allowed && std::ranges::count(*allowed, move) == 0);
    });
    if (std::ssize(analysis.lines) > most_shown) analysis.lines.resize(most_shown);
    if (!ownership) analysis.ownership.clear();
    return analysis;
}

std::optional<AnalysisRequest> read_analysis_request(const gtp::Arguments& arguments, Color turn) {
    AnalysisRequest request{.side = turn};
    std::size_t at = 0;
    const auto word = [&](std::size_t index) { return index < arguments.size() ? arguments[index] : ""; };
    if (const auto seat = gtp::parse_colour(word(at))) {
        request.side = color_of(*seat);
        ++at;
    }
    std::map<std::string_view, int> numbers{{"interval", 0}, {"minmoves", 0}, {"maxmoves", all_moves}};
    if (const auto interval = parse_int(word(at))) {
        numbers["interval"] = *interval;
        ++at;
    }
    for (; at < arguments.size(); at += 2) {
        const std::string_view key = arguments[at];
        const std::string_view value = word(at + 1);
        if (value.empty() || (numbers.contains(key) && !parse_int(value))) return std::nullopt;
        if (numbers.contains(key)) numbers[key] = *parse_int(value);
        if (key == "ownership") request.ownership = to_lower(value) == "true";
        if (key != "allow" && key != "avoid") continue;
        const auto seat = gtp::parse_colour(value);
        if (!seat || !parse_int(word(at + 3))) return std::nullopt;
        if (color_of(*seat) == request.side) {
            if (key == "allow" && !request.allowed) request.allowed.emplace();
            for (const std::string_view move : split(word(at + 2), ','))
                (key == "allow" ? *request.allowed : request.avoided).push_back(to_lower(move));
        }
        at += 2;
    }
    if (numbers["interval"] > 0) request.interval = Milliseconds(10) * numbers["interval"];
    request.most_shown = std::clamp(
        std::min(numbers["maxmoves"], std::max(numbers["minmoves"], usual_reported_lines)), 1, all_moves);
    request.lines =
        request.allowed ? all_moves : request.most_shown + static_cast<int>(request.avoided.size());
    return request;
}

}  // namespace qiguan::go
