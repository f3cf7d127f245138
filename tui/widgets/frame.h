// The parts that all screens share: the title bar, the status line and the key line.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/base/message.h"
#include "tui/terminal/canvas.h"

namespace qiguan::tui {

struct KeyHint {
    Message key;
    Message effect;

    KeyHint(Message key_name, Message does) : key(std::move(key_name)), effect(std::move(does)) {}
    KeyHint(char letter, Message does) : KeyHint(Message::verbatim({&letter, 1}), std::move(does)) {}
};

struct Frame {
    std::string title;
    std::string corner;  // at the right of the title bar
    Foreground corner_colour = Foreground::faint;
    std::string status;
    Foreground status_colour = Foreground::plain;
    std::vector<KeyHint> keys;  // the most needed first; as many as fit are shown, and always the last two
};

// Draws all three, and returns the room between them: at most 80 cells wide, and centred.
Box draw_frame(Canvas& canvas, const Frame& frame);

// A title that does not fit loses its last parts. Parts are separated by two spaces.
void draw_title_bar(Canvas& canvas, Box line, const Frame& frame);
// Returns the number of lines used.
int draw_keys(Canvas& canvas, Box box, const std::vector<KeyHint>& keys);
// A status too long for one line grows upwards.
void draw_status(Canvas& canvas, Box line, const Frame& frame);

}  // namespace qiguan::tui
