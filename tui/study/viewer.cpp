#include "tui/study/viewer.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "core/base/text.h"
#include "core/storage/drafts.h"
#include "tui/coach/quiz.h"
#include "tui/play/move_numbers.h"
#include "tui/study/commentary.h"
#include "tui/study/editor.h"
#include "tui/study/play_on.h"
#include "tui/study/review_screen.h"
#include "tui/widgets/pager.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

constexpr int entries_per_page = 10;
constexpr int whole_line = INT32_MAX;
constexpr std::size_t most_continuations = 400;
constexpr std::size_t numbered_continuations = 9;
// Autoplay waits longer where there is something to read.
constexpr Milliseconds autoplay_pace{900};
constexpr Milliseconds reading_per_byte{40};
constexpr Milliseconds longest_reading{6000};

bool has_notes(const MoveTree& tree) {
    for (MoveTree::Id id = MoveTree::root; id != MoveTree::none; id = tree.next_below(id))
        if (!tree[id].comment.empty() || !tree[id].properties.empty()) return true;
    return false;
}

}  // namespace

Viewer::Viewer(Shell& shell, TreeCursor replay, Seat bottom)
    : StudyScreen(shell, replay.kind()), tree_(std::move(replay)), hides_future_(is_problem(tree_.record())) {
    board().face(edge_of(kind(), scene(), bottom));
    if (const std::size_t remarks = tree_.record().remarks.size(); remarks > 0)
        flash(remarks == 1 ? tree_.record().remarks.front()
                           : msg("There are {0} remarks on this record. Press i to read them.", remarks));
}

Narrator Viewer::narrator() const {
    return {tree_.here(viewpoint_.value_or(mover())), context().notation(kind())};
}

// Only a copy that nobody holds the cursor of shows face-down pieces.
Scene Viewer::scene() const {
    const Options preferences = context().preferences(kind());
    if (!trying_)
        return (viewpoint_ ? tree_.here(*viewpoint_).game() : here().board())
            .scene({viewpoint_, {}, {}, preferences});
    return (viewpoint_ ? tree_.here(mover()).game() : here().board())
        .scene(board().view_options(mover(), preferences));
}

void Viewer::moved() {
    comment_scroll_ = 0;
    group_.reset();
    board().put_down();
    if (analysis_) analysis_->analyse(tree_);
}

void Viewer::step(int entries) {
    const std::size_t before = tree_.depth();
    tree_.step(entries);
    if (tree_.depth() != before) moved();
}

void Viewer::go_to(MoveTree::Id node) {
    tree_.go_to(node);
    moved();
}

void Viewer::explore() {
    toggle_analysis();
    begin_trying();
}

void Viewer::autoplay() {
    next_step_.reset();
    step(1);
    if (tree_.at_end()) return;
    const Milliseconds reading = reading_per_byte * std::ssize(tree_.comment());
    next_step_ =
        context().loop.after(autoplay_pace + std::min(reading, longest_reading), [this] { autoplay(); });
}

void Viewer::start_autoplay() {
    trying_ = false;
    if (tree_.at_end()) step(-whole_line);
    autoplay();
}

void Viewer::begin_trying() {
    marking_.reset();
    if (!std::exchange(trying_, true)) board().place_cursor(scene(), choices());
}

Result<void> Viewer::try_move(const std::string& typed) {
    auto tried = tree_.try_move(typed);
    if (tried) moved();
    return tried;
}

void Viewer::toggle_analysis() {
    if (analysis_) return analysis_.reset();
    analysis_.emplace(context(), kind()).analyse(tree_);
}

// Where both seats know the same, one of their views is enough.
void Viewer::change_viewpoint() {
    const bool has_next = here().status().secrecy == Secrecy::per_seat && viewpoint_ != kind().seats().back();
    viewpoint_ = !viewpoint_ ? std::optional(Seat::first)
                 : has_next  ? std::optional(kind().next_seat(*viewpoint_))
                             : std::nullopt;
    if (viewpoint_ && scene().has_ends) board().face(edge_of(kind(), scene(), *viewpoint_));
    flash(viewpoint_ ? msg("You see what {0} could see.", narrator().side(*viewpoint_))
                     : msg("All pieces are shown."));
}

void Viewer::ask_group() {
    if (!trying_ || !scene().at(board().cursor()).piece) {
        begin_trying();
        return flash(msg("Put the cursor on a stone of the group, and press V."));
    }
    flash(msg("Reading it out..."));
    group_.emplace(
        context().loop, kind(), here().board(), board().cursor(), [this](const Result<GroupStatus>& status) {
            status ? flash(Message::verbatim(sentences(status->sentences))) : report(status.failure());
        });
}

void Viewer::ask_move() {
    ask_text(shell(), msg("Go to or try a move"),
             msg("A number from 0 to {0} goes to that move. A move, such as {1}, is tried here.",
                 MoveNumbers(tree_.line()).of(tree_.line().move_count()), kind().move_example),
             "", [this](const std::string& typed) -> Result<void> {
                 const auto number = parse_int(fold_width(typed));
                 if (!number) return typed.empty() ? Result<void>() : try_move(typed);
                 tree_.go_to_move(MoveNumbers(tree_.line()).moves_to(*number));
                 moved();
                 return {};
             });
}

