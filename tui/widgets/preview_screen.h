// A menu beside a board that shows what its choices do.
#pragma once

#include <vector>

#include "tui/widgets/menu_screen.h"

namespace qiguan::tui {

class PreviewScreen : public MenuScreen {
public:
    using MenuScreen::MenuScreen;

    void draw(Canvas& canvas) override;

protected:
    struct Preview {
        const GameKind& kind;
        Scene scene;
        Overlay overlay;
        std::vector<Message> notes;  // for the panel, under the menu
    };

    virtual Preview preview() = 0;
};

}  // namespace qiguan::tui
