// Othello behind the Game interface. A side with no move passes automatically, so no log holds a pass.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/game/game_kind.h"
#include "games/othello/rules/position.h"

namespace qiguan::othello {

class OthelloGame final : public Game {
public:
    explicit OthelloGame(const Position& start);

    const Position& state() const { return position_; }
    const Position& start() const { return start_; }
    const std::vector<Square>& moves() const { return moves_; }

    std::unique_ptr<Game> clone() const override;
    Status status() const override;
    std::vector<Choice> choices(Seat seat) const override;
    Scene scene(const ViewOptions& view_options) const override;
    std::string position() const override;
    Facts facts() const override;
    OpeningName opening() const override;
    std::optional<PositionKey> key() const override;
    MoveCode move_code(Seat seat, std::string_view action, int symmetry) const override;
    Result<Action> parse(Seat seat, std::string_view typed) const override;
    Result<MoveInfo> apply(Seat seat, std::string_view event) override;

private:
    Result<Square> legal_square(Seat seat, std::string_view text) const;
    Result<void> check_passes(const std::vector<std::string>& plies, Square move) const;
    void pass_if_forced();
    Message pass_notice() const;
    void describe_cursor(Scene& scene, const ViewOptions& view_options) const;

    Position start_;
    std::vector<Square> moves_;
    Position position_;
    Bitboard last_move_ = 0;
    Bitboard last_flipped_ = 0;
    bool passed_ = false;            // the side that is not to move has just passed
    const char* opening_ = nullptr;  // the latest that had a name
};

// How a finished game came out.
Outcome outcome_of(const Position& position);

PositionEditor position_editor();

// The preferences that change the scene.
std::vector<Option> scene_preferences();

}  // namespace qiguan::othello
