// Adapts Go's rules to the Game interface.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/game/game.h"
#include "games/go/rules/action.h"
#include "games/go/rules/position.h"

namespace qiguan::go {

class GoGame final : public Game {
public:
    struct PlayedMove {
        Color side;
        Vertex vertex;
    };

    explicit GoGame(Position position)
        : position_(std::move(position)), start_(position_.board().diagram()) {}

    const Position& state() const { return position_; }
    // For outside engines: the board at the start or after the last set-up, and the moves since.
    const Diagram& start() const { return start_; }
    const std::vector<PlayedMove>& moves() const { return moves_; }

    std::unique_ptr<Game> clone() const override { return std::make_unique<GoGame>(*this); }
    Status status() const override;
    std::vector<Choice> choices(Seat seat) const override;
    Scene scene(const ViewOptions& view_options) const override;
    std::string position() const override;
    Facts facts() const override;
    OpeningName opening() const override;
    std::optional<PositionKey> key() const override;
    MoveCode move_code(Seat seat, std::string_view action, int symmetry) const override;
    Result<qiguan::Action> parse(Seat seat, std::string_view typed) const override;
    Result<MoveInfo> apply(Seat seat, std::string_view event) override;

private:
    Result<void> check_live_move(Color side, Vertex move) const;
    Result<void> check_counting(Color side, const Action& action) const;
    Result<MoveInfo> apply_move(Color side, Vertex move);
    MoveInfo apply_counting(Color side, const Action& action);

    Position position_;
    Diagram start_;
    std::vector<PlayedMove> moves_;
    int moves_before_start_ = 0;
};

// Checks the options, and gives a missing one its default.
Result<Position> position_of(const Setup& setup);

}  // namespace qiguan::go
