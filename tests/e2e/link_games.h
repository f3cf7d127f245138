// Whole games for two piped players, which the tests play over each kind of link.
#pragma once

#include <string>
#include <vector>

#include "tests/e2e/home.h"

namespace qiguan::testing {

struct LinkGame {
    Words config;  // what follows `host`
    Words guest_flags;
    std::string host_script;
    std::string guest_script;
    std::string facts;  // the moves, the result and its reason
};

// Every game, and Junqi in each of its modes. Each has chat and an undo.
std::vector<LinkGame> link_games();

Words operator+(Words words, const Words& more);

// Checks that both exit well, and that both saves hold the game's facts and the same position. The commands
// must name the link, and save to `game` in their homes.
void play_link_game(const LinkGame& game, const Home& host_home, const Command& host, const Home& guest_home,
                    const Command& guest);

// At the play screen, once it is this player's turn.
void make_move(Terminal& player, const std::string& move);

// The start of a game of Othello between two screens: moves, chat and an undo. It leaves the guest to move,
// and the host wins with finish_on_screens.
void begin_on_screens(Terminal& host, Terminal& guest);
void finish_on_screens(Terminal& host, Terminal& guest);

}  // namespace qiguan::testing
