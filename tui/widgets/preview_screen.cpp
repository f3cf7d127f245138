#include "tui/widgets/preview_screen.h"

#include <algorithm>
#include <utility>

#include "tui/translation.h"
#include "tui/widgets/board_page.h"
#include "tui/widgets/panel.h"

namespace qiguan::tui {

void PreviewScreen::draw(Canvas& canvas) {
    constexpr int least_menu_rows = 5;
    const Rows all = rows();
    const Frame parts = frame(all);
    Preview shown = preview();
    Board board(context().painter(shown.kind));
    const BoardPage page =
        draw_board_page(canvas, board, shown.scene, std::move(shown.overlay), context().display(), parts);
    const int height = Menu::size_of(all).height;
    const int width = page.panel.width;
    draw_sections(canvas, page.panel,
                  {{tr(msg("Choices")), std::min(height, least_menu_rows), height, 0,
                    [&](Canvas& onto, Box box) { menu().draw(onto, box, all); }},
                   text_section(msg("Notes"), shown.notes, width, 1),
                   text_section(msg("Legend"), page.legend, width, 2, {Foreground::faint})});
}

}  // namespace qiguan::tui
