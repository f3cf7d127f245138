#include "tui/widgets/pager.h"

#include <algorithm>
#include <string>
#include <utility>

#include "tui/translation.h"
#include "tui/widgets/frame.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

struct PagerLine {
    std::string term;
    std::string text;
    int indent = 0;
    bool is_heading = false;
};

std::vector<PagerLine> lay_out(const std::vector<Passage>& passages, int width) {
    using enum Passage::Kind;
    constexpr int widest_term = 24;
    int term_width = 0;
    for (const Passage& passage : passages) term_width = std::max(term_width, width_of(tr(passage.term)));
    term_width = std::min(term_width, widest_term);

    std::vector<PagerLine> lines;
    Passage::Kind previous = heading;
    for (const Passage& passage : passages) {
        if (previous != heading && (passage.kind != item || previous != item)) lines.emplace_back();
        previous = passage.kind;
        if (passage.kind == heading) {
            lines.push_back({.text = tr(passage.text), .is_heading = true});
            continue;
        }
        const int indent = passage.kind == item ? term_width + 2 : 0;
        std::string term = shorten(tr(passage.term), term_width);
        for (std::string& text : wrap(tr(passage.text), width - indent))
            lines.push_back({std::exchange(term, {}), std::move(text), indent});
    }
    return lines;
}

}  // namespace

Pager::Pager(Shell& shell, Message title, std::vector<PagerTab> tabs, std::size_t first_tab)
    : Screen(shell), title_(std::move(title)), tabs_(std::move(tabs)), tab_(first_tab) {}

void Pager::draw_tabs(Canvas& canvas, Spot spot) {
    tab_boxes_.clear();
    for (std::size_t index = 0; index < tabs_.size(); ++index) {
        const Style style =
            index == tab_ ? Style{Foreground::plain, Background::bar, true} : Style{Foreground::faint};
        const int end = canvas.write(spot, " " + tr(tabs_[index].title) + " ", style);
        tab_boxes_.push_back({spot.x, spot.y, end - spot.x, 1});
        spot.x = end + 1;
    }
}

void Pager::draw(Canvas& canvas) {
    Frame frame{.title = tr(title_),
                .keys = {{msg("Up/Down"), msg("scroll")}, {msg("Space"), msg("next page")}}};
    if (tabs_.size() > 1) frame.keys.emplace_back(msg("Left/Right"), msg("other topics"));
    frame.keys.emplace_back(msg("Esc"), msg("back"));
    const Box page = draw_frame(canvas, frame);
    const int top = tabs_.size() > 1 ? 3 : 1;
    if (tabs_.size() > 1) draw_tabs(canvas, {page.x + 2, page.y + 1});

    const Box body{page.x + 2, page.y + top, page.width - 4, page.height - top};
    const auto lines = lay_out(tabs_[tab_].passages(), body.width - 1);
    page_height_ = body.height;
    last_scroll_ = std::max(static_cast<int>(lines.size()) - body.height, 0);
    scroll_ = following_ ? last_scroll_ : std::clamp(scroll_, 0, last_scroll_);
    for (int row = 0; row < body.height && scroll_ + row < std::ssize(lines); ++row) {
        const PagerLine& line = lines[scroll_ + row];
        const Spot spot{body.x, body.y + row};
        if (line.is_heading) {
            write_heading(canvas, spot, body.width, line.text);
        } else {
            canvas.write(spot + Spot{1, 0}, line.term, {.bold = true});
            canvas.write(spot + Spot{1 + line.indent, 0}, line.text);
        }
    }
    if (scroll_ < last_scroll_)
        write_right(canvas, {body.right(), body.bottom()}, tr(msg("more below")), {Foreground::faint});
}

void Pager::show_tab(std::size_t index) {
    if (std::exchange(tab_, index % tabs_.size()) != tab_) scroll_ = 0;
}

void Pager::on_key(const Key& key) {
    using enum Key::Code;
    constexpr int wheel_lines = 3;
    if (key.leaves() || key.is(enter) || key.is('?')) return close();
    if (key.is(right) || key.is(tab) || key.is('l')) show_tab(tab_ + 1);
    if (key.is(left) || key.is(back_tab) || key.is('h')) show_tab(tab_ + tabs_.size() - 1);
    for (std::size_t index = 0; index < tab_boxes_.size(); ++index)
        if (key.is(click) && tab_boxes_[index].contains(key.spot)) show_tab(index);

    if (key.is(up) || key.is('k')) --scroll_;
    if (key.is(down) || key.is('j')) ++scroll_;
    if (key.is(wheel_up) || key.is(wheel_down)) scroll_ += key.is(wheel_up) ? -wheel_lines : wheel_lines;
    if (key.is(page_up)) scroll_ -= page_height_ - 1;
    if (key.is(page_down) || key.is(' ')) scroll_ += page_height_ - 1;
    if (key.is(home) || key.is(end)) scroll_ = key.is(home) ? 0 : last_scroll_;
    following_ &= scroll_ >= last_scroll_;
}

}  // namespace qiguan::tui