void Viewer::open_continuations() {
    Rows rows;
    for (const auto& [node, name] : continuations(tree_, narrator(), most_continuations))
        rows.push_back({name, [this, chosen = node] { go_to(chosen); },
                        rows.size() < numbered_continuations ? static_cast<char>('1' + rows.size()) : '\0'});
    open_menu(msg("Variations"), std::move(rows));
}

void Viewer::open_details() {
    std::vector<Passage> passages{
        {Passage::Kind::item, Message::verbatim(here().board().position()), msg("record|Position")}};
    if (const Message opening = opening_title(tree_.line().game().opening()); !opening.empty())
        passages.push_back({Passage::Kind::item, opening, msg("Opening")});
    for (const auto& [name, value] : record_details(tree_.record(), narrator()))
        passages.push_back({Passage::Kind::item, value, name});
    if (const std::string comment = tree_.comment(); !comment.empty())
        passages.insert(passages.end(),
                        {{Passage::Kind::heading, msg("Comment")}, {.text = Message::verbatim(comment)}});
    shell().open<Pager>(msg("About this game"), std::vector<PagerTab>{{{}, [passages] { return passages; }}});
}

// To the line above or below in the tree: the next alternative at the nearest fork that has one.
void Viewer::switch_variation(int direction) {
    const MoveTree& tree = tree_.record().tree;
    for (MoveTree::Id id = tree_.node(); id != MoveTree::root; id = tree[id].parent) {
        const std::vector<MoveTree::Id> siblings = tree.children(tree[id].parent);
        const auto place = std::ranges::find(siblings, id) - siblings.begin() + direction;
        if (place >= 0 && place < std::ssize(siblings)) return go_to(siblings[place]);
    }
}

void Viewer::stand_still() {
    if (analysis_) analysis_->pause();
    analysis_paused_ = true;
}

void Viewer::on_return() {
    if (std::exchange(analysis_paused_, false) && analysis_) analysis_->analyse(tree_);
}

void Viewer::add_line_bindings(std::vector<KeyBinding>& bindings) {
    const MoveTree::Node& node = tree_.record().tree[tree_.node()];
    if (trying_) {
        for (const Shortcut& shortcut : scene().shortcuts)
            if (shortcut.menu.empty())
                bindings.push_back({shortcut.key, shortcut.label,
                                    [this, action = shortcut.action] { report(try_move(action)); },
                                    shortcut.label});
        bindings.push_back({'u', msg("Go back a move"), [this] { step(-1); }, msg("go back")});
    } else if (node.first_child != node.last_child && !hides_future_) {
        bindings.push_back({'v', msg("Variations"), [this] { open_continuations(); }});
    }
    if (tree_.in_variation())
        bindings.push_back({'b', msg("Back to the game"),
                            [this] {
                                tree_.leave_variation();
                                trying_ = false;
                                moved();
                            },
                            msg("main line")});
    if (analysis_ && !analysis_->best_action().empty())
        bindings.push_back({'y', msg("Try the best move"),
                            [this, action = analysis_->best_action()] { report(try_move(action)); }});
    if (here().status().secrecy != Secrecy::none)
        bindings.push_back({'w', msg("Change whose view"), [this] { change_viewpoint(); }, msg("view")});
}

std::vector<KeyBinding> Viewer::bindings() {
    std::vector<KeyBinding> bindings;
    add_line_bindings(bindings);
    const auto review = [this] {
        stand_still();
        open_review(shell(), kind(), tree_.record(), tree_.last_node(), seat_at(kind(), board().facing()));
    };
    const auto play_on = [this] {
        const auto offered = offer_play_on(shell(), tree_);
        if (offered) stand_still();
        report(offered);
    };
    const auto edit = [this] {
        stand_still();
        shell().open<Editor>(kind(), Setup{here().config().setup.options, here().board().position()});
    };
    bindings.insert(bindings.end(),
                    {{'a', analysis_ ? msg("Stop the analysis") : msg("Analyse"),
                      [this] { toggle_analysis(); }, msg("analyse")},
                     {'r', msg("Review the game"), review, trying_ ? Message{} : msg("review")},
                     {'o', msg("Play on from here"), play_on},
                     {'G', msg("Guess the moves"),
                      [this] {
                          stand_still();
                          report(open_guess_the_move(shell(), tree_));
                      }},
                     {':', msg("Go to or try a move"), [this] { ask_move(); }},
                     {0, msg("Autoplay"), [this] { start_autoplay(); }},
                     {'e', msg("Edit this position"), edit},
                     {'i', msg("About this game"), [this] { open_details(); }},
                     {'s', msg("Save as..."), [this] { save(); }, tree_.changed() ? msg("save") : Message{}},
                     {'t', shows_tree_ ? msg("Hide the tree") : msg("Show the tree"),
                      [this] { shows_tree_ = !shows_tree_; }},
                     {'H', hides_future_ ? msg("Show the coming moves") : msg("Hide the coming moves"),
                      [this] { hides_future_ = !hides_future_; }}});
    if (GroupInquiry::is_offered(kind()))
        bindings.push_back({'V', msg("Can this group live?"), [this] { ask_group(); }});
    add_explorer_bindings(bindings);
    add_edit_bindings(bindings);
    // A game's own shortcut has the first claim to its key.
    for (auto binding = bindings.begin(); binding != bindings.end(); ++binding)
        if (std::ranges::find(bindings.begin(), binding, binding->key, &KeyBinding::key) != binding)
            *binding = {0, binding->label, binding->run};
    return bindings;
}

