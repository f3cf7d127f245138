// Squares, positions and lists of moves as text.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/othello/rules/position.h"

namespace qiguan::othello {

// "f5"
std::string square_name(Square square);
// In either letter case.
std::optional<Square> parse_square(std::string_view text);
// The same, with a reason for the player.
Result<Square> read_square(std::string_view text);
// "pass", "PA", "PS" or "--", as various programs write it.
bool is_pass(std::string_view text);

// The 64 squares from a1 to h8 as X, O and -, a space, and the side to move.
std::string position_text(const Position& position);
// Accepts other programs' symbols too, and ignores spaces and anything after a semicolon. Empty text is the
// usual start. The side to move may have to pass.
Result<Position> parse_position(std::string_view text);

// Only a record has the event "setup POSITION", which replaces the position. Nothing for any other event.
std::string set_up_event(const Position& position);
std::optional<Position> position_set_up(std::string_view event);

// Splits "f5d6c3" or "1. F5 D6 2. C3" into moves and written passes, and drops move numbers and padding
// dashes. A word that is not a move is kept, so that playing it reports an error with its number.
std::vector<std::string> split_plies(std::string_view text);
// The same without the passes.
std::vector<std::string> split_moves(std::string_view text);
// The same for a Game, which passes automatically: a pass is joined to the move that forces it, as "h8 pass",
// or else to the first move.
std::vector<std::string> split_turns(std::string_view text);

}  // namespace qiguan::othello
