// JunqiGame's part in a game without a referee.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "games/junqi/common/rules/names.h"
#include "games/junqi/two/game.h"
#include "games/junqi/two/rules/announcement.h"
#include "games/junqi/two/rules/ending.h"
#include "games/junqi/two/rules/notation.h"

namespace qiguan::junqi {
namespace {

// The entries of a battle's table, and its outcomes.
constexpr std::array attacker_kinds{marshal, general, major_general, brigadier, colonel,
                                    major,   captain, lieutenant,    engineer,  bomb};
constexpr std::array battle_outcomes{Battle::wins, Battle::loses, Battle::both};

template <class Items>
std::size_t index_in(const Items& items, typename Items::value_type item) {
    return std::ranges::find(items, item) - items.begin();
}

Battle battle_of(const Position& view, Move move, std::size_t outcome) {
    return has(view.face_up(), move.to) ? battle_outcomes.at(outcome) : Battle::none;
}

}  // namespace

PrivateRules::Need JunqiGame::need_of(std::string_view action) const {
    const Move move = *read_move(action);
    if (rules().mode != Mode::dark) return move.is_flip() ? Need::draw : Need::nothing;
    return has(state_->position().face_up(), move.to) ? Need::comparison : Need::announcements;
}

Result<std::string> JunqiGame::event_of(std::string_view action, const Findings& findings) const {
    const Move move = *read_move(action);
    if (rules().mode != Mode::dark) return text_of(state_->judge(move, read_unit(findings.item)));
    ByArmy<Announcement> announcements;
    for (const Army army : both_armies) {
        const std::string& text = findings.announcements[home_seat(army)];
        const auto announcement = read_announcement(text);
        if (!announcement) return fail("\"{0}\" cannot be what happened.", excerpt(text));
        announcements[army] = *announcement;
    }
    const Position& view = state_->position();
    return text_of(report_from(view, move, battle_of(view, move, findings.outcome), announcements));
}

std::string JunqiGame::announcement(std::string_view action, std::size_t outcome) const {
    const Move move = *read_move(action);
    const Position& view = state_->position();
    return text_of(announce(view, move, battle_of(view, move, outcome), home_army(*viewer_)));
}

PrivateRules::ComparisonShape JunqiGame::comparison_shape() const {
    return {battle_outcomes.size(), attacker_kinds.size()};
}

std::size_t JunqiGame::comparison_index(std::string_view action) const {
    return index_in(attacker_kinds, state_->position().kind_at(read_move(action)->from));
}

std::vector<std::uint8_t> JunqiGame::comparison_table(std::string_view action) const {
    const Kind defender = state_->position().kind_at(read_move(action)->to);
    std::vector<std::uint8_t> table;
    table.reserve(attacker_kinds.size());
    for (const Kind attacker : attacker_kinds)
        table.push_back(index_in(battle_outcomes, rules().battle(attacker, defender)));
    return table;
}

std::vector<std::string> JunqiGame::bag() const {
    std::vector<std::string> items;
    if (!state_) return items;
    for (const Army army : both_armies)
        for (const Kind kind : all_kinds)
            items.insert(items.end(), state_->position().hidden({army, kind}), text_of(Unit{army, kind}));
    return items;
}

std::string JunqiGame::position_dealt(const std::map<std::string, std::string>& drawn,
                                      const std::vector<std::string>& rest) const {
    Diagram diagram = state_->diagram();
    std::size_t next = 0;
    for (const Square square : Squares{diagram.position.face_down()}) {
        const auto found = drawn.find(text_of(square));
        diagram.face_down[square] = *read_unit(found == drawn.end() ? rest.at(next++) : found->second);
    }
    return text_of(diagram);
}

bool JunqiGame::opens_secrets(Seat mover) const {
    return setup_phase_ && rules().mode == Mode::open && setup_phase_->is_ready(opponent_of(mover));
}

std::string JunqiGame::event_of_secret(Seat mover, const PerSeat<std::string>& known) const {
    std::string event = mover == viewer_ ? known[mover] : "ready";
    if (!opens_secrets(mover)) return event;
    return event + ' ' + std::string(split_first_word(known[opponent_of(*viewer_)]).second);
}

std::string JunqiGame::secret_shown_in(std::string_view event) const {
    const auto words = split_words(event);
    const bool shows =
        (words.size() == 2 && words[0] == "ready") || (words.size() == 3 && words[0] == "layout");
    return shows ? "layout " + std::string(words.back()) : "";
}

}  // namespace qiguan::junqi
