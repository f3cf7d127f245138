// A list of any length, which typing narrows to the rows that hold every typed word.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "tui/shell.h"
#include "tui/widgets/frame.h"
#include "tui/widgets/line_editor.h"

namespace qiguan::tui {

class FilterListScreen : public Screen {
public:
    using Screen::Screen;

    void draw(Canvas& canvas) final;
    void on_key(const Key& key) override;
    void on_paste(const std::string& text) override { on_key(Key::paste(text)); }

protected:
    struct Entry {
        std::string text;
        std::string aside;  // at the right, and not searched
        Foreground foreground = Foreground::plain;
    };

    // The title and the status.
    virtual Frame frame() const = 0;
    // Asked only for the rows that are shown or searched.
    virtual Entry entry(std::size_t index) const = 0;
    virtual void choose(std::size_t index) = 0;

    // Starts afresh, with nothing typed.
    void show_entries(std::size_t count, std::size_t selected = 0);
    std::string typed() const { return editor_.text(); }
    bool finds_nothing() const { return found_.empty() && searched_ == count_; }

private:
    void show_all(std::size_t selected);
    void continue_search();
    void draw_rows(Canvas& canvas);

    LineEditor editor_;
    std::size_t count_ = 0;
    std::size_t searched_ = 0;
    std::vector<std::string> keys_;  // the folded texts, as far as any search has come
    std::vector<std::size_t> found_;
    std::ptrdiff_t selected_ = 0;
    std::ptrdiff_t scroll_ = 0;
    Box rows_;
    EventLoop::Subscription more_;
};

}  // namespace qiguan::tui
