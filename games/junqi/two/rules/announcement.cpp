#include "games/junqi/two/rules/announcement.h"

#include <vector>

#include "core/base/text.h"
#include "games/junqi/two/rules/ending.h"
#include "games/junqi/two/rules/notation.h"
#include "games/junqi/two/rules/state.h"

namespace qiguan::junqi {

Announcement announce(const Position& before, Move move, Battle battle, Army army) {
    Position after = before;
    after.play(move, battle);
    return {.flag_shown = flag_shown_by(before, {.move = move, .battle = battle}, army),
            .flag_taken = after.alive({army, flag}) == 0,
            .immobile = after.movers(army) == 0,
            .blocked = after.turn() == army && !after.can_act()};
}

Report report_from(const Position& before, Move move, Battle battle,
                   const ByArmy<Announcement>& announcements) {
    const Army next = enemy_of(before.turn());
    Report report{.move = move, .battle = battle};
    EndConditions conditions{.can_act = !announcements[next].blocked};
    for (const Army army : both_armies) {
        report.flags_shown |= announcements[army].flag_shown;
        conditions.has_flag[army] = !announcements[army].flag_taken;
        conditions.has_mover[army] = !announcements[army].immobile;
    }
    report.ending = ending_of(conditions, next);
    return report;
}

std::string text_of(const Announcement& announcement) {
    std::vector<std::string> words;
    if (announcement.flag_shown != 0)
        words.push_back("flag:" + text_of(lowest_square(announcement.flag_shown)));
    if (announcement.flag_taken) words.emplace_back("taken");
    if (announcement.immobile) words.emplace_back("immobile");
    if (announcement.blocked) words.emplace_back("blocked");
    return words.empty() ? "-" : join(words, ",");
}

std::optional<Announcement> read_announcement(std::string_view text) {
    Announcement announcement;
    for (const std::string_view word : split(text, ',')) {
        announcement.flag_taken |= word == "taken";
        announcement.immobile |= word == "immobile";
        announcement.blocked |= word == "blocked";
        if (const auto square = read_square(word.substr(word.find(':') + 1)))
            announcement.flag_shown = bit(*square);
    }
    // Writing it again catches every stray, doubled or misplaced word.
    return text_of(announcement) == text ? std::optional(announcement) : std::nullopt;
}

}  // namespace qiguan::junqi
