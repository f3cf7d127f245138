#include "tests/bench/arena/bout.h"

#include <algorithm>

#include "core/base/text.h"
#include "tests/bench/arena/trouble.h"

namespace qiguan::arena {
namespace {

// How often two equals who disagree on the count must play on, before the game is called a draw.
constexpr int most_resumptions = 2;

struct Side {
    const Entrant* entrant = nullptr;
    Player* player = nullptr;
    std::unique_ptr<Game> view;
    SearchLimits limits;
    Usage usage;
};

// A player's dead stones, and who wins by them.
struct Opinion {
    Seat seat = Seat::first;
    std::string proposal;
    std::optional<Seat> winner;
};

class Bout {
public:
    Bout(const Plan& plan, const Players& players, int index)
        : plan_(plan),
          first_entrant_(index % 2 == 0 ? Seat::first : Seat::second),
          pair_seed_(derive_seed(plan.seed, index / 2)),
          seeds_(derive_seed(pair_seed_, index % 2 + 1)) {
        for (const Seat seat : both_seats) {
            const std::size_t number = seat == first_entrant_ ? 0 : 1;
            sides_[seat] = {&plan.entrants[number], players[number].get(), nullptr,
                            plan.entrants[number].limits};
        }
    }

    Result<GameResult> play(const Opening& opening) {
        const Setup setup{plan_.setup.options, opening.position, pair_seed_};
        if (const auto begun = begin(setup); !begun) return begun.failure();
        const PerSeat<Seconds> cpu_before{sides_.first.player->cpu(), sides_.second.player->cpu()};
        for (const std::string& move : opening.moves)
            if (const auto done = perform(next_to_act(referee_->status()), move); !done)
                return done.failure();
        while (!outcome_)
            if (const auto stepped = step(); !stepped) return stepped.failure();

        for (const std::string& word : plan_.drawn_reasons)
            if (outcome_->reason.find(word) != std::string::npos) outcome_->winner.reset();
        for (const Seat seat : both_seats) {
            sides_[seat].usage.cpu = sides_[seat].player->cpu() - cpu_before[seat];
            sides_[seat].player->finish(outcome_->winner);
        }
        const double points = !outcome_->winner ? 0.5 : outcome_->winner == first_entrant_ ? 1 : 0;
        return GameResult{points,
                          outcome_->reason,
                          {sides_[first_entrant_].usage, sides_[other(first_entrant_)].usage},
                          setup,
                          actions_};
    }

private:
    Result<void> begin(const Setup& setup) {
        referee_ = *new_game(*plan_.kind, setup);
        for (const Seat seat : both_seats) {
            Side& side = sides_[seat];
            side.view = *new_game(*plan_.kind, setup, seat);
            if (const auto begun = side.player->begin(*side.view, seat); !begun)
                return blame(seat, begun.error());
        }
        return {};
    }

    Result<void> step() {
        const Status status = referee_->status();
        const Seat seat = next_to_act(status);
        if (status.outcome) return end(status.outcome->winner, status.outcome->reason);
        if (std::ssize(actions_) >= plan_.most_plies) return end(std::nullopt, "length");
        if (status.needs_proposal) return settle_count();
        if (status.phase == Phase::play && random_plies_ < plan_.random_plies) {
            Random random(derive_seed(pair_seed_ + 1, random_plies_++));
            std::vector<Choice> choices = sides_[seat].view->choices(seat);
            if (choices.size() > 1)
                std::erase_if(choices, [](const Choice& choice) { return choice.picks.empty(); });
            return perform(seat, random.pick(choices).action);
        }

        const auto answer = ask(seat);
        if (!answer) return answer.failure();
        if (!charge_clock(sides_[seat].limits)) return end(other(seat), "time");
        if (*answer == resignation) return end(other(seat), "resignation");
        if (sides_[seat].view->parse(seat, *answer)) return perform(seat, *answer);
        actions_.push_back(excerpt(*answer) + "?");
        return end(other(seat), "illegal");
    }

