#include "games/xiangqi/protocol/uci_output.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "core/base/text.h"
#include "search/softmax_choice.h"

namespace qiguan::xiangqi {
namespace {

constexpr double largest_outside_lead = 30;
constexpr double outside_winning_lead = 2;  // scores 73%, for an engine that gives no `wdl`
constexpr int longest_mate = 500;

Score score_of_centipawns(double centipawns) {
    const double lead = std::clamp(centipawns / 100, -largest_outside_lead, largest_outside_lead);
    return {search::expectation_of(lead, outside_winning_lead), lead};
}

Score score_of_mate(int moves) {
    const double sign = moves > 0 ? 1 : -1;
    return {(1 + sign) / 2, sign * largest_outside_lead, std::clamp(moves, -longest_mate, longest_mate)};
}

}  // namespace

// UCI writes "name Skill Level type spin default 20 min 0 max 20". UCCI leaves out "name".
EngineIdentity::Setting read_uci_option(std::string_view text) {
    std::map<std::string_view, std::vector<std::string>> values;
    std::string_view key = "name";
    values[key].emplace_back();
    for (const std::string_view word : split_words(text)) {
        if (word == "type" || word == "default" || word == "min" || word == "max" || word == "var")
            values[key = word].emplace_back();
        else if (std::string& value = values[key].back(); word != "name" || key != "name" || !value.empty())
            value += (value.empty() ? "" : " ") + std::string(word);
    }
    const auto value = [&](std::string_view name) { return join(values[name], "|"); };
    const std::string choices = value("type") == "spin"    ? value("min") + ".." + value("max")
                                : value("type") == "check" ? "true|false"
                                                           : value("var");
    return {value("name"), value("default") == "<empty>" ? "" : value("default"), choices};
}

bool UciOutput::take(std::string_view line) {
    const auto [word, rest] = split_first_word(line);
    if (word == "info") return take_info(rest);
    if (word != "bestmove" && word != "nobestmove") return false;
    finished_ = true;
    const auto words = split_words(rest);
    totals_.resigns = std::ranges::count(words, "resign") > 0;
    if (!words.empty() && words[0] != "resign" && words[0] != "(none)") best_move_ = words[0];
    return false;
}

bool UciOutput::take_info(std::string_view text) {
    const auto words = split_words(text);
    const auto word = [&](std::size_t at) { return at < words.size() ? words[at] : std::string_view(); };
    const auto number = [&](std::size_t at) { return parse_int(word(at)).value_or(0); };
    std::optional<Score> score;
    int rank = 1;
    int depth = totals_.depth;
    std::size_t at = 0;
    for (; at < words.size() && words[at] != "pv"; ++at) {
        const std::string_view key = words[at];
        // A bound comes from a search that is about to be repeated.
        if (key == "string" || (key.ends_with("bound") && has_move())) return false;
        if (key == "depth") depth = number(at + 1);
        if (key == "multipv") rank = number(at + 1);
        if (key == "nodes") totals_.nodes = parse_unsigned(word(at + 1)).value_or(totals_.nodes);
        if (key == "mate") score = score_of_mate(number(at + 1));
        if ((key == "cp" || key == "score") && parse_int(word(at + 1)))
            score = score_of_centipawns(number(at + 1));
        if (key == "wdl" && score && !score->mate)
            score->expectation = (number(at + 1) + number(at + 2) / 2.0) / 1000;
    }
    if (!score || at + 1 >= words.size() || rank < 1 || rank > most_lines_) return false;
    lines_[rank] = {{words.begin() + at + 1, words.end()}, *score};
    if (rank == 1) totals_.depth = depth;
    return true;
}

Analysis UciOutput::analysis() const {
    Analysis analysis = totals_;
    const auto first_move = [](const PrincipalVariation& line) { return line.actions.front(); };
    // In the middle of an iteration a move may stand at its new rank and still at its old one.
    for (const auto& [rank, line] : lines_)
        if (std::ranges::count(analysis.lines, first_move(line), first_move) == 0)
            analysis.lines.push_back(line);
    if (!finished_) return analysis;
    if (best_move_.empty()) return {.resigns = totals_.resigns};
    const auto best = std::ranges::find(analysis.lines, best_move_, first_move);
    if (best != analysis.lines.end()) {
        std::rotate(analysis.lines.begin(), best, best + 1);
    } else {
        analysis.scored = has_move();
        analysis.lines.insert(analysis.lines.begin(),
                              {{best_move_}, has_move() ? analysis.lines[0].score : Score{}});
    }
    return analysis;
}

}  // namespace qiguan::xiangqi
