// The stack of screens. It takes keys and gives a canvas, and knows nothing of the terminal.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tui/context.h"
#include "tui/sound/sound.h"
#include "tui/terminal/canvas.h"
#include "tui/terminal/key.h"

namespace qiguan::tui {

inline constexpr Size smallest_window{80, 23};

class Shell;

// A screen is redrawn after every event, so it never requests a redraw.
class Screen {
public:
    explicit Screen(Shell& shell) : shell_(shell) {}
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    virtual ~Screen() = default;

    virtual void draw(Canvas& canvas) = 0;
    virtual void on_key(const Key& key) = 0;
    // Pasted text never acts as keys. A screen with no use of its own for it leaves it to `offer_paste`.
    virtual void on_paste(const std::string& text);
    // Called when the screens above it have closed.
    virtual void on_return() {}
    // An overlay is drawn on top of the screen below it.
    virtual bool is_overlay() const { return false; }

protected:
    Shell& shell() const { return shell_; }
    Context& context() const;
    // Closes the screens above it too.
    void close();

private:
    Shell& shell_;
};

class Shell {
public:
    Shell(Context& context, std::function<void()> bell);
    ~Shell();

    Context& context() const { return context_; }
    Sound& sound() { return sound_; }

    template <class Kind, class... Arguments>
    Kind& open(Arguments&&... arguments) {
        auto screen = std::make_unique<Kind>(*this, std::forward<Arguments>(arguments)...);
        Kind& opened = *screen;
        screens_.push_back(std::move(screen));
        return opened;
    }
    // A closed screen lives until the next event is over, so it may close itself and carry on.
    void close(const Screen& screen);
    void close_all();
    bool is_top(const Screen& screen) const { return !screens_.empty() && screens_.back().get() == &screen; }
    // The program ends when the last screen closes.
    bool finished() const { return screens_.empty(); }

    void on_key(const Key& key);
    Canvas draw(Size size);

    // While drawing: where the real cursor belongs, so that an input method shows its candidates there.
    void place_caret(Spot spot) { caret_ = spot; }
    std::optional<Spot> caret() const { return caret_; }

    // Changes a setting, saves it and makes it take effect.
    Result<void> change_setting(std::string_view id, std::string_view value);

    // Puts text on the player's clipboard. `send` passes an escape sequence to the terminal.
    Result<void> copy(std::string_view text) const;
    void connect_clipboard(std::function<void(std::string_view)> send) { send_ = std::move(send); }

    // Printed once the terminal is restored.
    void set_farewell(Message farewell) { farewell_ = std::move(farewell); }
    const Message& farewell() const { return farewell_; }

private:
    void close_from(std::size_t index);
    void destroy_closed();

    Context& context_;
    Sound sound_;
    Message farewell_;
    std::function<void(std::string_view)> send_;
    std::vector<std::unique_ptr<Screen>> screens_;
    std::vector<std::unique_ptr<Screen>> closed_;
    std::optional<Spot> caret_;
    bool too_small_ = false;
};

}  // namespace qiguan::tui
