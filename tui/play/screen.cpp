#include "tui/play/screen.h"

#include <array>
#include <cstddef>
#include <utility>

#include "core/base/text.h"
#include "tui/play/commands.h"
#include "tui/play/estimate.h"
#include "tui/screens/help.h"
#include "tui/screens/home.h"
#include "tui/widgets/popup.h"

namespace qiguan::tui {

PlayScreen::PlayScreen(Shell& shell, std::unique_ptr<Session> session)
    : Screen(shell),
      board_(context().painter(session->view().kind())),
      controller_(context(), std::move(session), true,
                  [this](const NarratedEvent& event) { on_event(event); }) {
    face_player();
    // Once the screen is on the stack, so that a popup lands above it.
    opening_ = context().loop.after(Milliseconds{0}, [this] {
        tell_of_save();
        raise_popups();
    });
}

Scene PlayScreen::scene() const {
    const Options preferences = context().preferences(view().kind());
    if (const Game* past = look_back_.position()) {
        Scene scene = past->scene({.seat = controller_.seat(), .preferences = preferences});
        scene.shortcuts.clear();
        return scene;
    }
    Scene scene = view().board().scene(board_.view_options(controller_.seat(), preferences));
    if (controller_.estimate()) show_ownership(scene, controller_.estimate()->ownership);
    return scene;
}

std::vector<Choice> PlayScreen::choices() const {
    return controller_.may_act() ? controller_.view().board().choices(controller_.seat())
                                 : std::vector<Choice>{};
}

void PlayScreen::face_player() {
    const Scene shown = controller_.view().board().scene({.seat = controller_.seat()});
    const bool turns = !view().shares_keyboard() || view().status().secrecy == Secrecy::per_seat;
    board_.face(edge_of(view().kind(), shown,
                        turns ? controller_.seat() : view().seats_of(PlayerType::human).front()));
    board_.put_down();
    board_.place_cursor(shown, choices());
}

void PlayScreen::on_event(const NarratedEvent& event) {
    using enum SessionEvent::Kind;
    if (event.changes_game()) {
        // The opponent may finish setting up while a piece is in hand.
        if (event.kind != played || event.seat == controller_.seat() || view().status().phase != Phase::setup)
            board_.put_down();
        cursor_moved_ = false;
    }
    // The player may go on looking back while others move.
    if (event.changes_game() &&
        (event.kind != played || (event.seat == controller_.seat() && !controller_.is_watching())))
        look_back_.stop();
    // The board was turned for each player's secret set-up, and an open game needs that no longer.
    const bool ends_shared_set_up = event.kind == played && view().shares_keyboard() &&
                                    view().status().phase == Phase::play && view().move_count() == 0 &&
                                    view().status().secrecy == Secrecy::none;
    if (event.kind == restarted || ends_shared_set_up) face_player();
    // Whoever makes a move has had the chat before their eyes.
    if (event.kind == played && event.seat == controller_.seat()) unread_ = 0;
    if (event.kind == chat && !controller_.session().chat().back().own) ++unread_;

    // The status line tells of the last event, and of an engine's trouble, by itself.
    const bool is_an_event =
        event.kind == played && !view().log().empty() && !view().log().back().entry().is_note;
    const bool is_told = is_an_event || (event.kind == refused && !controller_.trouble().empty());
    if (event.kind != chat) flash_ = is_told ? std::vector<Message>{} : event.sentences;
    flash_is_error_ = event.kind == refused;

    tell_of_save();
    sound_for(event);
    raise_popups();
}

void PlayScreen::tell_of_save() {
    SaveFile& file = controller_.session().save_file();
    flash_.push_back(file.take_remark());
    std::erase_if(flash_, [](const Message& sentence) { return sentence.empty(); });
    shell().set_farewell(!file.trouble().empty() ? msg("Not saved. {0}", file.trouble())
                         : file.saved() && !view().over()
                             ? msg("Your game is saved. To go on: qiguan open {0}", file.path())
                             : Message{});
}

void PlayScreen::sound_for(const NarratedEvent& event) {
    using enum SessionEvent::Kind;
    Sound& sound = shell().sound();
    const auto human = view().lone_human();
    const bool from_opponent = human && event.seat != human;
    if ((event.kind == chat && !controller_.session().chat().back().own) ||
        (event.kind == offered && from_opponent))
        sound.play(Cue::chat);
    if (event.kind != played && event.kind != ended) return;

    if (view().over()) {
        const auto winner = view().status().outcome->winner;
        return sound.play(human && winner == other(view().kind().team_of(*human)) ? Cue::loss : Cue::win);
    }
    if (view().log().empty() || !view().log().back().is_move()) return;
    constexpr std::array cues{Cue::move, Cue::capture, Cue::check};
    sound.play(cues[static_cast<std::size_t>(view().log().back().info().effect)]);
    if (from_opponent && controller_.may_act()) sound.play(Cue::your_move);
}

void PlayScreen::on_return() {
    popup_ = nullptr;
    raise_popups();
}

void PlayScreen::report(const Result<void>& result) {
    if (result) return;
    flash_ = {result.error()};
    flash_is_error_ = true;
}

void PlayScreen::run(const std::string& line) {
    look_back_.stop();
    const auto carry_out = [this, line] {
        const auto view_action = run_command(controller_, line);
        if (!view_action) return report(view_action.failure());
        if (*view_action == ViewAction::show_help) open_command_help(shell(), view().kind());
        if (*view_action == ViewAction::leave) leave(Exit::back);
        if (*view_action == ViewAction::quit) leave(Exit::quit);
    };
    const Message warning = warning_for(controller_, line);
    if (warning.empty()) return carry_out();
    confirm(shell(), warning, msg("Play it anyway"), carry_out);
}

void PlayScreen::choose(Point point) {
    if (view().over()) return show_result();
    if (controller_.is_spectator()) return report(fail("You are watching this game."));
    if (controller_.is_watching()) return report(controller_.toggle_pause());
    if (controller_.needs_handover()) {
        controller_.hand_over();
        return face_player();
    }
    if (const auto link = controller_.session().link(); link && link->state != LinkStatus::State::connected)
        return report(Failure{link->trouble});
    if (!controller_.may_act()) return report(fail("It is not your turn."));
    if (const auto action = board_.choose(point, scene(), choices(), view().status().phase == Phase::setup))
        run(*action);
}

void PlayScreen::on_prompt_key(const Key& key) {
    const bool backs_out =
        key.is(Key::Code::escape) || (key.is(Key::Code::backspace) && prompt_->editor.empty());
    if (!backs_out && !key.is(Key::Code::enter)) {
        prompt_->editor.on_key(key);
        return;
    }
    const Prompt typed = *std::exchange(prompt_, std::nullopt);
    if (!backs_out && !trim(typed.editor.text()).empty())
        run((typed.is_chat ? "say " : "") + typed.editor.text());
    raise_popups();
}

void PlayScreen::on_key(const Key& key) {
    if (controller_.is_curtained()) {
        if (key.is('q')) leave(Exit::back);
        if (key.confirms() || key.is('5')) controller_.lift_curtain();
        return raise_popups();
    }
    if (prompt_) return on_prompt_key(key);
    flash_.clear();
    if (look_back_.on_key(key, view())) return;

    const Point before = board_.cursor();
    const Board::Reaction reaction = look_back_.position() ? Board::Reaction{} : board_.on_key(key, scene());
    if (key.is('n') && !look_back_.position()) board_.next_choice(scene(), choices());
    cursor_moved_ |= board_.cursor() != before;
    if (reaction.chosen) choose(*reaction.chosen);
    if (reaction.handled) return;

    if (key.is(Key::Code::tab) || key.is(Key::Code::escape)) return open_menu();
    for (const KeyBinding& binding : bindings())
        if (binding.key && key.is(binding.key)) return binding.run();
}

// A move or a layout goes into the prompt, where Enter plays it.
void PlayScreen::on_paste(const std::string& text) {
    constexpr std::size_t longest_move_text = 256;
    if (controller_.is_curtained()) return;
    if (prompt_) return on_prompt_key(Key::paste(text));
    if (text.size() <= longest_move_text && controller_.may_act()) {
        const std::string line = one_line(trim(text));
        for (const std::string& action : {line, "layout " + line}) {
            if (line.empty() || !view().read(action)) continue;
            prompt_ = {false, LineEditor(action)};
            return;
        }
    }
    Screen::on_paste(text);
}

void PlayScreen::leave(Exit exit) {
    const auto go = [this, exit] {
        tell_of_save();
        close();
        if (exit == Exit::quit) shell().close_all();
        if (exit == Exit::home && shell().finished()) shell().open<HomeScreen>();
    };
    SaveFile& file = controller_.session().save_file();
    if (file.is_current() || controller_.session().save_to(file)) return go();
    confirm(shell(), msg("The latest moves are not saved. {0}", file.trouble()), msg("Leave anyway"), go);
}

}  // namespace qiguan::tui
