// A referee and both seats' copies of one game, kept in step.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "games/junqi/common/rules/names.h"
#include "games/junqi/two/game.h"
#include "games/junqi/two/junqi.h"
#include "tests/support/testing.h"

namespace qiguan::junqi {

inline const std::string red_layout = "giacedhfkbcgfieijkdhhljgj";
inline const std::string blue_layout = "cegadcihfkbfhgedikjghljji";

class GameCopies {
public:
    explicit GameCopies(const Setup& setup) : referee_(testing::must(new_game(kind(), setup))) {
        for (const Seat seat : two_seats) views_[seat] = testing::must(new_game(kind(), setup, seat));
    }
    GameCopies(const std::string& mode, const std::string& position, Options options = {})
        : GameCopies(Setup{(options.emplace("mode", mode), options), position}) {}

    Game& referee() const { return *referee_; }
    Game& view(Seat seat) const { return *views_[seat]; }
    Seat turn() const { return next_to_act(referee_->status()); }
    const State& state(Seat seat) const { return *dynamic_cast<const JunqiGame&>(view(seat)).state(); }

    Event play(Seat seat, std::string_view typed) const {
        const Action action = testing::must(view(seat).parse(seat, typed));
        if (action.kind == Action::Kind::note) {
            testing::must(view(seat).apply(seat, action.text));
            return {};
        }
        Event event = testing::must(referee_->judge(seat, action.text));
        testing::must(referee_->apply(seat, event.referee));
        for (const Seat hearer : two_seats) testing::must(view(hearer).apply(seat, event.heard[hearer]));
        return event;
    }

    // Plays each move in turn, and gives the referee's last event.
    std::string play(std::string_view moves) const {
        Event last;
        for (const std::string& move : kind().split_moves(moves)) last = play(turn(), move);
        return last.referee;
    }

    std::string refusal_of(std::string_view typed) const {
        return testing::refusal(view(turn()).parse(turn(), typed));
    }

    // "first flag", "draw repetition" or "none", on which every copy must agree.
    std::string result() const {
        const Status status = referee_->status();
        for (const Seat seat : two_seats) CHECK(view(seat).status() == status);
        if (!status.outcome) return "none";
        return std::string(status.outcome->winner ? team_id(*status.outcome->winner) : "draw") + ' ' +
               status.outcome->reason;
    }

private:
    std::unique_ptr<Game> referee_;
    PerSeat<std::unique_ptr<Game>> views_;
};

}  // namespace qiguan::junqi
