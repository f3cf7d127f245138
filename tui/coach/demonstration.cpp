#include "tui/coach/demonstration.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "tui/play/narration.h"
#include "tui/study/study_screen.h"
#include "tui/translation.h"
#include "tui/widgets/panel.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

constexpr std::size_t longest_better_line = 7;

// A position of a line, and the move that is about to be made in it. The last has none.
struct Still {
    Scene scene;
    Seat mover = Seat::first;
    Message name;
    std::vector<Point> picks;
    Message detail;  // what came of the move before
};

std::vector<Still> stills_of(const Game& start, const Game* start_of_referee, Seat viewer,
                             const std::vector<std::string>& actions, std::size_t notation) {
    const std::unique_ptr<Game> view = start.clone();
    const std::unique_ptr<Game> referee = (start_of_referee ? *start_of_referee : start).clone();
    std::vector<Still> stills{{view->scene({.seat = viewer})}};
    for (const std::string& action : actions) {
        const Seat mover = stills.size() == 1 ? viewer : next_to_act(referee->status());
        stills.back().mover = mover;
        stills.back().picks = picks_of(referee->choices(mover), action);
        const auto event = referee->judge(mover, action);
        const auto played = event && referee->apply(mover, event->referee)
                                ? view->apply(mover, event->heard[viewer])
                                : Result<MoveInfo>(Failure{});
        stills.back().name = name_in(played ? *played : MoveInfo{}, notation, action);
        if (!played) break;
        stills.push_back({.scene = view->scene({.seat = viewer}), .detail = played->detail});
    }
    if (const auto outcome = view->status().outcome) stills.back().detail = outcome->explanation;
    return stills;
}

class Demonstration final : public StudyScreen {
public:
    Demonstration(Shell& shell, const GameKind& kind, const Game& view, const Game* referee,
                  const Judgement& judgement, Edge facing)
        : StudyScreen(shell, kind), seat_(judgement.seat), explanation_(judgement.explanation) {
        std::vector<std::string> played = explanation_.refutation;
        played.insert(played.begin(), judgement.action());
        std::vector<std::string> better = judgement.best.actions;
        // Where there are secrets, the rest of the engine's line is only a guess.
        better.resize(
            std::min(better.size(), view.status().secrecy == Secrecy::none ? longest_better_line : 1));
        played_ = stills_of(view, referee, seat_, played, context().notation(kind));
        better_ = stills_of(view, nullptr, seat_, better, context().notation(kind));
        idea_ = kind.coach.aim(view, judgement.best).idea;
        board().face(facing);
    }

    void draw(Canvas& canvas) override {
        const Still& still = stills()[step_];
        Overlay overlay;
        const bool is_own = kind().team_of(still.mover) == kind().team_of(seat_);
        overlay.add_move(still.picks, !is_own ? Tone::note : shows_better_ ? Tone::good : Tone::bad);
        if (!shows_better_ && step_ <= 1) overlay.areas.push_back({explanation_.points, Tone::bad});

        const Message next =
            still.name.empty() ? msg("That is the end of the line.")
                               : msg("Next: {0} plays {1}.", still.scene.sides[still.mover].name, still.name);
        const BoardPage page = draw_page(canvas, still.scene, std::move(overlay),
                                         {.title = tr(msg("{0}  coach", kind().title)),
                                          .corner = tr(msg("line|{0} of {1}", step_ + 1, stills().size())),
                                          .status = sentences({still.detail, next}),
                                          .keys = {{msg("Left/Right"), msg("step")}}});
        const Message why = shows_better_ ? msg("The idea is to {0}.", idea_) : explanation_.reason;
        Section reason = text_section(shows_better_ ? msg("The better move") : msg("What is wrong"),
                                      std::vector{why}, page.panel.width, 0);
        reason.least = reason.wanted;
        draw_sections(canvas, page.panel, {reason, line_section(page.panel.width)});
    }

private:
    const std::vector<Still>& stills() const { return shows_better_ ? better_ : played_; }

    Section line_section(int width) const {
        std::vector<PanelLine> lines;
        for (std::size_t index = 0; index < stills().size(); ++index) {
            const Still& still = stills()[index];
            if (still.name.empty()) continue;
            const Style style = index == step_ ? Style{Foreground::accent, Background::none, true}
                                               : Style{index < step_ ? Foreground::plain : Foreground::faint};
            lines.push_back({(index == step_ ? "> " : "") +
                                 tr(msg("{0}: {1}", still.scene.sides[still.mover].name, still.name)),
                             style});
        }
        return text_section(shows_better_ ? msg("Best play") : msg("Refutation"), lines, width, 1,
                            2 * step_ > stills().size());
    }

    std::vector<KeyBinding> bindings() override {
        const auto toggle = [this] {
            shows_better_ = !shows_better_;
            step_ = 0;
        };
        if (shows_better_) return {{'b', msg("Show the mistake"), toggle, msg("mistake")}};
        return {{'b', msg("Show the better move"), toggle, msg("better move")}};
    }

    bool on_own_key(const Key& key) override {
        using enum Key::Code;
        const std::size_t last = stills().size() - 1;
        if (key.confirms() && step_ == last) close();
        if (key.is(right) || key.is('l') || key.is(wheel_down) || key.is(click) || key.confirms())
            step_ = std::min(step_ + 1, last);
        if ((key.is(left) || key.is('h') || key.is(wheel_up)) && step_ > 0) --step_;
        if (key.is(home) || key.is(end)) step_ = key.is(home) ? 0 : last;
        return key.confirms();
    }

    std::vector<KeyHint> own_key_help() const override {
        return {{msg("Left/Right"), msg("Step through the line. The board marks the move that comes next.")}};
    }

    Seat seat_;
    Explanation explanation_;
    Message idea_;
    std::vector<Still> played_;
    std::vector<Still> better_;
    bool shows_better_ = false;
    std::size_t step_ = 0;
};

}  // namespace

void open_demonstration(Shell& shell, const GameKind& kind, const Game& view, const Game* referee,
                        const Judgement& judgement, Edge facing) {
    shell.open<Demonstration>(kind, view, referee, judgement, facing);
}

}  // namespace qiguan::tui
