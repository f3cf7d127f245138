#include "tui/full_screen.h"

#include <termios.h>

#include <csignal>
#include <cstdio>
#include <memory>
#include <string_view>

#include "core/base/text.h"
#include "core/os/files.h"
#include "core/os/tty.h"
#include "tui/terminal/heartbeat.h"
#include "tui/terminal/signals.h"
#include "tui/terminal/terminal.h"
#include "tui/translation.h"
#include "tui/widgets/popup.h"

namespace qiguan::tui {
namespace {

constexpr char32_t control_l = 0x0c;

void handle_keys(Terminal& terminal, Shell& shell) {
    for (bool is_first = true; !shell.finished(); is_first = false) {
        const auto key = terminal.keyboard().read();
        if (!key) break;
        if (key->character == control_l) terminal.repaint_all();
        // Redraw between keys that arrive together, so that each acts on the result of the one before.
        if (!is_first) shell.draw(terminal.size());
        shell.on_key(*key);
    }
    if (has_hung_up(STDIN_FILENO)) shell.close_all();
}

class FullScreen {
public:
    FullScreen(Context& context, Terminal& terminal)
        : context_(context),
          terminal_(terminal),
          heartbeat_(context.loop, terminal),
          shell_(context, [&terminal] { terminal.ring(); }) {
        shell_.connect_clipboard([](std::string_view code) { (void)write_file("-", code); });
        context.presence = [this] { return heartbeat_.check(); };
    }
    FullScreen(const FullScreen&) = delete;
    FullScreen& operator=(const FullScreen&) = delete;
    ~FullScreen() { context_.presence = nullptr; }

    // Returns the message to print on exit.
    Message run(const std::function<void(Shell&)>& start) {
        context_.capabilities.colours = terminal_.colours();
        const auto keys = context_.loop.when_readable(STDIN_FILENO, [this] { on_input(); });
        start(shell_);
        if (!context_.settings.warnings().empty())
            tell(shell_, msg("Settings"), context_.settings.warnings());
        for (;;) {
            if (was_stopped_ && !is_in_background()) take_terminal_back();
            if (!is_in_background()) learn_features();
            const Canvas canvas = shell_.draw(terminal_.size());
            if (shell_.finished()) break;
            // After `bg` it stops here, so that the signal of a `kill` is read as soon as it goes on.
            if (is_in_background())
                std::raise(SIGSTOP);
            else
                show(canvas);
            context_.loop.run_once();
        }
        heartbeat_.settle();
        return shell_.farewell();
    }

    void on_signal(int number) {
        if (number == SIGTSTP) {
            heartbeat_.settle();
            terminal_.await_last_answers();
            if (!is_in_background()) terminal_.release();
            Signals::raise_default(SIGTSTP);
        }
        if (number == SIGTSTP || number == SIGCONT) was_stopped_ = true;
        if (number == SIGWINCH) terminal_.follow_resize();
        if (number != SIGTSTP && number != SIGCONT && number != SIGWINCH) shell_.close_all();
    }

private:
    void on_input() {
        if (is_in_background()) return;
        if (!has_hung_up(STDIN_FILENO)) heartbeat_.heard();
        handle_keys(terminal_, shell_);
    }

    void learn_features() {
        if (context_.capabilities.utf8 && !context_.settings.is_on("ascii")) terminal_.probe();
        context_.capabilities.terminal = terminal_.features();
        // Keys that came while it waited for answers are no longer there for the loop to notice.
        if (terminal_.keyboard().has_unread()) unread_keys_ = context_.loop.after({}, [this] { on_input(); });
    }

    void show(const Canvas& canvas) {
        const DisplayOptions display = context_.display();
        terminal_.use_mouse(context_.settings.is_on("mouse"));
        terminal_.show(canvas, shell_.caret(), {display.colours, display.colour_blind}, !display.unicode);
    }

    // The shell has had the terminal, and has set modes of its own.
    void take_terminal_back() {
        terminal_.release();
        terminal_.follow_resize();
        was_stopped_ = false;
    }

    Context& context_;
    Terminal& terminal_;
    Heartbeat heartbeat_;
    Shell shell_;
    EventLoop::Subscription unread_keys_;
    bool was_stopped_ = false;
};

}  // namespace

Result<void> run_full_screen(Context& context, const std::function<void(Shell&)>& start) {
    // Started in the background, the program stops here, while a signal can still end it.
    tcdrain(STDOUT_FILENO);
    FullScreen* running = nullptr;
    const Signals signals(context.loop, {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH},
                          [&running](int number) { running->on_signal(number); });
    auto terminal = Terminal::open();
    if (!terminal) return terminal.failure();
    auto screens = std::make_unique<FullScreen>(context, **terminal);
    running = screens.get();
    const Message farewell = screens->run(start);
    screens.reset();
    terminal->reset();
    if (!farewell.empty()) std::puts(printable(tr(farewell)).c_str());
    return {};
}

}  // namespace qiguan::tui
