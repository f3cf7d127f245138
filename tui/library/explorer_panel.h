// The Explorer beside the board: the moves that were played in a position, how often, and with what results.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tui/library/library_task.h"
#include "tui/play/narration.h"
#include "tui/widgets/panel.h"

namespace qiguan::tui {

enum class ExplorerSource : std::uint8_t { masters, library };

// "C45 Central Cannon...", or empty.
Message opening_title(const OpeningName& opening);
// The shares of the first side's wins, the draws and the second's wins, such as "38%"; "-" if no result is
// known.
std::array<std::string, 3> result_shares(const Tally& tally);

class ExplorerPanel {
public:
    ExplorerPanel(Context& context, const GameKind& kind, ExplorerSource source,
                  std::function<void(const Message&)> on_damage);

    ExplorerSource source() const { return source_; }
    // Looks the position up, unless it is the one that is shown. The library answers a moment later.
    void follow(const Game& game);
    // The move of that row, if there is one.
    std::optional<std::string> action(std::size_t row) const;
    Section section(const Narrator& narrator, int width, int rank) const;

private:
    void draw_rows(Canvas& canvas, Box box, const Narrator& narrator) const;

    const GameKind& kind_;
    ExplorerSource source_;
    std::string position_;        // the one that is shown
    bool has_caught_up_ = false;  // with the saves folder
    std::vector<ExplorerRow> rows_;
    Message trouble_;
    LibraryTask task_;
};

}  // namespace qiguan::tui
