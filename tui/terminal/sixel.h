// Images as sixels.
#pragma once

#include <string>

#include "tui/terminal/image.h"

namespace qiguan::tui {

// Draws an opaque image at the cursor, with a palette of its own that has at most so many colours.
std::string sixel_show(const Image& image, int most_colours);

}  // namespace qiguan::tui
