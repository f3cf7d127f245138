// The commands of kitty's graphics protocol. None of them is answered.
#pragma once

#include <cstdint>
#include <string>

#include "tui/terminal/image.h"

namespace qiguan::tui {

// Shows the image over so many cells from the cursor, in place of any that had that id. Of two images, the
// one of higher `level` lies on top, and both lie over the text.
std::string kitty_show(std::uint32_t id, const Image& image, Size cells, int level);
// Takes it off the screen, and out of the terminal's memory.
std::string kitty_delete(std::uint32_t id);

}  // namespace qiguan::tui
