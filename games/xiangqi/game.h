// Xiangqi behind the Game interface. An action and its event are both the move in ICCS: "h2e2".
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/game/game.h"
#include "games/xiangqi/rules/history.h"

namespace qiguan::xiangqi {

class XiangqiGame final : public Game {
public:
    // `variant` names the handicap, if there is one.
    explicit XiangqiGame(const Position& start, Message variant = {});

    const History& history() const { return history_; }

    std::unique_ptr<Game> clone() const override;
    Status status() const override;
    std::vector<Choice> choices(Seat seat) const override;
    Scene scene(const ViewOptions& view_options) const override;
    std::string position() const override;
    OpeningName opening() const override;
    std::optional<PositionKey> key() const override;
    MoveCode move_code(Seat seat, std::string_view action, int symmetry) const override;
    Result<Action> parse(Seat seat, std::string_view typed) const override;
    Result<MoveInfo> apply(Seat seat, std::string_view event) override;

private:
    Result<void> check_turn(Seat seat) const;

    Position start_;
    Message variant_;
    History history_;
    std::vector<Move> first_moves_;  // enough to name the opening, and to know when it is over
};

}  // namespace qiguan::xiangqi
