#include "tui/coach/quiz.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>

#include "core/session/engine_runner.h"
#include "core/study/verdict_runner.h"
#include "tui/coach/demonstration.h"
#include "tui/coach/hint.h"
#include "tui/play/commands.h"
#include "tui/play/move_numbers.h"
#include "tui/play/narration.h"
#include "tui/study/advice.h"
#include "tui/study/play_on.h"
#include "tui/study/study_screen.h"
#include "tui/translation.h"
#include "tui/widgets/panel.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

// For a guess: the game's own move, and then by Grade.
constexpr int points_for_the_move = 3;
constexpr std::array points_by_grade{2, 1, 0, 0};

struct QuizQuestion {
    MoveTree::Id node;                 // the move that the record has there
    std::optional<Judgement> mistake;  // what a review made of it; nothing where it is the move to guess
};

class Quiz final : public StudyScreen {
public:
    Quiz(Shell& shell, TreeCursor tree, std::vector<QuizQuestion> questions, Edge facing)
        : StudyScreen(shell, tree.kind()),
          tree_(std::move(tree)),
          questions_(std::move(questions)),
          judge_(context().loop, kind(), context().make_adviser(kind())) {
        board().face(facing);
        begin(0);
        board().place_cursor(scene(), choices());
    }

    void draw(Canvas& canvas) override;

private:
    std::vector<KeyBinding> bindings() override;
    bool on_own_key(const Key& key) override;
    std::vector<KeyHint> own_key_help() const override { return {{msg("Enter"), kind().how_to_move}}; }

    const QuizQuestion& question() const { return questions_[index_]; }
    bool is_guessing() const { return !question().mistake; }
    const MoveTree::Node& recorded() const { return tree_.record().tree[question().node]; }
    const SeatView& view() const { return tree_.here(recorded().seat); }
    std::vector<Choice> choices() const { return view().game().choices(view().seat()); }
    Scene scene() const {
        return view().game().scene(board().view_options(view().seat(), context().preferences(kind())));
    }
    Message name_of(const std::string& action) const {
        return name_move(view().game(), view().seat(), action, context().notation(kind()));
    }

    void begin(std::size_t index);
    void go_on();
    Result<void> attempt(const std::string& typed);
    void hear(const Judgement& judgement);
    void give_hint();
    Message score_line() const;

    TreeCursor tree_;
    std::vector<QuizQuestion> questions_;
    std::size_t index_ = 0;
    bool is_answered_ = false;
    bool is_first_try_ = true;
    std::string tried_;
    std::optional<Judgement> fault_;  // of the move that was tried
    std::optional<Hint> hint_;
    std::vector<Message> comment_;
    int answered_ = 0;
    int points_ = 0;  // in a retry, one for each that was solved at the first try
    VerdictRunner judge_;
};

void Quiz::begin(std::size_t index) {
    judge_.cancel();
    index_ = index;
    tree_.go_to(question().node);
    tree_.go_to(recorded().parent);
    is_answered_ = false;
    is_first_try_ = true;
    tried_.clear();
    fault_.reset();
    hint_.reset();
    board().put_down();
    const Message side = Narrator(view(), context().notation(kind())).side(view().seat());
    comment_ = {is_guessing()
                    ? msg("What did {0} play here?", side)
                    : msg("{0} played {1} here. Find a better move.", side, name_of(recorded().action))};
}

void Quiz::go_on() {
    if (index_ + 1 < questions_.size()) return begin(index_ + 1);
    close();
    tell(shell(), msg("That was the last one"), {score_line()});
}

Result<void> Quiz::attempt(const std::string& typed) {
    const auto action = view().game().parse(view().seat(), typed);
    if (!action) return action.failure();
    if (action->kind != Action::Kind::open) return fail("That is no move.");
    tried_ = action->text;
    fault_.reset();
    const bool is_recorded = tried_ == recorded().action;
    if (is_guessing() ? is_recorded : tried_ == question().mistake->best.actions.front())
        hear({view().seat(), {{tried_}}, {{tried_}}});
    else if (is_recorded)
        hear(*question().mistake);
    else
        judge_.start(view().game(), view().seat(), tried_, [this](const Result<Judgement>& judgement) {
            judgement ? hear(*judgement) : report(judgement.failure());
        });
    return {};
}

void Quiz::hear(const Judgement& judgement) {
    const bool is_sound = judgement.grade() == Grade::sound;
    const bool is_recorded = tried_ == recorded().action;
    if (!is_sound) fault_ = judgement;
    is_answered_ = is_sound || is_guessing();
    answered_ += is_first_try_ ? 1 : 0;
    if (is_first_try_ && !is_guessing()) points_ += is_sound && !hint_ ? 1 : 0;
    if (is_guessing())
        points_ +=
            is_recorded ? points_for_the_move : points_by_grade[static_cast<std::size_t>(judgement.grade())];
    is_first_try_ = false;

    comment_ = {is_guessing() && is_recorded ? msg("Yes, {0} was played.", name_of(tried_))
                : is_sound && !is_guessing() ? msg("Right: {0} is a good move.", name_of(tried_))
                                             : grade_sentence(judgement.grade(), name_of(tried_)),
                judgement.explanation.reason};
    if (is_guessing() && !is_recorded)
        comment_.push_back(msg("The game went on with {0}.", name_of(recorded().action)));
    if (!is_guessing() && is_sound)
        comment_.push_back(msg("The computer's choice was {0}, to {1}.",
                               name_of(question().mistake->best.actions.front()),
                               kind().coach.aim(view().game(), question().mistake->best).idea));
    if (is_sound) shell().sound().play(Cue::move);
}

void Quiz::give_hint() {
    if (hint_)
        hint_->tell_more();
    else
        hint_.emplace(kind(), view().game(), view().seat(), question().mistake->best,
                      context().notation(kind()));
    flash(hint_->sentence());
}

