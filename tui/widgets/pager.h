// A screen of text to scroll through, in one or more tabs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "tui/shell.h"

namespace qiguan::tui {

struct Passage {
    enum class Kind : std::uint8_t {
        heading,
        paragraph,
        item,  // a term, with its text in a column beside it
    };

    Kind kind = Kind::paragraph;
    Message text;
    Message term;
};

struct PagerTab {
    Message title;
    std::function<std::vector<Passage>()> passages;
};

class Pager final : public Screen {
public:
    Pager(Shell& shell, Message title, std::vector<PagerTab> tabs, std::size_t first_tab = 0);

    // Starts at the end, and stays there as the text grows.
    void follow_end() { following_ = true; }

    void draw(Canvas& canvas) override;
    void on_key(const Key& key) override;

private:
    void draw_tabs(Canvas& canvas, Spot spot);
    void show_tab(std::size_t index);

    Message title_;
    std::vector<PagerTab> tabs_;
    std::size_t tab_;
    std::vector<Box> tab_boxes_;
    int scroll_ = 0;
    int last_scroll_ = 0;
    int page_height_ = 0;
    bool following_ = false;
};

}  // namespace qiguan::tui
