// A key press, a mouse event or a paste, independent of the terminal.
#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "core/base/text.h"
#include "tui/terminal/geometry.h"

namespace qiguan::tui {

struct Key {
    enum class Code : std::uint8_t {
        character,
        up,
        down,
        left,
        right,
        home,
        end,
        page_up,
        page_down,
        enter,
        escape,
        tab,
        back_tab,
        backspace,
        erase,
        click,
        wheel_up,
        wheel_down,
        paste,
    };

    Code code = Code::character;
    char32_t character = 0;
    Spot spot;           // of the mouse
    std::string pasted;  // UTF-8, with LF for a line ending

    static Key typed(char32_t character) { return {Code::character, character}; }

    static Key paste(std::string text) { return {.code = Code::paste, .pasted = std::move(text)}; }

    bool is(Code wanted) const { return code == wanted; }
    // An input method's full-width character counts as the plain one.
    bool is(char wanted) const {
        return is(Code::character) && fold_width(character) == static_cast<char32_t>(wanted);
    }
    bool confirms() const { return is(Code::enter) || is(' '); }
    bool leaves() const { return is(Code::escape) || is('q'); }
};

}  // namespace qiguan::tui
