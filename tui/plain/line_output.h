// Lines to standard output, each safe to show and flushed at once.
#pragma once

#include <string_view>
#include <vector>

#include "tui/context.h"

namespace qiguan::tui {

void print_text(std::string_view text);
void print_line(const Message& message);
// On one line, or on none if all are empty.
void print_sentences(const std::vector<Message>& parts);
// Takes what has been printed out of sight, and where the terminal can, out of its scrollback too.
void draw_curtain();
// The board at its usual size, without colour.
void print_scene(const Context& context, const GameKind& kind, Scene scene, Seat bottom = Seat::first);

}  // namespace qiguan::tui
