#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/os/files.h"
#include "core/storage/file_ending.h"
#include "core/storage/save_list.h"
#include "tui/coach/demonstration.h"
#include "tui/play/commands.h"
#include "tui/play/next_level.h"
#include "tui/play/screen.h"
#include "tui/screens/help.h"
#include "tui/screens/layouts.h"
#include "tui/screens/settings.h"
#include "tui/study/open_record.h"
#include "tui/translation.h"
#include "tui/widgets/pager.h"
#include "tui/widgets/popup.h"

namespace qiguan::tui {

namespace {

// A game's shortcuts are worded for the key line, in lower case.
Message capitalised(const Message& label) {
    const std::string text = tr(label);
    return Message::verbatim(to_upper(text.substr(0, 1)) + text.substr(1));
}

}  // namespace

// The game's own shortcuts, and those of set-up.
void PlayScreen::add_game_bindings(std::vector<KeyBinding>& bindings) {
    if (view().over() || controller_.is_watching()) return;
    const std::vector<Shortcut> shortcuts = scene().shortcuts;
    for (const Shortcut& shortcut : shortcuts)
        bindings.push_back(
            {shortcut.key, shortcut.label, [this, shortcut] { open_shortcut(shortcut); }, shortcut.label});

    const GameKind& kind = view().kind();
    if (!kind.layouts || view().status().phase != Phase::setup || !controller_.may_act()) return;
    const std::string confirmation = choices().front().action;
    if (std::ranges::count(shortcuts, 'r', &Shortcut::key) == 0)
        bindings.push_back({'r', msg("Ready"), [this, confirmation] { run(confirmation); }, msg("ready")});
    const auto draft = [this](const std::string& text) {
        return controller_.request(Request::Verb::act, "draft " + text);
    };
    const auto shuffle = [this, &kind, draft] {
        Random random(fresh_seed());
        report(draft(kind.layouts->random(random)));
    };
    bindings.push_back({'s', msg("Shuffle"), shuffle, msg("shuffle")});
    const std::string current(split_first_word(confirmation).second);
    bindings.push_back({'o', msg("Layouts..."),
                        [this, &kind, current, draft] { shell().open<LayoutsScreen>(kind, current, draft); },
                        msg("layouts")});
}

void PlayScreen::add_session_bindings(std::vector<KeyBinding>& bindings) {
    const auto command = [this](const char* word) { return [this, word] { run(word); }; };
    const bool linked = controller_.session().link().has_value();
    const bool playing = !view().over() && !controller_.is_watching();
    const bool arranging = view().status().phase == Phase::setup;
    if (controller_.question())
        bindings.push_back({'y', msg("Answer the offer"), [this] { show_question(*controller_.question()); },
                            msg("answer")});
    if (view().over()) bindings.push_back({0, msg("Show the result"), [this] { show_result(); }});
    if (controller_.is_spectator()) return;
    if (linked && controller_.session().link()->may_claim) {
        bindings.push_back({'W', msg("Claim the win"), command("claim"), msg("claim the win")});
        bindings.push_back({0, msg("Adjourn"), command("adjourn")});
    }
    if (linked) {
        bindings.push_back({'t', msg("Chat"),
                            [this] {
                                unread_ = 0;
                                prompt_ = {true, LineEditor({}, limits::chat_characters)};
                            },
                            msg("chat")});
        bindings.push_back({'T', msg("Mailbox"), [this] { open_chat(); }});
    }
    if (!arranging)
        bindings.push_back({'u', linked ? msg("Ask to undo") : msg("Undo"), command("undo"),
                            linked ? msg("ask to undo") : msg("undo")});
    if (!linked && controller_.session().can_redo())
        bindings.push_back({'U', msg("Redo"), command("redo"), msg("redo")});
    const bool has_aids = !controller_.session().is_rated();
    if (playing && !arranging && has_aids)
        bindings.push_back({'i',
                            !controller_.session().hints_allowed() ? msg("Ask to allow hints")
                            : controller_.hint()                   ? msg("More of the hint")
                                                                   : msg("Hint"),
                            command("clue"), linked ? Message{} : msg("hint")});
    if (playing && view().status().phase == Phase::play && has_aids)
        bindings.push_back({'x', msg("Show the threat"), command("threat")});
    if (view().status().phase == Phase::play && has_aids)
        bindings.push_back({'e', msg("Estimate"), command("estimate")});
    if (!view().over() && !view().seats_of(PlayerType::computer).empty() &&
        !(arranging && controller_.trouble().empty()))
        bindings.push_back(
            {'g', msg("Move now"), command("now"), controller_.may_act() ? Message{} : msg("move now")});
    if (!playing) return;
    if (!arranging) bindings.push_back({0, msg("Offer a draw"), command("draw")});
    bindings.push_back({0, msg("Resign"), [this, command] {
                            confirm(shell(), msg("Give up this game?"), msg("Resign"), command("resign"));
                        }});
}

void PlayScreen::add_view_bindings(std::vector<KeyBinding>& bindings) {
    if (view().move_count() > 0)
        bindings.push_back({',', msg("Look back"), [this] { look_back_.step(view(), -1); }});
    if (look_back_.position())
        bindings.push_back({'.', msg("Look forward"), [this] { look_back_.step(view(), 1); }});
    bindings.push_back({'f', msg("Rotate"), [this] { board_.rotate(view().kind()); }});
}

// Each of the game's aids steps on to its next value.
void PlayScreen::add_aid_bindings(std::vector<KeyBinding>& bindings) {
    if (controller_.can_teach() && !view().over())
        bindings.push_back(
            {0, controller_.teaches() ? msg("Teaching game: on") : msg("Teaching game: off"), [this] {
                 run("teach");
                 report(shell().change_setting("teaching", controller_.teaches() ? "on" : "off"));
             }});
    for (const Option& aid : view().kind().preferences) {
        if (aid.applies && !aid.applies(view().config().setup.options)) continue;
        const std::string key = view().kind().id + "." + aid.id;
        const auto change = [this, &aid, key](const std::string& value) {
            flash_ = {msg("mover|{0}: {1}.", aid.title, aid.label(value))};
            flash_is_error_ = false;
            report(shell().change_setting(key, value));
        };
        const Row row = option_row(aid, context().settings.get(key), change);
        bindings.push_back({0, msg("{0}: {1}", row.label, row.value), [row] { row.adjust(1); }});
    }
}

std::vector<KeyBinding> PlayScreen::bindings() {
    std::vector<KeyBinding> bindings;
    add_game_bindings(bindings);
    add_session_bindings(bindings);
    add_view_bindings(bindings);
    add_aid_bindings(bindings);
    bindings.insert(bindings.end(),
                    {
                        {':', msg("Type a move"),
                         [this] {
                             prompt_ = {false, LineEditor()};
                         },
                         msg("type a move")},
                        {0, msg("Save as..."), [this] { ask_save_name(); }},
                        {0, msg("Settings"), [this] { open_settings(shell()); }},
                        {'?', msg("Help and rules"), [this] { open_help(shell(), &view().kind()); }},
                        {0, home_label(), [this] { leave(Exit::home); }},
                        {'q', msg("Leave"), [this] { leave(Exit::back); }},
                    });
    if (context().is_guest)
        std::erase_if(bindings, [](const KeyBinding& binding) { return binding.label == msg("Save as..."); });
    return bindings;
}

Message PlayScreen::home_label() const {
    return controller_.session().is_hosted() ? msg("Back to the club") : msg("Home menu");
}

void PlayScreen::open_menu() {
    Question menu{.title = msg("Menu"), .place = [this] { return side_; }};
    for (const KeyBinding& binding : bindings())
        menu.answers.push_back(
            {capitalised(binding.label), binding.run, binding.key == 'q' ? '\0' : binding.key});
    ask(shell(), std::move(menu));
}

void PlayScreen::open_shortcut(const Shortcut& shortcut) {
    if (shortcut.menu.empty()) return run(shortcut.action);
    Question menu{.title = capitalised(shortcut.label), .place = [this] { return side_; }};
    for (const Shortcut& item : shortcut.menu)
        menu.answers.push_back({item.label, [this, item] { open_shortcut(item); }, item.key});
    ask(shell(), std::move(menu));
}

void PlayScreen::open_chat() {
    const auto passages = [this] {
        unread_ = 0;
        const Narrator narrator = controller_.narrator();
        std::vector<Passage> lines;
        for (const ChatLine& line : controller_.session().chat())
            lines.push_back({Passage::Kind::item, Message::verbatim(line.text), narrator.speaker(line)});
        if (lines.empty())
            lines.push_back({.text = msg("Nothing has been said yet. Press t at the board to chat.")});
        return lines;
    };
    shell().open<Pager>(msg("Mailbox"), std::vector<PagerTab>{{{}, passages}}).follow_end();
}

void PlayScreen::ask_save_name() {
    ask_text(shell(), msg("Save as..."), msg("A name for the list of saved games, or a path with a / in it."),
             "", [this](const std::string& name) -> Result<void> {
                 const GameKind& kind = view().kind();
                 const bool names_format =
                     writer_named_by(kind, name) || !check_ending(context().catalog, kind, name);
                 const auto path = names_format ? expand_home(name) : named_save_path(name);
                 if (!path) return path.failure();
                 return save_copy(controller_, *path);
             });
}

// Opens the question or the result when its time has come, and takes it away when that has passed. It
// waits while the player types or is on another screen.
void PlayScreen::raise_popups() {
    const std::optional<Offer> question = controller_.question();
    const bool lapsed = (asked_ && asked_ != question) || (result_shown_ && !view().over());
    if (asked_ != question) asked_.reset();
    result_shown_ &= view().over();
    if (popup_ && shell().is_top(*popup_) && (lapsed || (question && !asked_)))
        shell().close(*std::exchange(popup_, nullptr));
    if (!shell().is_top(*this) || prompt_ || controller_.is_curtained()) return;

    if (question && !asked_) return show_question(*question);
    if (controller_.correction()) return show_correction();
    if (view().over() && !result_shown_) show_result();
}

void PlayScreen::show_question(const Offer& offer) {
    asked_ = offer;
    // Declining comes first: the popup may appear just as the player presses Enter on the board.
    popup_ = &ask(shell(), {.title = msg("A question"),
                            .text = {controller_.narrator().offer(offer)},
                            .answers = {{msg("Decline"), [this] { run("decline"); }, 'n'},
                                        {msg("Accept"), [this] { run("accept"); }, 'y'}},
                            .place = [this] { return side_; }});
}

// It comes back until it is answered, since the game cannot go on before.
void PlayScreen::show_correction() {
    const auto show_why = [this] {
        const Correction& correction = *controller_.correction();
        open_demonstration(shell(), view().kind(), *correction.before, nullptr, correction.judgement,
                           board_.facing());
    };
    popup_ = &ask(shell(), {.title = msg("Coach"),
                            .text = controller_.correction()->sentences,
                            .answers = {{msg("Show why"), show_why, 'w'},
                                        {msg("Take it back"), [this] { run("undo"); }, 'u'},
                                        {msg("Play on"), [this] { run("continue"); }, 'c'}},
                            .place = [this] { return side_; }});
}

void PlayScreen::show_result() {
    result_shown_ = true;
    const Narrator narrator = controller_.narrator();
    Question result{
        .title = narrator.headline(), .text = narrator.result(), .place = [this] { return side_; }};
    for (const Message& line : controller_.session().verdict()) result.text.push_back(line);
    result.answers = {{msg("Look at the board"), [] {}}};
    if (!controller_.is_spectator()) result.answers.push_back({msg("Rematch"), [this] { run("rematch"); }});
    if (auto next = next_level_row(shell(), view(), [this] { leave(Exit::home); }))
        result.answers.push_back(*next);
    if (view().move_count() > 0) {
        result.answers.push_back({msg("Review the game"),
                                  [this] { review_record(shell(), view(), controller_.session().record()); },
                                  'r'});
        result.answers.push_back({msg("Replay the game"),
                                  [this] { replay_record(shell(), view(), controller_.session().record()); },
                                  'v'});
    }
    if (!controller_.session().link()) result.answers.push_back({msg("Undo"), [this] { run("undo"); }, 'u'});
    result.answers.push_back({home_label(), [this] { leave(Exit::home); }});
    popup_ = &ask(shell(), std::move(result));
}

}  // namespace qiguan::tui
