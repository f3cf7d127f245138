#include "tui/plain/line_output.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "core/base/text.h"
#include "tui/shell.h"
#include "tui/translation.h"
#include "tui/widgets/board.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {

void print_text(std::string_view text) {
    std::puts(printable(text).c_str());
    std::fflush(stdout);
}

void print_line(const Message& message) {
    print_text(tr(message));
}

void print_sentences(const std::vector<Message>& parts) {
    if (const std::string text = sentences(parts); !text.empty()) print_text(text);
}

void draw_curtain() {
    constexpr int least_blank_lines = 60;
    winsize window{};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
    std::fputs(std::string(std::max<int>(window.ws_row, least_blank_lines), '\n').c_str(), stdout);
    const char* name = std::getenv("TERM");
    if (isatty(STDOUT_FILENO) && name && *name && std::string_view(name) != "dumb")
        std::fputs("\033[H\033[2J\033[3J", stdout);
    std::fflush(stdout);
}

void print_scene(const Context& context, const GameKind& kind, Scene scene, Seat bottom) {
    BoardView view{.display = context.display()};
    view.face(edge_of(kind, scene, bottom));
    // No panel stands beside the board, and among four armies each piece must name its own.
    if (kind.has_allies()) view.room.width = smallest_window.width - 1;
    view.display.colours = 0;
    // A line of text cannot show whose stone a number is on.
    for (Cell& cell : scene.cells) cell.number = 0;
    const PaintedBoard board = context.painter(kind).paint(scene, view);
    for (int y = 0; y < board.canvas.size().height; ++y) print_text(board.canvas.row(y));
}

}  // namespace qiguan::tui
