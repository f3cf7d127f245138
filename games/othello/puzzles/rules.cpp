#include "games/othello/puzzles/rules.h"

#include <cstddef>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/embed.h"
#include "core/puzzles/engine_ruling.h"
#include "games/othello/othello.h"
#include "search/gzip.h"

// Made by `make puzzles`; see docs/dev/puzzles.md.
QIGUAN_EMBED(othello_puzzles, "games/othello/puzzles/puzzles.gz");

namespace qiguan::othello {
namespace {

constexpr std::size_t posed_moves = 3;

PuzzleTask puzzle_task(const Game& /*start*/, std::string_view /*goal*/) {
    return {msg("Find the way to win."), {}, msg("That wins, whatever the defence.")};
}

Result<PuzzleRuling> rule_on_move(const PuzzleMove& move, const std::stop_token& stop) {
    return rule_by_engine(kind(), move, stop, [](const Judgement& judgement) {
        return judgement.played.score.lead > 0 ? PuzzleRuling::Verdict::solves : PuzzleRuling::Verdict::fails;
    });
}

// A position that cannot be won, or solved in time, only asks for the best move.
Puzzle pose_problem(const Game& start, const std::vector<std::string>& /*solution*/,
                    const std::stop_token& stop) {
    const auto best = best_line_for(kind(), start, stop);
    if (!best) return {};
    if (!best->score.exact || best->score.lead <= 0) return {.solution = {best->actions.front()}};
    return {.solution = solver_line(start, best->actions, posed_moves), .goal = "win"};
}

}  // namespace

const PuzzleRules& puzzle_rules() {
    static const PuzzleRules rules{
        .rows = search::unpacked_once<othello_puzzles>,
        .credit = msg("From the games of the WTHOR base of the French Othello Federation."),
        .themes = {{"corner", msg("motif|Corner")},
                   {"corner-can-wait", msg("theme|The corner can wait")},
                   {"corner-sacrifice", msg("theme|Corner sacrifice")},
                   {"wedge", msg("motif|Wedge")},
                   {"parity", msg("motif|Parity")},
                   {"swindle", msg("theme|Swindle")},
                   {"forced-pass", msg("theme|Forcing a pass")}},
        .task = puzzle_task,
        .rule = rule_on_move,
        .pose = pose_problem};
    return rules;
}

}  // namespace qiguan::othello
