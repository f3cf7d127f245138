// A whole screen that is one menu.
#pragma once

#include <vector>

#include "tui/shell.h"
#include "tui/widgets/frame.h"
#include "tui/widgets/menu.h"

namespace qiguan::tui {

class MenuScreen : public Screen {
public:
    using Screen::Screen;

    void draw(Canvas& canvas) override;
    void on_key(const Key& key) override;

protected:
    virtual Message title() const = 0;
    virtual Rows rows() = 0;
    // Paragraphs above the rows.
    virtual std::vector<Message> introduction() const { return {}; }
    virtual std::vector<KeyHint> more_keys() const { return {}; }

    Frame frame(const Rows& all);
    Menu& menu() { return menu_; }
    // Shows an error on the status line until the next key.
    void report(const Result<void>& result) { error_ = result.error(); }
    // A row that changes a setting: by stepping through its values, or by asking for text.
    Row setting_row(const Option& option);

private:
    Menu menu_;
    Message error_;
};

}  // namespace qiguan::tui
