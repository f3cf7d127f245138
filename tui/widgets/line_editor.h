// One line of text being typed, in any script, with the usual Emacs keys.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/base/text.h"
#include "tui/terminal/canvas.h"
#include "tui/terminal/key.h"

namespace qiguan::tui {

class LineEditor {
public:
    explicit LineEditor(std::string_view text = {}, std::size_t most_characters = 4096);

    std::string text() const { return to_utf8(characters_); }
    bool empty() const { return characters_.empty(); }

    // Returns whether the key was handled. A paste of several lines becomes one.
    bool on_key(const Key& key);
    // Scrolls to keep the caret in sight, and returns the caret's place.
    Spot draw(Canvas& canvas, Spot spot, int width, Style style = {}) const;

private:
    std::size_t previous_boundary() const;
    std::size_t next_boundary() const;
    void insert(std::string_view text);
    void erase(std::size_t from, std::size_t to);

    std::u32string characters_;
    std::size_t caret_;
    std::size_t most_characters_;
};

}  // namespace qiguan::tui
