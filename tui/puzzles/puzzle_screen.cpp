#include "tui/puzzles/puzzle_screen.h"

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tui/puzzles/trainer.h"
#include "tui/study/record_commands.h"
#include "tui/study/study_screen.h"
#include "tui/study/viewer.h"
#include "tui/translation.h"
#include "tui/widgets/panel.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

// The defence answers at once, and a line that is shown gives the eye time to follow.
constexpr Milliseconds defence_pace{450};
constexpr Milliseconds showing_pace{900};

class PuzzleScreen final : public StudyScreen {
public:
    PuzzleScreen(Shell& shell, const GameKind& kind, CoursePlan plan)
        : StudyScreen(shell, kind), trainer_(context(), kind, std::move(plan), [this] { changed(); }) {}

    void go_on();
    void draw(Canvas& canvas) override;

private:
    std::vector<KeyBinding> bindings() override;
    bool on_own_key(const Key& key) override;
    std::vector<KeyHint> own_key_help() const override { return {{msg("Enter"), kind().how_to_move}}; }

    const Attempt& attempt() const { return trainer_.attempt(); }
    bool is_refuted() const { return attempt().stage() == Attempt::Stage::refuted; }
    std::vector<Choice> choices() const { return attempt().game().choices(attempt().solver()); }
    Scene scene() const;
    Overlay overlay(const Scene& scene) const;
    Frame frame() const;

    void set_up_board();
    void changed();
    void step();
    Result<void> try_move(const std::string& typed);

    Trainer trainer_;
    std::size_t plies_heard_ = 0;
    bool was_solved_ = false;
    EventLoop::Subscription next_step_;
};

void PuzzleScreen::go_on() {
    const Result<bool> found = trainer_.next();
    if (found && *found) return set_up_board();
    if (!found && trainer_.course().plan().book) {
        // The question takes this screen's place if it has nothing to show.
        const auto leave = [this] { close(); };
        ask(shell(), {msg("This problem cannot be shown"),
                      {found.error()},
                      {{msg("Next puzzle"), [this] { go_on(); }}, {msg("Leave"), leave}}});
        return;
    }
    close();
    tell(shell(), msg("Puzzles"), {found ? trainer_.farewell() : found.error(), trainer_.take_trouble()});
}

void PuzzleScreen::set_up_board() {
    board().put_down();
    board().face(edge_of(kind(), scene(), attempt().solver()));
    board().place_cursor(scene(), choices());
    if (!trainer_.marked().empty()) board().set_cursor(trainer_.marked().front());
    changed();
}

// Sounds what is new, and sets the clock for the next queued move.
void PuzzleScreen::changed() {
    const std::vector<Ply>& plies = attempt().log().plies();
    const bool is_solved = attempt().stage() == Attempt::Stage::solved;
    if (is_solved && !was_solved_)
        shell().sound().play(Cue::win);
    else if (plies.size() > plies_heard_)
        shell().sound().play(plies.back().info().effect == MoveInfo::Effect::capture ? Cue::capture
                                                                                     : Cue::move);
    plies_heard_ = plies.size();
    was_solved_ = is_solved;
    if (const Message trouble = trainer_.take_trouble(); !trouble.empty()) flash(trouble, Foreground::bad);
    next_step_.reset();
    if (attempt().has_queued_move())
        next_step_ = context().loop.after(
            attempt().stage() == Attempt::Stage::solving ? defence_pace : showing_pace, [this] { step(); });
}

void PuzzleScreen::step() {
    trainer_.play_queued_move();
    changed();
}

Result<void> PuzzleScreen::try_move(const std::string& typed) {
    auto tried = trainer_.try_move(typed);
    if (tried) changed();
    return tried;
}

std::vector<KeyBinding> PuzzleScreen::bindings() {
    std::vector<KeyBinding> bindings;
    if (!trainer_.has_puzzle()) return bindings;
    if (trainer_.awaits_move()) {
        const auto type = [this] {
            ask_text(shell(), msg("Type a move"), kind().move_example, "",
                     [this](const std::string& typed) { return try_move(typed); });
        };
        bindings.push_back({'i', msg("Hint"), [this] { report(trainer_.give_hint()); }, msg("hint")});
        bindings.push_back({':', msg("Type a move"), type});
    }
    if (trainer_.is_over()) {
        const auto study = [this] { open_viewer(shell(), kind(), trainer_.record(), attempt().solver()); };
        const auto restart = [this] {
            trainer_.restart();
            set_up_board();
        };
        bindings.push_back({'a', msg("Study it in the viewer"), study, msg("analyse")});
        bindings.push_back({'r', msg("Solve it again"), restart, msg("puzzle|again")});
    } else {
        const auto give_up = [this] {
            trainer_.give_up();
            board().put_down();
            changed();
        };
        bindings.push_back({'v', msg("Show the solution"), give_up, msg("solution")});
    }
    bindings.push_back(
        {'s', msg("Next puzzle"), [this] { go_on(); }, trainer_.is_over() ? Message{} : msg("skip")});
    return bindings;
}

