#include "tui/study/comment_editor.h"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "tui/translation.h"
#include "tui/widgets/frame.h"

namespace qiguan::tui {
namespace {

class CommentEditor final : public Screen {
public:
    CommentEditor(Shell& shell, std::string_view text, std::function<void(const std::string&)> keep)
        : Screen(shell), text_(to_code_points(text)), caret_(text_.size()), keep_(std::move(keep)) {}
    ~CommentEditor() override { keep_(to_utf8(text_)); }

    void draw(Canvas& canvas) override {
        const Box page = draw_frame(
            canvas, {.title = tr(msg("Comment")),
                     .status = tr(msg("Back on the board, z undoes the change.")),
                     .keys = {{msg("Enter"), msg("new line")}, {msg("Esc"), msg("comment|done")}}});
        const Box box{page.x + 2, page.y + 1, page.width - 4, page.height - 2};
        width_ = box.width - 1;
        const std::vector<std::size_t> starts = row_starts();
        const int row = row_of_caret(starts);
        scroll_ = std::clamp(scroll_, row - box.height + 1, row);
        for (int y = 0; y < box.height && scroll_ + y + 1 < std::ssize(starts); ++y)
            canvas.write({box.x, box.y + y}, between(starts[scroll_ + y], starts[scroll_ + y + 1]));
        shell().place_caret({box.x + width_of(between(starts[row], caret_)), box.y + row - scroll_});
    }

    void on_paste(const std::string& text) override {
        for (const std::string_view line : Lines(text))
            insert((line.data() == text.data() ? "" : "\n") + one_line(line));
    }

    void on_key(const Key& key) override {
        using enum Key::Code;
        if (key.is(escape) || key.is(tab)) return close();
        if (key.is(enter)) return insert("\n");
        if (key.is(character)) return key.character >= U' ' ? insert(to_utf8({&key.character, 1})) : void();
        if (key.is(backspace) && caret_ > 0) text_.erase(--caret_, 1);
        if (key.is(erase)) text_.erase(caret_, 1);
        if (key.is(left) && caret_ > 0) --caret_;
        if (key.is(right) && caret_ < text_.size()) ++caret_;
        if (key.is(up) || key.is(down)) move_rows(key.is(up) ? -1 : 1);
        if (key.is(page_up) || key.is(page_down)) move_rows(key.is(page_up) ? -page_rows : page_rows);
        if (key.is(home)) caret_ = text_.substr(0, caret_).rfind(U'\n') + 1;
        if (key.is(end)) caret_ = std::min(text_.find(U'\n', caret_), text_.size());
    }

private:
    static constexpr int page_rows = 15;

    void insert(std::string_view text) {
        const std::u32string added = to_code_points(text);
        text_.insert(caret_, added);
        caret_ += added.size();
    }

    // As it is shown, without a line break.
    std::string between(std::size_t from, std::size_t to) const {
        std::u32string part = text_.substr(from, to - from);
        std::erase(part, U'\n');
        return printable(to_utf8(part));
    }

    // Rows break after a space where they can. A last entry stands past the end of the text.
    std::vector<std::size_t> row_starts() const {
        std::vector<std::size_t> starts{0};
        int used = 0;
        std::size_t after_space = 0;
        for (std::size_t at = 0; at < text_.size(); ++at) {
            used += std::max(width_of(text_[at]), 0);
            if (text_[at] == U' ') after_space = at + 1;
            if (text_[at] != U'\n' && used <= width_) continue;
            starts.push_back(text_[at] == U'\n' ? at + 1 : after_space > starts.back() ? after_space : at);
            at = starts.back() - 1;
            used = 0;
        }
        starts.push_back(text_.size() + 1);
        return starts;
    }

    int row_of_caret(const std::vector<std::size_t>& starts) const {
        return static_cast<int>(std::ranges::upper_bound(starts, caret_) - starts.begin()) - 1;
    }

    void move_rows(int rows) {
        const std::vector<std::size_t> starts = row_starts();
        const int from = row_of_caret(starts);
        const int column = width_of(between(starts[from], caret_));
        const int to = std::clamp(from + rows, 0, static_cast<int>(starts.size()) - 2);
        for (caret_ = starts[to];
             caret_ + 1 < starts[to + 1] && width_of(between(starts[to], caret_)) < column;)
            ++caret_;
    }

    std::u32string text_;
    std::size_t caret_;
    std::function<void(const std::string&)> keep_;
    int width_ = 70;
    int scroll_ = 0;
};

}  // namespace

void edit_comment(Shell& shell, std::string_view text, std::function<void(const std::string&)> keep) {
    shell.open<CommentEditor>(text, std::move(keep));
}

}  // namespace qiguan::tui
