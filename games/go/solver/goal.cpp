#include "games/go/solver/goal.h"

#include <algorithm>
#include <array>
#include <cstddef>

#include "core/base/text.h"
#include "games/go/rules/notation.h"
#include "games/go/solver/capture.h"
#include "games/go/solver/life.h"

namespace qiguan::go {
namespace {

// In the order of Goal::Kind, and of Fate.
constexpr std::array<std::string_view, 3> goal_words{"kill", "live", "capture"};
constexpr std::array<std::string_view, 4> fate_words{"dead", "ko", "seki", "alive"};

constexpr int capture_liberties = 4;

Fate plain_fate(Goal::Kind kind) {
    return kind == Goal::Kind::live ? Fate::alive : Fate::dead;
}

}  // namespace

std::string goal_text(const Goal& goal, int size) {
    std::string text =
        std::string(goal_words[static_cast<std::size_t>(goal.kind)]) + " " + vertex_name(goal.stone, size);
    if (goal.fate != plain_fate(goal.kind))
        text += " " + std::string(fate_words[static_cast<std::size_t>(goal.fate)]);
    return text;
}

std::optional<Goal> read_goal(std::string_view text, const Board& board) {
    const auto words = split_words(text);
    if (words.size() < 2) return std::nullopt;
    const auto* kind = std::ranges::find(goal_words, words[0]);
    const auto* fate = std::ranges::find(fate_words, words.back());
    const auto stone = read_point(words[1], board.size());
    if (kind == goal_words.end() || !stone || !is_stone(board.at(*stone))) return std::nullopt;
    Goal goal{static_cast<Goal::Kind>(kind - goal_words.begin()), *stone};
    goal.fate =
        fate == fate_words.end() ? plain_fate(goal.kind) : static_cast<Fate>(fate - fate_words.begin());
    return goal;
}

std::unique_ptr<Reader> reader_for(const Goal& goal, const Board& board, ProofContext& context, bool wide) {
    const int margin = wide ? 1 : 0;
    if (goal.kind == Goal::Kind::capture)
        return capture_reader(board, goal.stone, capture_liberties + margin, context);
    const auto enclosure = enclosure_of(board, goal.stone, margin);
    return enclosure ? life_reader(board, *enclosure, context) : nullptr;
}

}  // namespace qiguan::go