    Result<std::string> ask(Seat seat) {
        Side& side = sides_[seat];
        side.limits.seed = seeds_.next();
        const Seconds cpu_before = side.player->cpu();
        const auto start = std::chrono::steady_clock::now();
        auto answer = side.player->decide(*side.view, side.limits);
        const Seconds wall = std::chrono::steady_clock::now() - start;
        if (!answer) return blame(seat, answer.error());
        side.usage.wall += wall;
        ++side.usage.thoughts;
        // Nobody pays for waiting on a busy machine, nor twice for two threads.
        last_thought_ = side.limits.cpu_time ? std::min(wall, side.player->cpu() - cpu_before) : wall;
        return answer;
    }

    bool charge_clock(SearchLimits& limits) const {
        if (!limits.clock) return true;
        *limits.clock -= std::chrono::round<Milliseconds>(last_thought_);
        if (limits.clock->count() < 0) return false;
        *limits.clock += limits.increment;
        return true;
    }

    // The three steps of a move: the mover's copy reads it, the referee judges it, and all hear of it.
    Result<void> perform(Seat mover, std::string_view typed) {
        const auto action = sides_[mover].view->parse(mover, typed);
        const auto event = action ? referee_->judge(mover, action->text) : action.failure();
        const auto played = event ? referee_->apply(mover, event->referee) : event.failure();
        if (!played) return trouble("The referee cannot play \"{}\": {}", typed, played.error().english());
        actions_.push_back(action->text);
        for (const Seat seat : both_seats) {
            Side& side = sides_[seat];
            if (const auto applied = side.view->apply(mover, event->heard[seat]); !applied)
                return applied.failure();
            if (const auto heard = side.player->hear(*side.view, mover, event->heard[seat]); !heard)
                return blame(seat, heard.error());
        }
        return {};
    }

    Result<std::vector<Opinion>> opinions() {
        std::vector<Opinion> found;
        for (const Seat seat : both_seats) {
            const auto proposal = ask(seat);
            if (!proposal) return proposal.failure();
            if (proposal->empty()) continue;
            const auto trial = referee_->clone();
            auto played = referee_play(*trial, seat, *proposal);
            for (const Seat signer : both_seats)
                if (played) played = referee_play(*trial, signer, "accept");
            if (!played) return blame(seat, played.error());
            found.push_back({seat, *proposal, trial->status().outcome.value().winner});
        }
        if (found.empty()) found.push_back({.proposal = "propose"});
        return found;
    }

    // An outside engine cannot argue, so against a built-in one its own dead stones stand.
    Result<void> settle_count() {
        const auto found = opinions();
        if (!found) return found.failure();
        const auto is_outside = [&](const Opinion& opinion) {
            return !sides_[opinion.seat].entrant->command.empty();
        };
        const Opinion& chosen = is_outside(found->back()) ? found->back() : found->front();
        const bool disputed = found->front().winner != found->back().winner;
        const bool settled = !disputed || is_outside(found->front()) != is_outside(found->back());
        if (!settled && resumptions_++ == most_resumptions) return end(std::nullopt, "disputed");

        if (const auto done = perform(chosen.seat, chosen.proposal); !done) return done.failure();
        if (!settled) return perform(other(chosen.seat), "resume");
        for (const Seat seat : both_seats)
            if (const auto done = perform(seat, "accept"); !done) return done.failure();
        return disputed ? end(chosen.winner, "disputed") : Result<void>();
    }

    Result<void> end(std::optional<Seat> winner, std::string reason) {
        outcome_ = {winner, std::move(reason)};
        return {};
    }

    Failure blame(Seat seat, const Message& why) const {
        return trouble("{}: {}\nThe game so far: {}", sides_[seat].entrant->text, why.english(),
                       join(actions_, ","));
    }

    const Plan& plan_;
    Seat first_entrant_;
    std::uint64_t pair_seed_;
    Random seeds_;
    std::unique_ptr<Game> referee_;
    PerSeat<Side> sides_;
    std::vector<std::string> actions_;
    std::optional<Outcome> outcome_;
    Seconds last_thought_{};
    int random_plies_ = 0;
    int resumptions_ = 0;
};

}  // namespace

Result<GameResult> play_bout(const Plan& plan, const Players& players, const Opening& opening, int index) {
    return Bout(plan, players, index).play(opening);
}

}  // namespace qiguan::arena
