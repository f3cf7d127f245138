#include "core/storage/player_stats.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstddef>
#include <string_view>

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/os/files.h"
#include "core/storage/text_lines.h"

namespace qiguan {
namespace {

// A line is GAME LEVEL WORD ID, with one of these words.
constexpr std::array<std::string_view, 4> result_words{"won", "won-with-help", "drawn", "lost"};
// Version 1.0 noted help in a game under way with this word, and not in the save.
constexpr std::string_view help_word = "had-help";
constexpr int fewest_counted_moves = 2;
constexpr std::size_t longest_result_line = 1024;

struct ResultLine {
    int level;
    std::string word;
    std::string id;
};

std::vector<ResultLine> result_lines(std::string_view game, std::string_view written) {
    const std::string text = to_lower(fold_width(written));
    std::vector<ResultLine> lines;
    for (const std::string_view line : Lines(text)) {
        if (line.size() > longest_result_line) continue;
        const auto words = split_words(line.substr(0, line.find('#')));
        if (words.size() != 4 || words[0] != game) continue;
        if (const int level = parse_int(words[1]).value_or(0);
            level >= lowest_level && level <= highest_level)
            lines.push_back({level, std::string(words[2]), std::string(words[3])});
    }
    return lines;
}

const Player& computer_of(const MatchState& match) {
    return match.config().players[match.kind().next_seat(*match.lone_human())];
}

// Every new game and every rematch has a seed of its own, and a save keeps it.
std::string id_of(const MatchState& match) {
    return std::to_string(match.config().seed) + "-" + std::string(seat_id(*match.lone_human()));
}

std::string with_result(const std::string& bytes, const ResultEntry& entry) {
    GameResult::Kind kind = entry.result.kind;
    for (const ResultLine& line : result_lines(entry.game, decode_text(bytes))) {
        if (line.id != entry.id || line.level != entry.result.level) continue;
        if (line.word != help_word) return bytes;
        if (kind == GameResult::Kind::won) kind = GameResult::Kind::helped;
    }
    const std::string word(result_words[static_cast<std::size_t>(kind)]);
    return with_line_added(bytes,
                           join({entry.game, std::to_string(entry.result.level), word, entry.id}, " "));
}

}  // namespace

std::string results_path() {
    return data_folder() + "/results";
}

std::vector<GameResult> read_results(const GameKind& kind) {
    std::vector<GameResult> results;
    const auto written = read_own_text(results_path());
    for (const ResultLine& line : result_lines(kind.id, written ? *written : ""))
        if (const auto* word = std::ranges::find(result_words, line.word); word != result_words.end())
            results.push_back({line.level, static_cast<GameResult::Kind>(word - result_words.begin())});
    return results;
}

std::optional<int> suggested_level(const std::vector<GameResult>& results) {
    if (results.empty()) return std::nullopt;
    const GameResult& last = results.back();
    if (results.size() < 2 || results[results.size() - 2] != last) return last.level;
    const int step = last.kind == GameResult::Kind::won ? 1 : last.kind == GameResult::Kind::lost ? -1 : 0;
    return std::clamp(last.level + step, lowest_level, highest_level);
}

bool counts_as_result(const MatchState& match) {
    if (!match.lone_human() || !match.config().setup.position.empty()) return false;
    const Player& opponent = computer_of(match);
    return opponent.type == PlayerType::computer && !opponent.move_time &&
           (opponent.engine.empty() || opponent.engine == match.kind().engines.front().id) &&
           !match.assistance().head_start;
}

int opponent_level(const MatchState& match) {
    return computer_of(match).level;
}

void mark_head_start(MatchState& match) {
    if (match.move_count() > 0 && counts_as_result(match)) match.record_assistance(&Assistance::head_start);
}

std::optional<ResultEntry> result_of(const MatchState& match) {
    using enum GameResult::Kind;
    if (!match.over() || match.move_count() < fewest_counted_moves || !counts_as_result(match))
        return std::nullopt;
    const std::optional<Team> winner = match.status().outcome->winner;
    const GameResult::Kind kind = !winner                                               ? drawn
                                  : winner != match.kind().team_of(*match.lone_human()) ? lost
                                  : match.assistance().undo_or_hint                     ? helped
                                                                                        : won;
    return ResultEntry{match.kind().id, id_of(match), {computer_of(match).level, kind}};
}

Result<void> record_results(const std::vector<ResultEntry>& entries) {
    if (entries.empty()) return {};
    return update_file(results_path(), [&](std::string bytes) {
        for (const ResultEntry& entry : entries) bytes = with_result(bytes, entry);
        return bytes;
    });
}

}  // namespace qiguan
