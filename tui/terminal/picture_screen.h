// What curses does for text, for a canvas's picture: remembers what the terminal shows, and sends what
// differs.
#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "tui/terminal/canvas.h"
#include "tui/terminal/probe.h"

namespace qiguan::tui {

class PictureScreen {
public:
    // Whether a picture is shown that this canvas does not have in the same place. Then `remove` it.
    bool is_outdated(const Canvas& canvas) const;
    // Forgets the picture, and returns the codes that free it. Clearing the screen does the rest.
    std::string remove();
    // The codes to send once the canvas's text is on the screen. They end with the cursor at that spot.
    std::string update(const Canvas& canvas, const TerminalFeatures& features, Spot cursor = {});

    bool is_empty() const { return !shown_.picture(); }

private:
    std::string update_tiles(const Canvas& canvas);

    Canvas shown_;
    std::set<std::uint32_t> tiles_;  // the ids of the images that kitty holds
};

}  // namespace qiguan::tui
