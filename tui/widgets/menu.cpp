#include "tui/widgets/menu.h"

#include <algorithm>
#include <utility>

#include "tui/translation.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

constexpr int pointer_width = 2;  // "> "
constexpr int hotkey_width = 3;
constexpr int arrows_width = 4;  // "< " and " >"
constexpr int page_rows = 10;

struct MenuColumns {
    int label = pointer_width;
    int value = 0;
    int end = 0;
};

MenuColumns columns_of(const Rows& rows) {
    MenuColumns columns;
    if (std::ranges::any_of(rows, &Row::key)) columns.label += hotkey_width;
    for (const Row& row : rows) {
        const int label_end = columns.label + width_of(tr(row.label));
        columns.end = std::max(columns.end, label_end + 1);
        if (!row.value.empty()) columns.value = std::max(columns.value, label_end + 2);
    }
    for (const Row& row : rows)
        if (!row.value.empty())
            columns.end = std::max(columns.end, columns.value + width_of(tr(row.value)) + arrows_width + 1);
    return columns;
}

void draw_row(Canvas& canvas, Box line, const Row& row, const MenuColumns& columns, bool selected) {
    if (!row.selectable()) return write_heading(canvas, line.corner(), line.width, tr(row.label));
    const Background background = selected ? Background::bar : Background::none;
    const auto at = [&line](int column) { return line.corner() + Spot{column, 0}; };
    canvas.fill(line, {.background = background});
    if (selected) canvas.write(at(0), ">", {Foreground::accent, background, true});
    if (row.key) canvas.write(at(pointer_width), {&row.key, 1}, {Foreground::accent, background});
    write_fitted(canvas, at(columns.label), line.width - columns.label, tr(row.label),
                 {.background = background, .bold = selected});
    if (row.value.empty()) return;

    const int room = line.width - columns.value - (row.adjust ? arrows_width : arrows_width / 2);
    const std::string value = row.value.is_verbatim() ? shorten(row.value.id(), room) : tr(row.value);
    const int end = write_fitted(canvas, at(columns.value + 2), room, value,
                                 {row.adjust ? Foreground::plain : Foreground::faint, background});
    if (!row.adjust || !selected) return;
    canvas.write(at(columns.value), "<", {Foreground::accent, background});
    canvas.write({end + 1, line.y}, ">", {Foreground::accent, background});
}

void activate(const Row& row) {
    if (row.choose)
        row.choose();
    else
        row.adjust(1);
}

}  // namespace

Row option_row(const Option& option, std::string_view value, std::function<void(const std::string&)> change) {
    const auto count = std::ssize(option.values);
    const auto place = std::ranges::find(option.values, value, &OptionValue::id) - option.values.begin();
    return {.label = option.title,
            .value = option.label(value),
            .help = option.help,
            .adjust = [values = option.values, place, count, change = std::move(change)](int step) {
                change(values[place == count ? 0 : (place + step + count) % count].id);
            }};
}

Size Menu::size_of(const Rows& rows) {
    return {columns_of(rows).end,
            static_cast<int>(rows.size() + std::ranges::count_if(rows, &Row::gap_above))};
}

const Row* Menu::selected(const Rows& rows) {
    if (std::ranges::none_of(rows, &Row::selectable)) return nullptr;
    selected_ = std::min(selected_, rows.size() - 1);
    while (!rows[selected_].selectable()) selected_ = (selected_ + 1) % rows.size();
    return &rows[selected_];
}

void Menu::draw(Canvas& canvas, Box box, const Rows& rows) {
    const Row* chosen = selected(rows);
    std::vector<int> lines;
    for (const Row& row : rows)
        lines.push_back((lines.empty() ? 0 : lines.back() + 1) + (row.gap_above ? 1 : 0));
    const int total = lines.empty() ? 0 : lines.back() + 1;
    // The line on either side of the selection stays in sight.
    if (chosen)
        scroll_ = std::max(std::min(scroll_, lines[selected_] - 1), lines[selected_] + 2 - box.height);
    scroll_ = std::clamp(scroll_, 0, std::max(total - box.height, 0));

    const MenuColumns columns = columns_of(rows);
    const int width = total > box.height ? box.width - 2 : box.width;
    drawn_.clear();
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const Box line{box.x, box.y + lines[index] - scroll_, width, 1};
        if (!box.contains(line.corner())) continue;
        draw_row(canvas, line, rows[index], columns, &rows[index] == chosen);
        drawn_.push_back({index, line, box.x + columns.value});
    }
    if (scroll_ > 0) canvas.write({box.right() - 1, box.y}, "^", {Foreground::accent});
    if (scroll_ + box.height < total)
        canvas.write({box.right() - 1, box.bottom() - 1}, "v", {Foreground::accent});
}

// A single step wraps round; a longer one stops at the end.
void Menu::step(const Rows& rows, int direction, int count) {
    const int size = static_cast<int>(rows.size());
    int place = static_cast<int>(selected_);
    for (int left = count; left > 0;) {
        place += direction;
        if (count > 1 && (place < 0 || place >= size)) return;
        place = (place + size) % size;
        if (!rows[place].selectable()) continue;
        selected_ = place;
        --left;
    }
}

bool Menu::click(Spot spot, const Rows& rows) {
    for (const Drawn& drawn : drawn_) {
        if (!drawn.box.contains(spot) || drawn.row >= rows.size() || !rows[drawn.row].selectable()) continue;
        selected_ = drawn.row;
        const Row& row = rows[selected_];
        if (row.adjust && !row.choose)
            row.adjust(spot.x == drawn.value_x || spot.x == drawn.value_x + 1 ? -1 : 1);
        else
            row.choose();
        return true;
    }
    return false;
}

int Menu::step_of(const Key& key) {
    using enum Key::Code;
    if (key.is(up) || key.is('k') || key.is(back_tab) || key.is(wheel_up)) return -1;
    return key.is(down) || key.is('j') || key.is(tab) || key.is(wheel_down) ? 1 : 0;
}

bool Menu::on_key(const Key& key, const Rows& rows) {
    using enum Key::Code;
    const Row* row = selected(rows);
    if (!row) return false;
    const auto hot =
        std::ranges::find_if(rows, [&key](const Row& each) { return each.key && key.is(each.key); });
    const int all = static_cast<int>(rows.size()) + 1;
    if (hot != rows.end()) {
        selected_ = hot - rows.begin();
        activate(*hot);
    } else if (key.confirms()) {
        activate(*row);
    } else if (step_of(key) != 0) {
        step(rows, step_of(key), 1);
    } else if (key.is(page_up) || key.is(home)) {
        step(rows, -1, key.is(home) ? all : page_rows);
    } else if (key.is(page_down) || key.is(end)) {
        step(rows, 1, key.is(end) ? all : page_rows);
    } else if (row->adjust && (key.is(left) || key.is('h') || key.is(right) || key.is('l'))) {
        row->adjust(key.is(left) || key.is('h') ? -1 : 1);
    } else {
        return key.is(Key::Code::click) && this->click(key.spot, rows);
    }
    return true;
}

}  // namespace qiguan::tui
