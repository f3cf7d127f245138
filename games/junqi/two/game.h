// The Game adapter: a SetupPhase until both layouts are in, and then a State.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/game/game.h"
#include "core/game/private_rules.h"
#include "games/junqi/two/rules/setup_phase.h"
#include "games/junqi/two/rules/state.h"
#include "games/junqi/two/view/scene.h"

namespace qiguan::junqi {

class JunqiGame final : public Game, private PrivateRules {
public:
    static Result<std::unique_ptr<Game>> create(const Setup& setup, std::optional<Seat> viewer);
    JunqiGame(const SetupPhase& setup_phase, std::optional<Seat> viewer)
        : viewer_(viewer), setup_phase_(setup_phase) {}
    JunqiGame(State state, std::optional<Seat> viewer) : viewer_(viewer), state_(std::move(state)) {}

    // Empty during the set-up.
    const std::optional<State>& state() const { return state_; }
    const Rules& rules() const { return state_ ? state_->rules() : setup_phase_->rules(); }

    std::unique_ptr<Game> clone() const override { return std::make_unique<JunqiGame>(*this); }
    std::unique_ptr<Game> spectator_copy() const override;
    Status status() const override;
    std::vector<Choice> choices(Seat seat) const override;
    Scene scene(const ViewOptions& view_options) const override;
    std::string position() const override;
    Facts facts() const override;
    Result<Action> parse(Seat seat, std::string_view typed) const override;
    Result<Event> judge(Seat seat, std::string_view action) const override;
    Result<MoveInfo> apply(Seat seat, std::string_view event) override;
    std::string note_before_last_move(std::string_view note) const override;
    bool keeps_saved_event(std::string_view action, std::string_view event) const override;
    const PrivateRules* private_rules() const override { return this; }

private:
    // These are in private_rules.cpp.
    Need need_of(std::string_view action) const override;
    Result<std::string> event_of(std::string_view action, const Findings& findings) const override;
    std::string announcement(std::string_view action, std::size_t outcome) const override;
    ComparisonShape comparison_shape() const override;
    std::size_t comparison_index(std::string_view action) const override;
    std::vector<std::uint8_t> comparison_table(std::string_view action) const override;
    std::vector<std::string> bag() const override;
    std::string position_dealt(const std::map<std::string, std::string>& drawn,
                               const std::vector<std::string>& rest) const override;
    bool opens_secrets(Seat mover) const override;
    std::string event_of_secret(Seat mover, const PerSeat<std::string>& known) const override;
    std::string secret_shown_in(std::string_view event) const override;

    Result<Move> legal_move(Seat seat, std::string_view text) const;
    Result<std::pair<Square, Kind>> read_guess(Seat seat, std::string_view text) const;

    std::optional<Seat> viewer_;
    std::optional<SetupPhase> setup_phase_;  // exactly one of these two is set
    std::optional<State> state_;
    LastMove last_move_;
};

}  // namespace qiguan::junqi
