// The Game adapter: a SetupPhase until all four layouts are in, and then a State.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/game/game.h"
#include "games/junqi/four/view/scene.h"

namespace qiguan::junqi::four {

class FourPlayerGame final : public Game {
public:
    static Result<std::unique_ptr<Game>> create(const Setup& setup, std::optional<Seat> viewer);

    explicit FourPlayerGame(const SetupPhase& setup_phase) : setup_phase_(setup_phase) {}
    explicit FourPlayerGame(State state) : state_(std::move(state)) {}

    // Empty during the set-up.
    const std::optional<State>& state() const { return state_; }
    const Sight& sight() const { return state_ ? state_->sight() : setup_phase_->sight(); }

    std::unique_ptr<Game> clone() const override { return std::make_unique<FourPlayerGame>(*this); }
    std::unique_ptr<Game> spectator_copy() const override;
    Status status() const override;
    std::vector<Choice> choices(Seat seat) const override;
    Scene scene(const ViewOptions& view_options) const override;
    std::string position() const override;
    Facts facts() const override;
    Result<Action> parse(Seat seat, std::string_view typed) const override;
    Result<Event> judge(Seat seat, std::string_view action) const override;
    Result<MoveInfo> apply(Seat seat, std::string_view event) override;
    std::string withdrawal(Seat seat, bool on_time) const override;
    std::string note_before_last_move(std::string_view note) const override;

private:
    struct Guess {
        Square square;
        Kind kind;
    };

    Result<Guess> read_guess(Seat seat, std::string_view text) const;
    // Needs a copy that sees every piece.
    Result<Report> report_on(Seat seat, std::string_view action) const;

    std::optional<SetupPhase> setup_phase_;  // exactly one of these two is set
    std::optional<State> state_;
    LastMove last_move_;
};

}  // namespace qiguan::junqi::four
