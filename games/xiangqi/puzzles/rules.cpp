#include "games/xiangqi/puzzles/rules.h"

#include <cstddef>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/embed.h"
#include "core/base/text.h"
#include "core/puzzles/engine_ruling.h"
#include "games/xiangqi/coach/tactics.h"
#include "games/xiangqi/game.h"
#include "games/xiangqi/rules/movegen.h"
#include "games/xiangqi/xiangqi.h"
#include "search/gzip.h"

// Made by `make puzzles`; see docs/dev/puzzles.md.
QIGUAN_EMBED(xiangqi_puzzles, "games/xiangqi/puzzles/puzzles.gz");

namespace qiguan::xiangqi {
namespace {

using PuzzleVerdict = PuzzleRuling::Verdict;

// In soldiers. A move wins if it keeps such a lead, and solves if it is also this near to the best.
constexpr double puzzle_winning_lead = 2;
constexpr double puzzle_tolerance = 1.2;
// The search may miss a longer mate than this.
constexpr int longest_sure_mate = 7;
constexpr std::size_t posed_tactic_moves = 3;

std::optional<int> mating_moves(std::string_view goal) {
    return parse_int(split_first_word(goal).second);
}

PuzzleTask puzzle_task(const Game& /*start*/, std::string_view goal) {
    const std::optional<int> moves = mating_moves(goal);
    if (!moves) return {msg("Win material."), {}, msg("That wins material by force.")};
    return {*moves == 1 ? msg("Mate in one move.") : msg("Mate in {0} moves.", *moves),
            {},
            msg("That is a forced mate.")};
}

Result<PuzzleRuling> rule_on_mate(PuzzleMove move, int moves, const std::stop_token& stop) {
    const int left = moves - static_cast<int>(move.moves_made);
    move.moves_left = static_cast<std::size_t>(left);
    Message reason;
    auto ruling = rule_by_engine(kind(), move, stop, [&](const Judgement& judgement) {
        const Score& score = judgement.played.score;
        if (score.mate > 0 && score.mate <= left) return PuzzleVerdict::solves;
        reason = score.mate > 0
                     ? msg("That mates too, but it takes {0} moves. There is a faster way.", *score.mate)
                     : msg("That may win too, but the computer finds no mate in time.");
        const bool may_mate =
            judgement.is_best() || (left > longest_sure_mate && score.lead > puzzle_winning_lead);
        return score.mate > 0 || may_mate ? PuzzleVerdict::second_best : PuzzleVerdict::fails;
    });
    if (ruling && ruling->verdict == PuzzleVerdict::second_best) ruling->explanation.reason = reason;
    return ruling;
}

Result<PuzzleRuling> rule_on_move(const PuzzleMove& move, const std::stop_token& stop) {
    if (const auto moves = mating_moves(move.goal)) return rule_on_mate(move, *moves, stop);
    auto ruling = rule_by_engine(kind(), move, stop, [](const Judgement& judgement) {
        const Score& score = judgement.played.score;
        const double loss = *judgement.best.score.lead - *score.lead;
        if (score.mate > 0 ||
            loss <= (score.lead >= puzzle_winning_lead ? puzzle_tolerance : puzzle_tolerance / 2))
            return PuzzleVerdict::solves;
        return score.lead >= puzzle_winning_lead ? PuzzleVerdict::second_best : PuzzleVerdict::fails;
    });
    if (ruling && ruling->verdict == PuzzleVerdict::second_best)
        ruling->explanation.reason = msg("That keeps a good lead, but another move wins more.");
    return ruling;
}

Puzzle pose_problem(const Game& start, const std::vector<std::string>& solution,
                    const std::stop_token& stop) {
    PrincipalVariation best{solution};
    if (solution.empty())
        if (const auto found = best_line_for(kind(), start, stop)) best = *found;
    const Line line(dynamic_cast<const XiangqiGame&>(start).history().position(), best.actions);
    if (line.moves.size() % 2 == 1 && legal_moves(line.positions.back()).empty())
        return {.solution = best.actions, .goal = "mate " + std::to_string(line.moves.size() / 2 + 1)};
    if (best.score.lead < puzzle_winning_lead) return {};
    return {.solution = solver_line(start, best.actions, posed_tactic_moves)};
}

std::vector<Motif> puzzle_themes() {
    return {{"mate", msg("motif|Mate")},
            {"mate-in-1", msg("theme|Mate in {0}", 1)},
            {"mate-in-2", msg("theme|Mate in {0}", 2)},
            {"mate-in-3", msg("theme|Mate in {0}", 3)},
            {"mate-in-4", msg("theme|Mate in {0}", 4)},
            {"long-mate", msg("theme|Mate in 5 or more")},
            {"material", msg("theme|Winning material")},
            {"fork", msg("motif|Fork")},
            {"pin", msg("motif|Pin")},
            {"discovered-attack", msg("motif|Discovered attack")},
            {"trapped-piece", msg("motif|Trapped piece")},
            {"sacrifice", msg("theme|Sacrifice")},
            {"classical", msg("theme|Classical problems")},
            {"stalemate", msg("theme|Stalemate")},
            {"double-cannon-mate", msg("theme|Double cannon mate")},
            {"horse-cannon-mate", msg("theme|Cannon-behind-horse mate")},
            {"smothered-mate", msg("theme|Smothered mate")},
            {"iron-bolt-mate", msg("theme|Iron bolt mate")},
            {"elbow-horse-mate", msg("theme|Elbow horse mate")},
            {"palcorner-horse-mate", msg("theme|Palace corner horse mate")},
            {"angler-horse-mate", msg("theme|Angler horse mate")},
            {"side-tiger-mate", msg("theme|Side tiger mate")},
            {"double-chariot-mate", msg("theme|Double chariot mate")},
            {"facing-generals-mate", msg("theme|Facing generals mate")}};
}

}  // namespace

const PuzzleRules& puzzle_rules() {
    static const PuzzleRules rules{.rows = search::unpacked_once<xiangqi_puzzles>,
                                   .credit = msg("From the games of Yu-Han Tseng and Bo-Nian Chen's dataset "
                                                 "(CC BY 4.0), and from two books of the Ming dynasty."),
                                   .themes = puzzle_themes(),
                                   .task = puzzle_task,
                                   .rule = rule_on_move,
                                   .pose = pose_problem};
    return rules;
}

}  // namespace qiguan::xiangqi
