#include "tui/plain/line_output.h"

#include <cstdio>
#include <string>

#include "core/base/text.h"
#include "tui/translation.h"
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

void print_scene(const Context& context, const GameKind& kind, const Scene& scene, bool flipped) {
    BoardView view{.flipped = flipped, .display = context.display()};
    view.display.colours = 0;
    const Picture picture = context.painter(kind)(scene, view);
    for (int y = 0; y < picture.canvas.size().height; ++y) print_text(picture.canvas.row(y));
}

}  // namespace qiguan::tui