Message Quiz::score_line() const {
    if (is_guessing()) return msg("{0} of {1} points", points_, points_for_the_move * answered_);
    return msg("{0} of {1} at the first try", points_, answered_);
}

std::vector<KeyBinding> Quiz::bindings() {
    std::vector<KeyBinding> bindings;
    if (fault_)
        bindings.push_back({'w', msg("Show why"),
                            [this] {
                                open_demonstration(shell(), kind(), view().game(), &view().board(), *fault_,
                                                   board().facing());
                            },
                            msg("why")});
    if (!is_answered_) {
        for (const Shortcut& shortcut : scene().shortcuts)
            if (shortcut.menu.empty())
                bindings.push_back({shortcut.key, shortcut.label,
                                    [this, shortcut] { report(attempt(shortcut.action)); }, shortcut.label});
        if (!is_guessing()) bindings.push_back({'i', msg("Hint"), [this] { give_hint(); }, msg("hint")});
        const auto type = [this] {
            ask_text(shell(), msg("Type a move"), kind().move_example, "",
                     [this](const std::string& typed) { return attempt(action_in(typed)); });
        };
        bindings.push_back({':', msg("Type a move"), type});
        bindings.push_back({'s', msg("Skip"), [this] { go_on(); }, msg("skip")});
    }
    bindings.push_back({'o', msg("Play on from here"), [this] { report(offer_play_on(shell(), tree_)); }});
    return bindings;
}

bool Quiz::on_own_key(const Key& key) {
    if (is_answered_) {
        const bool goes_on = key.confirms() || key.is(Key::Code::click);
        if (goes_on) go_on();
        return goes_on;
    }
    const Board::Reaction reaction = board().on_key(key, scene());
    if (key.is('n')) board().next_choice(scene(), choices());
    if (reaction.chosen)
        if (const auto action = board().choose(*reaction.chosen, scene(), choices()))
            report(attempt(*action));
    return reaction.handled;
}

void Quiz::draw(Canvas& canvas) {
    const Scene shown = scene();
    const std::vector<Choice> legal = choices();
    Overlay overlay = is_answered_ ? Overlay{} : board().overlay(shown, legal);
    if (hint_ && !is_answered_) hint_->mark(overlay);
    if (!tried_.empty() && !board().picked())
        overlay.add_move(picks_of(legal, tried_),
                         fault_                                                            ? Tone::bad
                         : judge_.busy() || (is_guessing() && tried_ != recorded().action) ? Tone::note
                                                                                           : Tone::good);
    if (is_guessing() && is_answered_) overlay.hint = picks_of(legal, recorded().action);

    Frame frame{.title = tr(is_guessing() ? msg("{0}  guess the move", kind().title)
                                          : msg("{0}  try again", kind().title)),
                .corner = tr(msg("{0} of {1}", index_ + 1, questions_.size())),
                .status = tr(judge_.busy()  ? msg("Judging {0}...", name_of(tried_))
                             : is_answered_ ? msg("Press Enter for the next one.")
                             : fault_       ? msg("Try another move.")
                                            : msg("Your move.")),
                .keys = {{msg("Enter"), is_answered_ ? msg("quiz|next") : msg("play")}}};
    const BoardPage page = draw_page(canvas, shown, std::move(overlay), std::move(frame));
    const Style style{fault_ ? Foreground::bad : is_answered_ ? Foreground::good : Foreground::plain};
    std::vector<PanelLine> lines;
    for (const Message& sentence : comment_)
        if (!sentence.empty()) lines.push_back({tr(sentence), lines.empty() ? style : Style{}});
    Section comment = text_section(msg("Coach"), lines, page.panel.width, 0);
    comment.least = comment.wanted;
    const Narrator narrator(view(), context().notation(kind()));
    const auto latest =
        view().move_count() == 0 ? std::nullopt : std::optional<std::size_t>(view().move_count() - 1);
    draw_sections(
        canvas, page.panel,
        {comment, text_section(msg("Score"), std::vector{score_line()}, page.panel.width, 1),
         moves_section(
             view().log(),
             [&narrator](std::size_t index) { return narrator.move_name(narrator.view().log()[index]); },
             latest, kind(), shown.remark, 2)});
}

// A cursor of its own, so that the screen below keeps its place.
TreeCursor copy_of(const TreeCursor& cursor) {
    TreeCursor copy = *TreeCursor::open(cursor.kind(), cursor.record());
    copy.go_to(cursor.last_node());
    return copy;
}

}  // namespace

void open_retry(Shell& shell, const TreeCursor& reviewed, const std::vector<JudgedMove>& mistakes,
                Edge facing) {
    std::vector<QuizQuestion> questions;
    questions.reserve(mistakes.size());
    for (const JudgedMove& move : mistakes)
        questions.push_back({move.node, static_cast<const Judgement&>(move)});
    shell.open<Quiz>(copy_of(reviewed), std::move(questions), facing);
}

Result<void> open_guess_the_move(Shell& shell, const TreeCursor& cursor) {
    const Seat seat = next_to_act(cursor.here().status());
    std::vector<QuizQuestion> questions;
    for (std::size_t entry = cursor.here().log().size(); entry < cursor.line().log().size(); ++entry)
        if (const Ply& ply = cursor.line().log()[entry]; ply.is_move() && ply.entry().seat == seat)
            questions.push_back({cursor.node_of_entry(entry)});
    if (questions.empty()) return fail("There are no moves left to guess. Go back in the game first.");
    shell.open<Quiz>(copy_of(cursor), std::move(questions),
                     edge_of(cursor.kind(), cursor.here().board().scene({}), seat));
    return {};
}

}  // namespace qiguan::tui
