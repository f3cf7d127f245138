// The library of layouts: the program's own, the player's, and files.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tui/widgets/preview_screen.h"

namespace qiguan::tui {

class LayoutsScreen final : public PreviewScreen {
public:
    using Use = std::function<Result<void>(const std::string& layout)>;

    // `draft` is the layout on the board, and `use` puts another there.
    LayoutsScreen(Shell& shell, const GameKind& kind, std::string draft, Use use);

    void on_key(const Key& key) override;
    void on_return() override;

private:
    Message title() const override { return msg("{0}  layouts", kind_.title); }
    Rows rows() override;
    std::vector<KeyHint> more_keys() const override;
    // The layout that is selected, or else the one on the board.
    Preview preview() override;

    Rows file_rows();
    Row layout_row(const NamedLayout& layout);
    Result<void> use(const std::string& layout);

    const GameKind& kind_;
    std::string draft_;
    Use use_;
    std::vector<NamedLayout> own_;
};

}  // namespace qiguan::tui
