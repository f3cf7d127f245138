#include "tui/study/live_analysis.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "tui/play/estimate.h"
#include "tui/study/advice.h"
#include "tui/study/gauges.h"
#include "tui/translation.h"
#include "tui/widgets/board.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

constexpr std::size_t most_remembered = 2000;
constexpr int listed_lines = 3;
constexpr std::size_t listed_moves = 8;

// Digits are the keys of a record's variations.
std::string letter_of(std::size_t rank) {
    return {static_cast<char>('a' + rank % 26)};
}

// How much worse than the best move, in points.
std::string loss_label(const Analysis& analysis, const PrincipalVariation& line) {
    const auto& best = analysis.lines.front().score.lead;
    if (!best || !line.score.lead) return {};
    return fmt::format("{:.1f}", std::round((*line.score.lead - *best) * 10) / 10 + 0.0);
}

// "R+1.5". It names the side that is ahead, so it reads the same whoever is to move, as the bar does.
std::string standing_text(Score score, Team mover, const PerTeam<Message>& sides) {
    const bool is_behind = score.mate   ? *score.mate < 0
                           : score.lead ? *score.lead < 0
                                        : score.expectation < 0.5;
    if (is_behind) {
        score.expectation = 1 - score.expectation;
        if (score.lead) score.lead = -*score.lead;
        if (score.mate) score.mate = -*score.mate;
    }
    const std::u32string name = to_code_points(tr(sides[is_behind ? other(mover) : mover]));
    return to_utf8(name.substr(0, 1)) + score_text(score);
}

}  // namespace

LiveAnalysis::LiveAnalysis(const Context& context, const GameKind& kind)
    : context_(context),
      kind_(kind),
      runner_(context.loop, context.make_adviser(kind), EngineRunner::Priority::low) {}

// A tree search is measured by its visits. Any other regains its depth from its tables in few nodes.
const Analysis& LiveAnalysis::best_known() const {
    const Analysis& fresh = runner_.latest();
    const auto found = remembered_.find(position_);
    if (found == remembered_.end()) return fresh;
    const Analysis& old = found->second;
    if (fresh.lines.empty()) return old;
    const auto reach = [](const Analysis& analysis) {
        return std::pair(analysis.depth, analysis.confidence.value_or(100));
    };
    return (old.lines.front().visits > 0 ? fresh.nodes >= old.nodes : reach(fresh) >= reach(old)) ? fresh
                                                                                                  : old;
}

void LiveAnalysis::remember() {
    const Analysis known = best_known();
    if (remembered_.size() >= most_remembered) remembered_.clear();
    if (!known.lines.empty() && !position_.empty()) remembered_[position_] = known;
}

void LiveAnalysis::analyse(const TreeCursor& place) {
    const SeatView& match = place.here(next_to_act(place.here().status()));
    remember();
    runner_.forget();
    position_.clear();
    view_.reset();
    trouble_ = match.over() ? msg("The game is over.") : Message{};
    if (match.over()) return;

    seat_ = match.seat();
    view_ = match.game().clone();
    if (view_->status().phase == Phase::play) position_ = view_->position();
    const bool scores_all = view_->scene({}).show_choices;
    const SearchLimits limits{
        .threads = context_.analysis_threads(),
        .lines = scores_all ? static_cast<int>(view_->choices(seat_).size()) : listed_lines,
        .analysing = true};
    runner_.start(*view_, seat_, limits,
                  [this](const Result<Analysis>& answer) { trouble_ = answer.error(); });
}

std::string LiveAnalysis::best_action() const {
    return best_known().lines.empty() ? "" : best_known().lines.front().actions.front();
}

