// What the end-to-end tests share: the few words on the screens that they wait for, and a look at the save.
#pragma once

#include <string>

#include "tests/e2e/home.h"
#include "tests/support/testing.h"

namespace qiguan::testing {

inline constexpr const char* home_menu = "q i g u a n";
inline constexpr const char* your_move = "Your move";

struct PlayerHome : Home {
    // The fields of the newest autosave's `state` line, as "2 playing first". Empty if there is none.
    std::string saved_state() const;
    void wait_for_state(Terminal& terminal, const std::string& state) const;
    // One line of `qiguan info` on the newest autosave.
    std::string saved_fact(const std::string& key) const;
    // A new game of Xiangqi against the weakest computer, waiting for the first move.
    Words easy_game{"xiangqi", "--level", "1", "--seed", "1"};
    // Plays the first move of that game and sees the answer.
    void open_with_cannon(Terminal& terminal) const;
};

}  // namespace qiguan::testing
