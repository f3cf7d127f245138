// The modes, and whose pieces each copy of the game sees.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/base/options.h"
#include "games/junqi/four/rules/referee.h"

namespace qiguan::junqi::four {

struct Sight {
    Mode mode = Mode::dark;
    std::optional<Seat> viewer;  // nothing for the referee and for spectators
    bool is_referee = false;

    // Once the set-up is over.
    bool sees(Seat owner) const {
        return is_referee || mode == Mode::open || viewer == owner ||
               (mode == Mode::allies && viewer == ally_of(owner));
    }
    bool sees_all() const { return is_referee || mode == Mode::open; }
};

std::vector<Option> rule_options();
Mode mode_of(const Options& options);
std::string_view id_of(Mode mode);
Message name_of(Mode mode);

}  // namespace qiguan::junqi::four
