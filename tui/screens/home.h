// The first screen: the logo, Continue, and the way to everything else.
#pragma once

#include <optional>

#include "core/storage/save_list.h"
#include "tui/shell.h"
#include "tui/widgets/menu.h"

namespace qiguan::tui {

class HomeScreen final : public Screen {
public:
    explicit HomeScreen(Shell& shell);

    void draw(Canvas& canvas) override;
    void on_key(const Key& key) override;
    void on_return() override;

private:
    Rows rows();
    Row continue_row(const ListedSave& save);
    Row language_row();

    Menu menu_;
    std::optional<ListedSave> latest_;
    int unfinished_ = 0;
};

}  // namespace qiguan::tui
