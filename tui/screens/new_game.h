// The form that configures a new game. It offers again what was chosen last.
#pragma once

#include <string>
#include <string_view>

#include "core/match/match_config.h"
#include "tui/widgets/menu_screen.h"

namespace qiguan::tui {

// The rows that every such form shares: side, clock and the game's own options.
class GameForm : public MenuScreen {
public:
    GameForm(Shell& shell, const GameKind& kind) : MenuScreen(shell), kind_(kind) {}

protected:
    const GameKind& kind() const { return kind_; }
    // `id` is one of new_game_settings, without the prefix.
    std::string chosen(std::string_view id) const;
    Row form_row(std::string_view id);
    // The game's options, as far as they apply, and the clock.
    Rows rule_rows();

    Options chosen_options() const;
    // Two people, with the chosen options and clock.
    MatchConfig chosen_config() const;
    // Drawn anew each time if the side is random.
    Seat chosen_seat() const;

private:
    const GameKind& kind_;
};

void open_new_game(Shell& shell, const GameKind& kind);

}  // namespace qiguan::tui
