// What a seat of a dark game says about its own army after each ply, when there is no referee. The two
// announcements give the referee's report, and tell no more than it would.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "games/junqi/two/rules/report.h"

namespace qiguan::junqi {

struct Announcement {
    Bitboard flag_shown = 0;
    bool flag_taken = false;
    bool immobile = false;
    bool blocked = false;  // only the side that is to move says so
};

// `before` must know that army's pieces.
Announcement announce(const Position& before, Move move, Battle battle, Army army);
Report report_from(const Position& before, Move move, Battle battle,
                   const ByArmy<Announcement>& announcements);

// "-", or words with commas between them: "flag:b12,immobile".
std::string text_of(const Announcement& announcement);
std::optional<Announcement> read_announcement(std::string_view text);

}  // namespace qiguan::junqi
