// A position and the moves that led to it: all that is needed to decide whether the game is over.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/game/game.h"
#include "games/xiangqi/rules/repetition.h"

namespace qiguan::xiangqi {

class History {
public:
    explicit History(const Position& start) : position_(start) {}

    const Position& position() const { return position_; }
    // The recent moves, as far back as a repetition can reach in live play.
    std::span<const PlayedMove> played_moves() const { return played_moves_; }

    // The move must be legal.
    void play(Move move);

    std::optional<Outcome> outcome() const;
    // A check, a repetition that will end the game if it goes on, or the nearing move limit.
    Message alert() const;
    // A warning if a legal move loses by repetition, at once or after one reply.
    Message warning(Move move) const;

private:
    std::optional<Ruling> ruling(int times) const;

    Position position_;
    std::vector<PlayedMove> played_moves_;
};

}  // namespace qiguan::xiangqi
