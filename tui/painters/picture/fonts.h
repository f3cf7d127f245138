// The two fonts of the pictures, found among those installed when they are first needed.
#pragma once

#include <string_view>

struct _cairo_font_face;  // NOLINT(bugprone-reserved-identifier)

namespace qiguan::tui {

// After this, drawing opens no file.
void load_fonts();
bool has_latin_font();
bool has_chinese_font();
// One that has every character of the text, or null: a missing one would be drawn as an empty box.
_cairo_font_face* font_for(std::string_view text);

}  // namespace qiguan::tui
