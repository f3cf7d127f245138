// The board during a game: the curses view of a Controller.
// screen.cpp handles keys and events, screen_drawing.cpp draws, and screen_menus.cpp has the popups.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tui/play/controller.h"
#include "tui/play/look_back.h"
#include "tui/shell.h"
#include "tui/widgets/board.h"
#include "tui/widgets/frame.h"
#include "tui/widgets/key_binding.h"
#include "tui/widgets/line_editor.h"
#include "tui/widgets/menu.h"
#include "tui/widgets/panel.h"

namespace qiguan::tui {

class PlayScreen final : public Screen {
public:
    PlayScreen(Shell& shell, std::unique_ptr<Session> session);

    void draw(Canvas& canvas) override;
    void on_key(const Key& key) override;
    void on_paste(const std::string& text) override;
    void on_return() override;

private:
    enum class Exit : std::uint8_t { back, home, quit };

    struct Prompt {
        bool is_chat = false;
        LineEditor editor;
    };

    const SeatView& view() const { return controller_.view(); }
    Scene scene() const;
    std::vector<Choice> choices() const;

    // screen.cpp
    void on_event(const NarratedEvent& event);
    void tell_of_save();
    void sound_for(const NarratedEvent& event);
    void face_player();
    void on_prompt_key(const Key& key);
    void choose(Point point);
    void run(const std::string& line);
    void report(const Result<void>& result);
    void leave(Exit exit);

    // screen_menus.cpp
    std::vector<KeyBinding> bindings();
    void add_game_bindings(std::vector<KeyBinding>& bindings);
    void add_session_bindings(std::vector<KeyBinding>& bindings);
    void add_view_bindings(std::vector<KeyBinding>& bindings);
    void add_aid_bindings(std::vector<KeyBinding>& bindings);
    Message home_label() const;
    void open_menu();
    void open_shortcut(const Shortcut& shortcut);
    void open_chat();
    void ask_save_name();
    void raise_popups();
    void show_question(const Offer& offer);
    void show_correction();
    void show_result();

    // screen_drawing.cpp
    Frame frame(const Scene& scene, const Narrator& narrator);
    std::vector<Message> status(const Scene& scene, const Narrator& narrator) const;
    std::vector<KeyHint> key_hints(const Scene& scene);
    PlayerCard card(Seat seat, const Scene& scene, const Narrator& narrator) const;
    std::vector<Section> sections(const Scene& scene, const Narrator& narrator,
                                  const std::vector<Message>& legend, int width) const;
    void mark_aids(Overlay& overlay) const;
    void draw_curtain(Canvas& canvas, const Narrator& narrator) const;
    void draw_prompt(Canvas& canvas, Box line) const;
    void watch_clock();

    Board board_;
    Controller controller_;
    LookBack look_back_;
    std::optional<Prompt> prompt_;
    std::vector<Message> flash_;  // takes the status line until the next key or event
    bool flash_is_error_ = false;
    bool cursor_moved_ = false;  // since the last move
    bool result_shown_ = false;
    std::optional<Offer> asked_;
    const Screen* popup_ = nullptr;  // the question or the result, while it is open
    int unread_ = 0;
    Box side_;
    EventLoop::Subscription opening_;
    EventLoop::Subscription tick_;
};

}  // namespace qiguan::tui
