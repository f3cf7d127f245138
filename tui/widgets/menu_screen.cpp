#include "tui/widgets/menu_screen.h"

#include <algorithm>
#include <string>

#include "tui/translation.h"
#include "tui/widgets/popup.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {

Frame MenuScreen::frame(const Rows& all) {
    const Row* selected = menu_.selected(all);

    Frame frame{.title = tr(title()), .status = tr(selected ? selected->help : Message{})};
    if (!error_.empty())
        frame = {.title = frame.title, .status = tr(error_), .status_colour = Foreground::bad};
    if (selected) frame.keys.emplace_back(msg("Up/Down"), msg("choose"));
    if (selected && selected->adjust) frame.keys.emplace_back(msg("Left/Right"), msg("change"));
    if (selected && selected->choose)
        frame.keys.emplace_back(msg("Enter"), selected->adjust ? msg("type a value") : msg("confirm"));
    for (const KeyHint& hint : more_keys()) frame.keys.push_back(hint);
    frame.keys.emplace_back(msg("Esc"), msg("back"));
    return frame;
}

void MenuScreen::draw(Canvas& canvas) {
    constexpr int usual_width = 64;
    const Rows all = rows();
    const Box page = draw_frame(canvas, frame(all));

    const int width = std::clamp(Menu::size_of(all).width, usual_width, page.width - 2);
    // A tall window has its menu a little above the middle.
    Box room{page.x + (page.width - width) / 2, page.y + 1 + std::max(canvas.size().height - 30, 0) / 3,
             width, 0};
    for (const Message& paragraph : introduction())
        room.y +=
            write_wrapped(canvas, {room.x + 2, room.y, width - 2, page.bottom() - room.y}, tr(paragraph)) + 1;
    room.height = page.bottom() - room.y - 1;
    menu_.draw(canvas, room, all);
}

void MenuScreen::on_key(const Key& key) {
    error_ = {};
    if (!menu_.on_key(key, rows()) && key.leaves()) close();
}

Row MenuScreen::setting_row(const Option& option) {
    std::string value(context().settings.get(option.id));
    if (value.empty() && !option.values.empty()) value = option.fallback;
    const auto change = [this, id = option.id](const std::string& chosen) {
        report(shell().change_setting(id, chosen));
    };
    Row row = option_row(option, value, change);
    if (option.values.empty()) {
        row.adjust = nullptr;
        if (value.empty()) row.value = msg("(not set)");
    }
    if (option.read_other && option.label("on").is_verbatim())
        row.choose = [this, option, value, change] {
            ask_text(shell(), option.title, option.help, value,
                     [option, change](const std::string& typed) -> Result<void> {
                         const auto checked = option.read(typed);
                         if (!checked) return checked.failure();
                         change(*checked);
                         return {};
                     });
        };
    return row;
}

}  // namespace qiguan::tui