bool Viewer::on_browsing_key(const Key& key) {
    using enum Key::Code;
    const char32_t digit = fold_width(key.character) - U'1';
    if (key.is(left) || key.is('h') || key.is(backspace) || key.is(right) || key.is('l')) {
        step(key.is(right) || key.is('l') ? 1 : -1);
    } else if (key.is(page_up) || key.is(page_down)) {
        step(key.is(page_up) ? -entries_per_page : entries_per_page);
    } else if (key.is(home) || key.is(end)) {
        step(key.is(home) ? -whole_line : whole_line);
    } else if (key.is(up) || key.is('k') || key.is(down) || key.is('j')) {
        const int direction = key.is(up) || key.is('k') ? -1 : 1;
        if (shows_tree_ && !hides_future_)
            switch_variation(direction);
        else
            comment_scroll_ += direction;
    } else if (key.is(' ')) {
        start_autoplay();
    } else if (key.is(enter)) {
        begin_trying();
    } else if (digit < numbered_continuations) {
        const auto offered = continuations(tree_, narrator(), numbered_continuations);
        if (digit < offered.size()) go_to(offered[digit].node);
    } else {
        return false;
    }
    return true;
}

bool Viewer::on_trying_key(const Key& key) {
    const Board::Reaction reaction = board().on_key(key, scene());
    if (!trying_) marking_.reset();
    trying_ |= reaction.handled;
    if (reaction.chosen && marking_)
        mark(*reaction.chosen);
    else if (reaction.chosen)
        if (const auto action = board().choose(*reaction.chosen, scene(), choices()))
            report(try_move(*action));
    if (reaction.handled) return true;
    if (key.is('n')) board().next_choice(scene(), choices());
    if (key.is(Key::Code::backspace)) step(-1);
    if (key.is(Key::Code::escape)) trying_ = false;
    return key.is(Key::Code::escape);
}

bool Viewer::on_own_key(const Key& key) {
    if (std::exchange(next_step_, nullptr) && (key.confirms() || key.is(Key::Code::escape))) return true;
    if (key.is(Key::Code::wheel_up) || key.is(Key::Code::wheel_down))
        step(key.is(Key::Code::wheel_up) ? -1 : 1);
    if (on_explorer_key(key)) return true;
    return trying_ || key.is(Key::Code::click) ? on_trying_key(key) : on_browsing_key(key);
}

std::vector<KeyHint> Viewer::own_key_help() const {
    return {{msg("Left/Right"), msg("One move back or on. So does the mouse wheel.")},
            {Message::verbatim("PgUp/PgDn"), msg("Ten moves back or on.")},
            {Message::verbatim("Home/End"), msg("The start or the end of the line.")},
            {msg("Space"), msg("Play the moves one after another, or stop.")},
            {msg("Up/Down"), msg("Scroll a long comment, or change lines while the tree shows.")},
            {Message::verbatim("1-9"),
             explorer_ ? msg("Play that move of the Explorer.")
                       : msg("Follow a variation. In the list, a move with + has alternatives.")},
            {msg("Enter"), msg("Try moves of your own with the cursor, until Esc. So does a click.")}};
}

void Viewer::leave() {
    discards_edits_ = is_scratch_ && !has_notes(tree_.record().tree);
    if (!tree_.changed() || discards_edits_) return close();
    const auto discard = [this] {
        discards_edits_ = true;
        drop_draft();
        close();
    };
    ask(shell(), {msg("Are you sure?"),
                  {msg("Your edits are not saved.")},
                  {{msg("Save as..."), [this] { save(); }, 's'}, {msg("Leave anyway"), discard, 'y'}}});
}

Viewer* open_viewer(Shell& shell, const GameKind& kind, Result<Record> record, Seat bottom) {
    auto replay = record ? TreeCursor::open(kind, *std::move(record)) : record.failure();
    if (!replay) {
        tell(shell, msg("This game cannot be shown"), {replay.error()});
        return nullptr;
    }
    const Message fault = replay->record().fault;
    const MoveTree::Id last = replay->last_node();
    const auto draft = find_draft(replay->record().origin);
    Viewer& viewer = shell.open<Viewer>(*std::move(replay), bottom);
    if (draft)
        viewer.offer_draft(*draft);
    else if (!fault.empty())
        ask(shell, {msg("Only a part can be shown"),
                    {fault},
                    {{msg("Show the game up to there"), [] {}},
                     {msg("Go to the last good move"), [&viewer, last] { viewer.go_to(last); }},
                     {msg("Leave"), [&shell, &viewer] { shell.close(viewer); }}}});
    return &viewer;
}

}  // namespace qiguan::tui
