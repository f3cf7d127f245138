// The games and hints of the NBoard protocol, version 2, read and written.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/game/color.h"
#include "core/game/engine.h"
#include "games/othello/rules/position.h"

namespace qiguan::othello {

// Unlike a Game it waits for a forced pass, since the protocol asks for that as a move.
struct NboardGame {
    Position position;
    PerColor<std::optional<Milliseconds>> time_left;

    // "F5", "PA" or "F5/1.50/0.2", where the last is the seconds that it took.
    Result<void> play(std::string_view move);
};

// The GGF of `set game`.
Result<NboardGame> read_nboard_game(std::string_view text);
std::string write_nboard_game(const Position& start, std::span<const Square> moves);

struct NboardHint {
    PrincipalVariation line;  // has a move and a lead
    int depth = 0;
    bool from_book = false;
};

// A `search` or `book` line. Nothing for any other.
std::optional<NboardHint> read_nboard_hint(std::string_view line);
std::string write_nboard_hint(const PrincipalVariation& line, int depth);

}  // namespace qiguan::othello