bool PuzzleScreen::on_own_key(const Key& key) {
    const bool confirms = key.confirms() || key.is(Key::Code::click);
    if (!trainer_.has_puzzle()) {
        if (confirms) go_on();
        return confirms;
    }
    // A player who is ahead of the defence does not wait for it.
    while (attempt().stage() == Attempt::Stage::solving && attempt().has_queued_move()) step();
    if (confirms && is_refuted()) {
        trainer_.retry();
        changed();
    } else if (confirms && attempt().has_queued_move()) {
        step();
    } else if (confirms && trainer_.is_over()) {
        go_on();
    } else {
        const Board::Reaction reaction = board().on_key(key, scene());
        if (!trainer_.awaits_move()) return reaction.handled;
        if (key.is('n')) board().next_choice(scene(), choices());
        if (reaction.chosen)
            if (const auto action = board().choose(*reaction.chosen, scene(), choices()))
                report(try_move(*action));
        return reaction.handled;
    }
    return true;
}

Scene PuzzleScreen::scene() const {
    const Options preferences = context().preferences(kind());
    return attempt().game().scene(trainer_.awaits_move()
                                      ? board().view_options(attempt().solver(), preferences)
                                      : ViewOptions{.preferences = preferences});
}

Overlay PuzzleScreen::overlay(const Scene& scene) const {
    Overlay overlay = trainer_.awaits_move() ? board().overlay(scene, choices()) : Overlay{};
    // In text, a shade would hide white stones. There the task's words and the cursor point them out.
    if (attempt().log().plies().empty() && !trainer_.hint() && context().display().look == Look::pictures)
        overlay.areas.push_back({trainer_.marked(), Tone::note});
    if (trainer_.hint()) trainer_.hint()->mark(overlay);
    if (attempt().has_queued_move()) overlay.areas.push_back({trainer_.faulted(), Tone::bad});
    // A file's labels are what its comments speak of.
    if (!is_refuted() && !attempt().has_queued_move()) {
        const std::vector<Label> labels = shown_marks(attempt().node().properties, scene);
        overlay.labels.insert(overlay.labels.end(), labels.begin(), labels.end());
    }
    return overlay;
}

Frame PuzzleScreen::frame() const {
    const bool is_showing = attempt().has_queued_move();
    const Message status =
        trainer_.is_searching()
            ? attempt().lacks_solution() ? msg("Looking for the solution...") : msg("Reading it out...")
        : is_refuted()       ? msg("Press Enter to try again.")
        : is_showing         ? Message{}
        : trainer_.is_over() ? msg("Press Enter for the next one.")
                             : msg("Your move.");
    const Message enter = is_refuted()         ? msg("puzzle|try again")
                          : trainer_.is_over() ? msg("quiz|next")
                                               : msg("play");
    return {
        .title = tr(kind().title) + "  " + tr(trainer_.heading()),
        .corner = attempt().problem().puzzle.rating > 0 ? tr(trainer_.standing()) : "",
        .status = sentences({trainer_.awaits_move() ? attempt().game().status().alert : Message{}, status}),
        .keys = {{msg("Enter"), enter}}};
}

void PuzzleScreen::draw(Canvas& canvas) {
    if (!trainer_.has_puzzle()) {
        draw_frame(canvas, {.title = tr(kind().title),
                            .keys = {{msg("Enter"), msg("quiz|next")}, {msg("Esc"), msg("back")}}});
        return;
    }
    const Scene shown = scene();
    const BoardPage page = draw_page(canvas, shown, overlay(shown), frame());
    const int width = page.panel.width;
    const auto section = [width](const Message& title, const std::vector<Message>& sentences, Style first,
                                 int rank) {
        std::vector<PanelLine> lines;
        lines.reserve(sentences.size());
        for (const Message& sentence : sentences)
            lines.push_back({tr(sentence), lines.empty() ? first : Style{}});
        return text_section(title, lines, width, rank);
    };
    std::vector<Section> sections;
    if (trainer_.details().empty())
        sections.push_back(
            section(msg("puzzle|Task"), trainer_.task(), {Foreground::accent, Background::none, true}, 1));
    if (!trainer_.comment().empty())
        sections.push_back(section(msg("Coach"), trainer_.comment(),
                                   {trainer_.comment_colour(), Background::none, true}, 0));
    if (!trainer_.details().empty())
        sections.push_back(text_section(msg("This puzzle"), trainer_.details(), width, 1));
    const std::vector<Ply>& plies = attempt().log().plies();
    sections.push_back(moves_section(
        plies, [this, &plies](std::size_t index) { return trainer_.move_name(plies[index]); },
        plies.empty() ? std::nullopt : std::optional(plies.size() - 1), kind(), {}, 2));
    draw_sections(canvas, page.panel, sections);
}

}  // namespace

void open_puzzle_screen(Shell& shell, const GameKind& kind, CoursePlan plan) {
    shell.open<PuzzleScreen>(kind, std::move(plan)).go_on();
}

}  // namespace qiguan::tui
