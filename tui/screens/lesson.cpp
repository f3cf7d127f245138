#include "tui/screens/lesson.h"

#include <algorithm>
#include <optional>

#include "tui/translation.h"
#include "tui/widgets/board_page.h"
#include "tui/widgets/panel.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {

LessonScreen::LessonScreen(Shell& shell, const GameKind& kind)
    : Screen(shell), kind_(kind), steps_(kind.lesson()), board_(context().painter(kind)) {
    begin_step(0);
}

// The contract test proves that every step's set-up is valid.
void LessonScreen::begin_step(std::size_t index) {
    index_ = index;
    referee_ = *new_game(kind_, step().setup);
    view_ = *new_game(kind_, step().setup, step().seat);
    solved_ = hinted_ = false;
    feedback_ = {};
    board_.set_flipped(scene().has_ends && step().seat == Seat::second);
    board_.set_cursor({});
    board_.place_cursor(scene(), choices());
}

Scene LessonScreen::scene() const {
    return view_->scene({step().seat, std::nullopt, board_.picked(), context().preferences(kind_)});
}

std::vector<Choice> LessonScreen::choices() const {
    return solved_ ? std::vector<Choice>{} : view_->choices(step().seat);
}

void LessonScreen::attempt(const std::string& typed) {
    const Seat seat = step().seat;
    const auto action = view_->parse(seat, typed);
    if (!action || std::ranges::count(step().answers, action->text) == 0) {
        feedback_ =
            action ? msg("That is allowed, but it is not the task. Press i for a hint.") : action.error();
        return;
    }
    const auto event =
        action->kind == Action::Kind::note ? Event::open(action->text) : referee_->judge(seat, action->text);
    const auto played = event ? view_->apply(seat, event->heard[seat]) : event.failure();
    feedback_ = played.error();
    solved_ = static_cast<bool>(played);
    if (solved_) shell().sound().play(played->effect == MoveInfo::Effect::quiet ? Cue::move : Cue::capture);
}

void LessonScreen::draw(Canvas& canvas) {
    const Scene shown = scene();
    const bool is_last = index_ + 1 == steps_.size();
    Frame frame{.title = tr(msg("{0}  first lesson", kind_.title)),
                .corner = tr(msg("{0} of {1}", index_ + 1, steps_.size()))};
    if (solved_) {
        frame.status = tr(is_last ? msg("That was the last step. Press Enter, and try a game at level 1.")
                                  : msg("Well done! Press Enter for the next step."));
        frame.status_colour = Foreground::good;
    } else {
        frame.status =
            tr(feedback_.empty() ? msg("Move the cursor with the arrows, and press Enter.") : feedback_);
        frame.status_colour = feedback_.empty() ? Foreground::plain : Foreground::bad;
    }
    for (const Shortcut& shortcut : shown.shortcuts)
        if (!solved_ && shortcut.menu.empty()) frame.keys.emplace_back(shortcut.key, shortcut.label);
    frame.keys.insert(frame.keys.end(),
                      {{'i', msg("hint")}, {msg("Tab"), msg("skip")}, {msg("Esc"), msg("back")}});

    Overlay overlay = solved_ ? Overlay{} : board_.overlay(shown, choices());
    if (hinted_) overlay.hint = picks_of(choices(), step().answers.front());
    const BoardPage page = draw_board_page(canvas, board_, shown, overlay, context().display(), frame);

    const Message& text = solved_ ? step().praise : step().task;
    Section main =
        text_section(solved_ ? msg("Well done") : msg("Your task"), std::vector{text}, page.panel.width, 0);
    if (main.wanted >= page.panel.height) canvas.note_overflow(tr(text));
    main.least = main.wanted;
    draw_sections(canvas, page.panel,
                  {main, text_section(msg("Legend"), page.legend, page.panel.width, 1, {Foreground::faint})});
}

void LessonScreen::on_key(const Key& key) {
    feedback_ = {};
    if (key.is(Key::Code::tab) || (solved_ && (key.confirms() || key.is('5') || key.is(Key::Code::click))))
        return index_ + 1 < steps_.size() ? begin_step(index_ + 1) : close();
    if (key.is(Key::Code::back_tab) && index_ > 0) return begin_step(index_ - 1);

    const Scene shown = scene();
    const Board::Reaction reaction = solved_ ? Board::Reaction{} : board_.on_key(key, shown);
    if (!reaction.handled && key.leaves()) return close();
    if (solved_) return;
    if (key.is('n')) board_.next_choice(shown, choices());
    hinted_ |= key.is('i');
    if (key.is('i') && picks_of(choices(), step().answers.front()).empty())
        feedback_ = msg("Hint: {0}.", step().answers.front());
    for (const Shortcut& shortcut : shown.shortcuts)
        if (key.is(shortcut.key) && shortcut.menu.empty()) attempt(shortcut.action);
    if (!reaction.chosen) return;
    if (const auto action =
            board_.choose(*reaction.chosen, shown, choices(), view_->status().phase == Phase::setup))
        attempt(*action);
}

}  // namespace qiguan::tui
