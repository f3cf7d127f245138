#include "games/go/protocol/analysis_line.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "games/go/rules/notation.h"

namespace qiguan::go {
namespace {

constexpr double leela_one = 10'000;
constexpr double largest_outside_lead = 1000;

}  // namespace

Analysis read_analysis_line(std::string_view text, AnalysisDialect dialect, Seat mover) {
    const double one = dialect == AnalysisDialect::leela ? leela_one : 1;
    const auto words = split_words(text);
    const auto word = [&](std::size_t at) { return at < words.size() ? words[at] : std::string_view(); };
    Analysis analysis;
    std::vector<std::pair<int, PrincipalVariation>> ranked;
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::string_view key = words[at];
        if (key == "info" && word(at + 1) == "move" && !word(at + 2).empty())
            ranked.emplace_back(ranked.size(), PrincipalVariation{{std::string(word(at + 2))}});
        if (key == "ownership")
            for (; parse_decimal(word(at + 1)); ++at)
                analysis.ownership.push_back(
                    static_cast<float>(std::clamp(*parse_decimal(word(at + 1)), -1.0, 1.0)) *
                    (mover == Seat::first ? 1 : -1));
        if (key == "rootInfo" || key == "ownership")
            ranked.emplace_back();  // what follows is not of the last move
        if (ranked.empty()) continue;
        auto& [order, line] = ranked.back();
        const double number = parse_decimal(word(at + 1)).value_or(0);
        if (key == "visits") line.visits = parse_unsigned(word(at + 1)).value_or(0);
        if (key == "winrate") line.score.expectation = number / one;
        if (key == "prior") line.prior = number / one;
        if (key == "scoreLead" || (key == "scoreMean" && !line.score.lead))
            line.score.lead = std::clamp(number, -largest_outside_lead, largest_outside_lead);
        if (key == "order") order = parse_int(word(at + 1)).value_or(order);
        if (key == "pv")
            for (++at; read_move(word(at + 1), largest_size); ++at) line.actions.emplace_back(word(at + 1));
    }
    std::erase_if(ranked, [](const auto& entry) { return entry.second.actions.empty(); });
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
    for (auto& [order, line] : ranked) {
        analysis.nodes += line.visits;
        analysis.lines.push_back(std::move(line));
    }
    if (!analysis.lines.empty()) analysis.depth = static_cast<int>(analysis.lines.front().actions.size());
    return analysis;
}

std::string write_analysis_line(const Analysis& analysis, AnalysisDialect dialect, Seat mover) {
    const auto share = [&](double value) {
        return dialect == AnalysisDialect::leela ? std::to_string(std::lround(value * leela_one))
                                                 : fmt::format("{:.4f}", value);
    };
    std::vector<std::string> parts;
    for (const PrincipalVariation& line : analysis.lines) {
        const std::string lead = dialect == AnalysisDialect::katago && line.score.lead
                                     ? fmt::format(" scoreMean {0:.2f} scoreLead {0:.2f}", *line.score.lead)
                                     : "";
        parts.push_back(fmt::format("info move {} visits {} winrate {}{} prior {} order {} pv {}",
                                    line.actions.front(), line.visits, share(line.score.expectation), lead,
                                    share(line.prior), parts.size(), join(line.actions, " ")));
    }
    if (!analysis.ownership.empty()) parts.emplace_back("ownership");
    for (const float owner : analysis.ownership)
        parts.push_back(fmt::format("{:.3f}", mover == Seat::first ? owner : -owner));
    return join(parts, " ");
}

}  // namespace qiguan::go
