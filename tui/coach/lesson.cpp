#include "tui/coach/lesson.h"

#include <algorithm>
#include <optional>

#include "tui/play/commands.h"
#include "tui/translation.h"
#include "tui/widgets/board_page.h"
#include "tui/widgets/panel.h"
#include "tui/widgets/popup.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {

LessonScreen::LessonScreen(Shell& shell, const GameKind& kind)
    : Screen(shell), kind_(kind), steps_(kind.lesson()), board_(context().painter(kind)) {
    begin_step(0);
}

// The contract test proves that every step's set-up is valid.
void LessonScreen::begin_step(std::size_t index) {
    index_ = index;
    exercise_ = *Exercise::begin(kind_, step());
    solved_ = hinted_ = false;
    feedback_ = {};
    board_.face(edge_of(kind_, scene(), step().seat));
    board_.put_down();
    board_.set_cursor({});
    board_.place_cursor(scene(), choices());
}

Scene LessonScreen::scene() const {
    return exercise_->view().scene(
        {step().seat, std::nullopt, board_.picked(), context().preferences(kind_)});
}

std::vector<Choice> LessonScreen::choices() const {
    return solved_ ? std::vector<Choice>{} : exercise_->view().choices(step().seat);
}

Result<void> LessonScreen::attempt(const std::string& typed) {
    const auto played = exercise_->attempt(typed);
    if (!played) return played.failure();
    solved_ = true;
    shell().sound().play(played->effect == MoveInfo::Effect::quiet ? Cue::move : Cue::capture);
    return {};
}

void LessonScreen::pick(const std::string& action) {
    const auto tried = step().is_typed ? fail("Type this one: press : first.") : attempt(action);
    if (!tried) feedback_ = tried.error();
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
        frame.status = tr(!feedback_.empty() ? feedback_
                          : step().is_typed  ? msg("Press : to type.")
                                             : msg("Move the cursor with the arrows, and press Enter."));
        frame.status_colour = feedback_.empty() ? Foreground::plain : Foreground::bad;
    }
    for (const Shortcut& shortcut : shown.shortcuts)
        if (!solved_ && shortcut.menu.empty()) frame.keys.emplace_back(shortcut.key, shortcut.label);
    if (!solved_ && is_arranging()) frame.keys.emplace_back('r', msg("ready"));
    frame.keys.insert(frame.keys.end(), {{'i', msg("hint")},
                                         {':', msg("type a move")},
                                         {msg("Tab"), msg("skip")},
                                         {msg("Esc"), msg("back")}});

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
        if (key.is(shortcut.key) && shortcut.menu.empty()) pick(shortcut.action);
    if (key.is('r') && is_arranging()) pick(choices().front().action);
    if (key.is(':'))
        ask_text(shell(), msg("Type a move"), step().task, "",
                 [this](const std::string& typed) { return attempt(action_in(typed)); });
    if (!reaction.chosen) return;
    if (const auto action = board_.choose(*reaction.chosen, shown, choices(), is_arranging())) pick(*action);
}

}  // namespace qiguan::tui
