#include "core/storage/player_stats.h"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstddef>
#include <string_view>

#include "core/base/text.h"
#include "core/os/files.h"

namespace qiguan {
namespace {

// A line is GAME LEVEL WORD ID, with one of these words.
constexpr std::array<std::string_view, 4> result_words{"won", "won-with-help", "drawn", "lost"};
// Version 1.0 noted help in a game under way with this word, and not in the save.
constexpr std::string_view help_word = "had-help";
constexpr int fewest_counted_moves = 2;

struct ResultLine {
    int level;
    std::string word;
    std::string id;
};

std::vector<ResultLine> result_lines(const GameKind& kind) {
    const auto written = read_own_text(results_path());
    const std::string text = written ? to_lower(*written) : "";
    std::vector<ResultLine> lines;
    for (const std::string_view line : Lines(text)) {
        const auto words = split_words(line);
        if (words.size() != 4 || words[0] != kind.id) continue;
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

std::vector<std::string> words_on(const MatchState& match) {
    std::vector<std::string> words;
    for (const ResultLine& line : result_lines(match.kind()))
        if (line.id == id_of(match) && line.level == computer_of(match).level) words.push_back(line.word);
    return words;
}

// One short write at the end, so that two running copies lose none of each other's lines.
Result<void> append_word(const MatchState& match, std::string_view word) {
    if (const auto made = make_folder(data_folder()); !made) return made.failure();
    const Descriptor file(open(results_path().c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0600));
    char last = '\n';
    if (file && lseek(file.get(), -1, SEEK_END) >= 0 && read(file.get(), &last, 1) != 1) last = '\n';
    const std::string line =
        (last == '\n' ? "" : "\n") +
        join({match.kind().id, std::to_string(computer_of(match).level), std::string(word), id_of(match)},
             " ") +
        '\n';
    if (!file || write(file.get(), line.data(), line.size()) != std::ssize(line))
        return fail("Cannot write {0}: {1}.", printable(results_path()), system_error(errno));
    return {};
}

}  // namespace

std::string results_path() {
    return data_folder() + "/results";
}

std::vector<GameResult> read_results(const GameKind& kind) {
    std::vector<GameResult> results;
    for (const ResultLine& line : result_lines(kind))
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

Result<void> record_result(const MatchState& match) {
    using enum GameResult::Kind;
    if (!match.over() || match.move_count() < fewest_counted_moves || !counts_as_result(match)) return {};
    const std::vector<std::string> known = words_on(match);
    if (std::ranges::count(known, help_word) != std::ssize(known)) return {};

    const std::optional<Team> winner = match.status().outcome->winner;
    const bool had_help = match.assistance().undo_or_hint || !known.empty();
    const GameResult::Kind kind = !winner                                               ? drawn
                                  : winner != match.kind().team_of(*match.lone_human()) ? lost
                                  : had_help                                            ? helped
                                                                                        : won;
    return append_word(match, result_words[static_cast<std::size_t>(kind)]);
}

}  // namespace qiguan
