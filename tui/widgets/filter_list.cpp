#include "tui/widgets/filter_list.h"

#include <algorithm>
#include <chrono>
#include <numeric>

#include "core/base/text.h"
#include "tui/translation.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

// A long search runs in time slices, so that keys are still answered.
constexpr Milliseconds search_slice{30};
constexpr int widest_list = 120;

}  // namespace

void FilterListScreen::show_entries(std::size_t count, std::size_t selected) {
    keys_.clear();
    count_ = count;
    show_all(selected);
}

void FilterListScreen::show_all(std::size_t selected) {
    editor_ = LineEditor();
    more_.reset();
    searched_ = count_;
    found_.resize(count_);
    std::iota(found_.begin(), found_.end(), 0);
    selected_ = static_cast<std::ptrdiff_t>(selected);
}

void FilterListScreen::continue_search() {
    const auto end = std::chrono::steady_clock::now() + search_slice;
    const std::string query = search_key(typed());
    const std::vector<std::string_view> words = split_words(query);
    for (; searched_ < count_ && std::chrono::steady_clock::now() < end; ++searched_) {
        if (!words.empty() && keys_.size() == searched_) keys_.push_back(search_key(entry(searched_).text));
        if (words.empty() || holds_all(keys_[searched_], words)) found_.push_back(searched_);
    }
    more_ =
        searched_ < count_ ? context().loop.after(Milliseconds{0}, [this] { continue_search(); }) : nullptr;
}

void FilterListScreen::on_key(const Key& key) {
    using enum Key::Code;
    constexpr int wheel_rows = 3;
    const std::string before = typed();
    const bool clicked =
        key.is(click) && rows_.contains(key.spot) && scroll_ + key.spot.y - rows_.y < std::ssize(found_);
    if (clicked) selected_ = scroll_ + key.spot.y - rows_.y;
    if (key.is(up) || key.is(back_tab) || key.is(down) || key.is(tab)) {
        selected_ += key.is(down) || key.is(tab) ? 1 : -1;
    } else if (key.is(page_up) || key.is(page_down)) {
        selected_ += key.is(page_up) ? -rows_.height : rows_.height;
    } else if (key.is(wheel_up) || key.is(wheel_down)) {
        selected_ += key.is(wheel_up) ? -wheel_rows : wheel_rows;
    } else if (key.is(home) || key.is(end)) {
        selected_ = key.is(home) ? 0 : std::ssize(found_);
    } else if (key.is(enter) || clicked) {
        // Enter may come before a long search has found anything.
        while (found_.empty() && searched_ < count_) continue_search();
        if (!found_.empty()) choose(found_[selected_]);
        return;
    } else if (key.is(escape)) {
        return editor_.empty() ? close() : show_all(found_.empty() ? 0 : found_[selected_]);
    } else {
        editor_.on_key(key);
    }
    if (typed() != before) {
        found_.clear();
        searched_ = selected_ = 0;
        continue_search();
    }
    selected_ = std::max<std::ptrdiff_t>(std::min(selected_, std::ssize(found_) - 1), 0);
}

void FilterListScreen::draw_rows(Canvas& canvas) {
    scroll_ = std::clamp(scroll_, selected_ - rows_.height + 1, selected_);
    scroll_ = std::max<std::ptrdiff_t>(std::min(scroll_, std::ssize(found_) - rows_.height), 0);
    for (int row = 0; row < rows_.height && scroll_ + row < std::ssize(found_); ++row) {
        const Entry shown = entry(found_[scroll_ + row]);
        const bool is_selected = scroll_ + row == selected_;
        const Background background = is_selected ? Background::bar : Background::none;
        const int y = rows_.y + row;
        canvas.fill({rows_.x, y, rows_.width, 1}, {.background = background});
        if (is_selected) canvas.write({rows_.x, y}, ">", {Foreground::accent, background, true});
        const int end =
            write_right(canvas, {rows_.right() - 1, y}, shown.aside, {Foreground::faint, background});
        canvas.write({rows_.x + 2, y}, shorten(shown.text, end - rows_.x - 3),
                     {shown.foreground, background, is_selected});
    }
    if (finds_nothing())
        canvas.write({rows_.x + 2, rows_.y}, tr(msg("Nothing matches.")), {Foreground::faint});
}

void FilterListScreen::draw(Canvas& canvas) {
    Frame parts = frame();
    parts.corner = tr(searched_ < count_ ? msg("searching...")
                      : found_.empty()   ? Message{}
                                         : msg("list|{0} of {1}", selected_ + 1, found_.size()));
    parts.keys = {{msg("Up/Down"), msg("choose")},
                  {msg("Enter"), msg("open")},
                  {msg("Esc"), editor_.empty() ? msg("back") : msg("clear")}};
    const Box page = draw_frame(canvas, parts);
    const int width = std::min(canvas.size().width - 2, widest_list);
    rows_ = {(canvas.size().width - width) / 2, page.y + 3, width, page.height - 4};

    const int start = canvas.write({rows_.x + 2, page.y + 1}, tr(msg("Search:")), {Foreground::accent}) + 1;
    shell().place_caret(
        editor_.draw(canvas, {start, page.y + 1}, rows_.right() - start - 1, {.underline = true}));
    draw_rows(canvas);
}

}  // namespace qiguan::tui
