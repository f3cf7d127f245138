// What the viewer, the review and the editor share: a board, and a list of things to do with it, from
// which the keys, the key line, the menu and the help are all made.
#pragma once

#include <functional>
#include <vector>

#include "tui/shell.h"
#include "tui/widgets/board_page.h"
#include "tui/widgets/key_binding.h"
#include "tui/widgets/popup.h"

namespace qiguan::tui {

class StudyScreen : public Screen {
public:
    StudyScreen(Shell& shell, const GameKind& kind);

    void on_key(const Key& key) final;

protected:
    virtual std::vector<KeyBinding> bindings() = 0;
    // The keys that are not bindings, such as the arrows. Returns whether the key was one.
    virtual bool on_own_key(const Key& key) = 0;
    // What the help says of those keys.
    virtual std::vector<KeyHint> own_key_help() const = 0;
    virtual void leave() { close(); }

    const GameKind& kind() const { return kind_; }
    Board& board() { return board_; }
    const Board& board() const { return board_; }

    // Adds the bindings to the frame's keys, and lets a flash take the status line.
    BoardPage draw_page(Canvas& canvas, const Scene& scene, Overlay overlay, Frame frame);
    // These take the status line until the next key.
    void flash(Message text, Foreground foreground = Foreground::accent);
    void report(const Result<void>& result);
    // Beside the board, so that it hides nothing.
    void open_menu(Message title, Rows rows);
    void open_bindings();
    // Asks for a file's name, and before it replaces a file.
    void ask_to_write(const Record& record, const std::function<void(Origin)>& written);

private:
    std::vector<KeyBinding> all_bindings();
    void open_key_help();

    const GameKind& kind_;
    Board board_;
    Message flash_;
    Foreground flash_colour_ = Foreground::accent;
    Box side_;
};

}  // namespace qiguan::tui
