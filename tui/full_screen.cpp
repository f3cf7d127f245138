#include "tui/full_screen.h"

#include <cstdio>

#include "core/base/text.h"
#include "core/os/files.h"
#include "tui/terminal/signals.h"
#include "tui/terminal/terminal.h"
#include "tui/translation.h"
#include "tui/widgets/popup.h"

namespace qiguan::tui {
namespace {

constexpr char32_t control_l = 0x0c;

void handle_signal(int number, Terminal& terminal, Shell& shell) {
    if (number == SIGTSTP) {
        terminal.release();
        Signals::raise_default(SIGTSTP);
    }
    if (number == SIGTSTP || number == SIGCONT || number == SIGWINCH)
        terminal.follow_resize();
    else
        shell.close_all();
}

void handle_keys(Terminal& terminal, Shell& shell) {
    for (bool is_first = true; !shell.finished(); is_first = false) {
        const auto key = terminal.keyboard().read();
        if (!key) break;
        if (key->character == control_l) terminal.repaint_all();
        // Redraw between keys that arrive together, so that each acts on the result of the one before.
        if (!is_first) shell.draw(terminal.size());
        shell.on_key(*key);
    }
    shell.context().capabilities.narrow_stones = terminal.keyboard().stones_are_narrow();
    if (has_hung_up(STDIN_FILENO)) shell.close_all();
}

// Returns the message to print on exit.
Message run_shell(Context& context, Terminal& terminal, const std::function<void(Shell&)>& start,
                  std::function<void(int)>& on_signal) {
    context.capabilities.colours = terminal.colours();
    if (context.capabilities.utf8 && !context.settings.is_on("ascii")) terminal.probe_stones();

    Shell shell(context, [&terminal] { terminal.ring(); });
    on_signal = [&](int number) { handle_signal(number, terminal, shell); };
    const auto keys = context.loop.when_readable(STDIN_FILENO, [&] { handle_keys(terminal, shell); });
    start(shell);
    if (!context.settings.warnings().empty()) tell(shell, msg("Settings"), context.settings.warnings());

    for (;;) {
        const Canvas canvas = shell.draw(terminal.size());
        if (shell.finished()) return shell.farewell();
        const DisplayOptions display = context.display();
        terminal.use_mouse(context.settings.is_on("mouse"));
        terminal.show(canvas, shell.caret(),
                      {display.colours, context.settings.get("theme") == "colour-blind"}, !display.unicode);
        context.loop.run_once();
    }
}

}  // namespace

Result<void> run_full_screen(Context& context, const std::function<void(Shell&)>& start) {
    std::function<void(int)> on_signal;
    const Signals signals(context.loop, {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH},
                          [&on_signal](int number) { on_signal(number); });
    auto terminal = Terminal::open();
    if (!terminal) return terminal.failure();
    const Message farewell = run_shell(context, **terminal, start, on_signal);
    terminal->reset();
    if (!farewell.empty()) std::puts(printable(tr(farewell)).c_str());
    return {};
}

}  // namespace qiguan::tui
