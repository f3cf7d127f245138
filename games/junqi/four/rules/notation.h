// Seats, moves, reports and positions as text.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>

#include "core/base/result.h"
#include "games/junqi/four/rules/referee.h"

namespace qiguan::junqi::four {

inline constexpr PerSeat<std::string_view> seat_words{"south", "east", "north", "west"};
// In the order of Exit. The first two are actions, and the others follow a seat's word in a report.
inline constexpr std::array<std::string_view, 5> exit_words{"", "resign", "timeout", "flag-taken", "blocked"};

constexpr char letter_of(Seat seat) {
    return PerSeat<char>{'S', 'E', 'N', 'W'}[seat];
}
Message name_of(Seat seat);

std::string text_of(Move move);
// "g6-f7 both flag:a8", "b8-a8 wins west-flag-taken", "resign east-blocked".
std::string text_of(const Report& report);
// The ranks from 17 down, the seat to move, and the count of quiet plies unless it is 0.
std::string text_of(const Position& position);
// The same for any pieces, even more than an army has. `piece_on` gives "Sa", or nothing.
std::string position_text(const std::function<std::string(Square)>& piece_on, Seat turn);

// These two take lower-case text that has been through fold_width. A move may also be "g6f7", "g6 f7" or
// "g6xf7".
Result<Move> read_move(std::string_view text);
Result<Report> read_report(Seat seat, std::string_view text);
// An army's missing pieces get the kinds that are left over.
Result<Position> read_position(std::string_view text);

}  // namespace qiguan::junqi::four
