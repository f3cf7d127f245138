#include "tui/screens/layouts.h"

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>

#include "core/base/random.h"
#include "core/os/files.h"
#include "core/storage/layout_library.h"
#include "tui/translation.h"
#include "tui/widgets/popup.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {

LayoutsScreen::LayoutsScreen(Shell& shell, const GameKind& kind, std::string draft, Use use)
    : PreviewScreen(shell), kind_(kind), draft_(std::move(draft)), use_(std::move(use)) {
    on_return();
}

void LayoutsScreen::on_return() {
    const auto layouts = own_layouts(kind_);
    if (!layouts) return report(layouts.failure());
    own_ = *layouts;
}

Result<void> LayoutsScreen::use(const std::string& layout) {
    auto used = use_(layout);
    if (used) close();
    return used;
}

Row LayoutsScreen::layout_row(const NamedLayout& layout) {
    constexpr int widest_name = 28;
    return {.label = Message::verbatim(shorten(tr(layout.name), widest_name)),
            .choose = [this, text = layout.text] { report(use(text)); },
            .help = msg("Put this layout on the board. You can still change it there.")};
}

Rows LayoutsScreen::file_rows() {
    const auto asking = [this](const Message& title, const Message& help, const std::string& text,
                               const auto& take) {
        return Row{.label = title,
                   .choose = [=, this] { ask_text(shell(), title, help, text, take); },
                   .help = help};
    };
    const auto keep = [this](const std::string& name) -> Result<void> {
        if (!has_own_layout(kind_, name)) return keep_layout(kind_, name, draft_);
        confirm(shell(), msg("You have a layout called \"{0}\" already.", name), msg("Replace it"),
                [this, name] { report(keep_layout(kind_, name, draft_, NameInUse::replace)); });
        return {};
    };
    const auto read = [this](const std::string& wanted) -> Result<void> {
        const auto layout = find_layout(kind_, wanted, fresh_seed());
        return layout ? use(*layout) : layout.failure();
    };
    const auto write = [this](const std::string& typed) -> Result<void> {
        const std::string path = expand_home(typed);
        if (const auto file = create_locked(path, kind_.layouts->write_file(draft_), Access::secret); !file)
            return file.failure();
        tell(shell(), msg("Layouts..."), {msg("Saved as {0}.", path)});
        return {};
    };
    const std::string& format = kind_.layouts->file_format;
    return {asking(msg("Keep the present layout..."), msg("Give it a name, and it will be listed here."), "",
                   keep),
            asking(msg("Read a layout..."),
                   msg("The path of a .{0} file, or the letters of a layout.", format), "", read),
            asking(msg("Write a .{0} file...", format), msg("The path of a new file for the present layout."),
                   "layout." + format, write)};
}

Rows LayoutsScreen::rows() {
    Rows rows = file_rows();
    if (!own_.empty()) rows.push_back({.label = msg("Your layouts"), .gap_above = true});
    for (const NamedLayout& layout : own_) rows.push_back(layout_row(layout));
    rows.push_back({.label = msg("Built-in layouts"), .gap_above = true});
    for (const NamedLayout& layout : kind_.layouts->shipped) rows.push_back(layout_row(layout));
    return rows;
}

PreviewScreen::Preview LayoutsScreen::preview() {
    // One for each row. A heading or a command has none.
    std::vector<std::string_view> texts(file_rows().size());
    for (const std::vector<NamedLayout>* layouts : {&std::as_const(own_), &kind_.layouts->shipped}) {
        if (!layouts->empty()) texts.emplace_back();
        for (const NamedLayout& layout : *layouts) texts.emplace_back(layout.text);
    }
    const std::string_view selected = texts[std::min(menu().index(), texts.size() - 1)];
    const auto game = new_game(kind_, {}, Seat::first);
    const auto drafted =
        (*game)->apply(Seat::first, "draft " + std::string(selected.empty() ? draft_ : selected));
    Scene scene = (*game)->scene({});
    // The other army has nothing to do with it.
    for (Cell& cell : scene.cells)
        if (!drafted || (cell.piece && cell.piece->army != Seat::first)) cell.piece.reset();
    return {kind_, std::move(scene)};
}

std::vector<KeyHint> LayoutsScreen::more_keys() const {
    if (own_.empty()) return {};
    return {{msg("Del or d"), msg("delete")}};
}

void LayoutsScreen::on_key(const Key& key) {
    const std::size_t index = menu().index() - file_rows().size() - 1;
    if ((!key.is('d') && !key.is(Key::Code::erase)) || index >= own_.size()) return MenuScreen::on_key(key);
    const std::string name = own_[index].name.id();
    confirm(shell(), msg("Delete \"{0}\" for good?", name), msg("Delete"),
            [this, name, text = own_[index].text] { report(forget_layout(kind_, name, text)); });
}

}  // namespace qiguan::tui