void LiveAnalysis::mark(Scene& scene, Overlay& overlay) const {
    const Analysis& analysis = best_known();
    if (analysis.lines.empty()) return;
    if (view_->status().phase == Phase::play || view_->status().needs_proposal)
        show_ownership(scene, analysis.ownership);

    const std::vector<Choice> choices = view_->choices(seat_);
    for (std::size_t rank = 0; rank < analysis.lines.size(); ++rank) {
        const PrincipalVariation& line = analysis.lines[rank];
        const std::vector<Point> picks = picks_of(choices, line.actions.front());
        const Tone tone = rank == 0 ? Tone::good : Tone::minor;
        // A label would hide a piece, and would not tell which one is to move there.
        const bool has_label = picks.size() == 1 && !scene.at(picks.front()).piece;
        if (rank == 0 || !has_label) overlay.add_move(picks, tone);
        if (has_label && scene.show_choices && analysis.scored)
            overlay.labels.push_back({picks.front(), score_label(line.score), tone});
        else if (has_label)
            overlay.labels.push_back(
                {picks.front(), letter_of(rank), tone, analysis.scored ? loss_label(analysis, line) : ""});
    }
}

Message LiveAnalysis::heading() const {
    const Analysis& analysis = best_known();
    if (analysis.lines.empty()) return msg("Analysis");
    if (analysis.lines.front().score.exact) return msg("Analysis: exact");
    if (!analysis.scored) return msg("Analysis");
    if (analysis.lines.front().visits > 0)
        return runner_.busy() ? msg("Analysis: {0} visits...", analysis.nodes)
                              : msg("Analysis: {0} visits, done", analysis.nodes);
    const std::string depth = analysis.confidence
                                  ? fmt::format("{}@{}%", analysis.depth, *analysis.confidence)
                                  : std::to_string(analysis.depth);
    return runner_.busy() ? msg("Analysis: depth {0}...", depth) : msg("Analysis: depth {0}, done", depth);
}

void LiveAnalysis::draw_lines(Canvas& canvas, Box box, const PerTeam<Message>& sides) const {
    const Analysis& analysis = best_known();
    const int rows = std::min(box.height, static_cast<int>(analysis.lines.size()));
    std::vector<std::string> scores(rows);
    int score_width = 0;
    for (int row = 0; row < rows && analysis.scored; ++row) {
        scores[row] = standing_text(analysis.lines[row].score, kind_.team_of(seat_), sides);
        score_width = std::max(score_width, width_of(scores[row]) + 1);
    }
    for (int row = 0; row < rows; ++row) {
        const PrincipalVariation& line = analysis.lines[row];
        int x = canvas.write({box.x, box.y + row}, letter_of(row),
                             {row == 0 ? Foreground::good : Foreground::faint}) +
                1;
        canvas.write({x, box.y + row}, scores[row], {Foreground::accent});
        x += score_width;
        Style style{.bold = row == 0};
        for (const Message& name : name_line(*view_, seat_, line, context_.notation(kind_), listed_moves)) {
            if (x + width_of(tr(name)) > box.right()) break;
            x = canvas.write({x, box.y + row}, tr(name), std::exchange(style, {Foreground::faint})) + 1;
        }
    }
}

Section LiveAnalysis::section(const Scene& scene, int rank, int width) const {
    if (view_ && !trouble_.empty())
        return text_section(msg("Engine"), std::vector{trouble_}, width, rank, {Foreground::bad});
    const PerTeam<Message> sides = gauge_names(kind_, scene);
    // The height is fixed, so that the panel holds still while the engine thinks.
    return {
        tr(heading()), 1 + listed_lines, 1 + listed_lines, rank, [this, sides](Canvas& canvas, Box box) {
            const Box inside{box.x + 1, box.y, box.width - 1, box.height};
            const Analysis& analysis = best_known();
            if (analysis.lines.empty()) {
                const Message waiting = analysis.loading ? msg("loading, {0}%", percent_of(*analysis.loading))
                                                         : msg("Thinking...");
                write_wrapped(canvas, inside, tr(trouble_.empty() ? waiting : trouble_), {Foreground::faint});
                if (analysis.loading && trouble_.empty())
                    write_progress(canvas, {inside.x, inside.y + 1}, inside.width - 1, *analysis.loading);
                return;
            }
            const double own = analysis.lines.front().score.expectation;
            if (analysis.scored)
                draw_balance(canvas, inside, kind_.team_of(seat_) == Team::first ? own : 1 - own, sides,
                             context_.display());
            draw_lines(canvas, {inside.x, inside.y + 1, inside.width, inside.height - 1}, sides);
        }};
}

}  // namespace qiguan::tui
