// How pieces, guesses and battles are shown and told, on either board.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "core/game/game_kind.h"
#include "games/junqi/common/rules/kind_set.h"

namespace qiguan::junqi {

// With one character, so that a whole army fits the panel.
Piece small_tile(Kind kind, Seat army);
Piece guess_tile(Kind guess, Seat army);

// The action that records a guess at a hidden piece, or with `unknown` clears it.
std::string guess_action(std::string_view point, Kind kind);
Shortcut guess_menu(std::string_view point);

// `victims` are the viewer's own pieces that it has destroyed.
Message history_of(std::string_view point, bool has_moved, KindSet victims);
std::vector<Message> candidate_lines(std::string_view point, KindSet candidates);
std::vector<Message> set_up_help();

HelpSection battles_help();

// The preference that lists what a hidden piece can be.
Option helper_option(bool (*applies)(const Options& chosen));
bool wants_helper(const Options& preferences);

// An attack in the move list. A known piece that falls to a hidden one is named.
Message attack_name(std::string_view attack, Kind attacker, Kind defender, Battle battle);
Message battle_sentence(const Message& attacker, const Message& defender, Kind target, Battle battle);
// What a move to an empty point would do. Empty if that is nothing special.
Message site_forecast(std::string_view point, bool is_camp, bool is_headquarters);
// What an attack on a known piece other than the flag would do.
Message battle_forecast(Kind defender, Battle battle);

}  // namespace qiguan::junqi
