#include "tests/bench/arena/game_runner.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/base/text.h"
#include "tests/bench/arena/failure.h"

namespace qiguan::arena {
namespace {

// How often two engines of the same kind that disagree on the count play on, before the game is drawn.
constexpr int most_resumptions = 2;

struct Side {
    const EngineConfig* engine_config = nullptr;
    Player* player = nullptr;
    std::unique_ptr<Game> view;
    SearchLimits limits;
    Usage usage;
};

// A player's dead stones, and who wins by them.
struct CountProposal {
    Seat seat = Seat::first;
    std::string proposal;
    std::optional<Team> winner;
};

class GameRunner {
public:
    GameRunner(const ArenaConfig& config, const Players& players, int index)
        : config_(config),
          first_engine_seat_(index % 2 == 0 ? Seat::first : Seat::second),
          pair_seed_(derive_seed(config.seed, index / 2)),
          seeds_(derive_seed(pair_seed_, index % 2 + 1)) {
        for (const Seat seat : config_.kind->seats()) {
            const std::size_t number =
                static_cast<std::size_t>(seat) ^ static_cast<std::size_t>(first_engine_seat_);
            sides_[seat] = {&config.engines[number % 2], players[number].get(), nullptr,
                            config.engines[number % 2].limits};
        }
    }

    Result<GameResult> play(const Opening& opening) {
        const Setup setup{config_.setup.options, opening.position, pair_seed_};
        if (const auto begun = begin(setup); !begun) return begun.failure();
        PerSeat<Seconds> cpu_before;
        for (const Seat seat : config_.kind->seats()) cpu_before[seat] = sides_[seat].player->cpu();
        for (const std::string& move : opening.moves)
            if (const auto done = perform(next_to_act(referee_->status()), move); !done)
                return done.failure();
        while (!outcome_)
            if (const auto stepped = step(); !stepped) return stepped.failure();

        for (const std::string& word : config_.drawn_reasons)
            if (outcome_->reason.find(word) != std::string::npos) outcome_->winner.reset();
        std::array<Usage, 2> usage{};
        for (const Seat seat : config_.kind->seats()) {
            Usage& total =
                usage[config_.kind->team_of(seat) == config_.kind->team_of(first_engine_seat_) ? 0 : 1];
            total.cpu += sides_[seat].player->cpu() - cpu_before[seat];
            total.wall += sides_[seat].usage.wall;
            total.searches += sides_[seat].usage.searches;
            sides_[seat].player->finish(outcome_->winner);
        }
        const double points = !outcome_->winner                                               ? 0.5
                              : outcome_->winner == config_.kind->team_of(first_engine_seat_) ? 1
                                                                                              : 0;
        return GameResult{points, outcome_->reason, usage, setup, actions_};
    }

private:
    Result<void> begin(const Setup& setup) {
        referee_ = *new_game(*config_.kind, setup);
        for (const Seat seat : config_.kind->seats()) {
            Side& side = sides_[seat];
            side.view = *new_game(*config_.kind, setup, seat);
            if (const auto begun = side.player->begin(*side.view, seat); !begun)
                return engine_failure(seat, begun.error());
        }
        return {};
    }

    Result<void> step() {
        const Status status = referee_->status();
        const Seat seat = next_to_act(status);
        if (status.outcome) return end(status.outcome->winner, status.outcome->reason);
        if (std::ssize(actions_) >= config_.max_plies) return end(std::nullopt, "length");
        if (status.needs_proposal) return settle_count();
        if (status.phase == Phase::play && random_plies_ < config_.random_plies) {
            Random random(derive_seed(pair_seed_ + 1, random_plies_++));
            std::vector<Choice> choices = sides_[seat].view->choices(seat);
            if (choices.size() > 1)
                std::erase_if(choices, [](const Choice& choice) { return choice.picks.empty(); });
            return perform(seat, random.pick(choices).action);
        }

        const auto answer = ask(seat);
        if (!answer) return answer.failure();
        if (!charge_clock(sides_[seat].limits)) return end(other(config_.kind->team_of(seat)), "time");
        if (*answer == resignation) return end(other(config_.kind->team_of(seat)), "resignation");
        if (sides_[seat].view->parse(seat, *answer)) return perform(seat, *answer);
        actions_.push_back(excerpt(*answer) + "?");
        return end(other(config_.kind->team_of(seat)), "illegal");
    }

    Result<std::string> ask(Seat seat) {
        Side& side = sides_[seat];
        side.limits.seed = seeds_.next();
        const Seconds cpu_before = side.player->cpu();
        const auto start = std::chrono::steady_clock::now();
        auto answer = side.player->decide(*side.view, side.limits);
        const Seconds wall = std::chrono::steady_clock::now() - start;
        if (!answer) return engine_failure(seat, answer.error());
        side.usage.wall += wall;
        ++side.usage.searches;
        // Charge neither the time spent waiting on a busy machine, nor the time of two threads twice.
        last_search_time_ = side.limits.cpu_time ? std::min(wall, side.player->cpu() - cpu_before) : wall;
        return answer;
    }

    bool charge_clock(SearchLimits& limits) const {
        if (!limits.clock) return true;
        *limits.clock -= std::chrono::round<Milliseconds>(last_search_time_);
        if (limits.clock->count() < 0) return false;
        *limits.clock += limits.increment;
        return true;
    }

    // The mover's copy parses the move, the referee judges it, and every copy applies the event.
    Result<void> perform(Seat mover, std::string_view typed) {
        const auto action = sides_[mover].view->parse(mover, typed);
        const auto event = action ? referee_->judge(mover, action->text) : action.failure();
        const auto played = event ? referee_->apply(mover, event->referee) : event.failure();
        if (!played) return failure_of("The referee cannot play \"{}\": {}", typed, played.error().english());
        actions_.push_back(action->text);
        for (const Seat seat : config_.kind->seats()) {
            Side& side = sides_[seat];
            if (const auto applied = side.view->apply(mover, event->heard[seat]); !applied)
                return applied.failure();
            if (const auto heard = side.player->on_event(*side.view, mover, event->heard[seat]); !heard)
                return engine_failure(seat, heard.error());
        }
        return {};
    }

    Result<std::vector<CountProposal>> count_proposals() {
        std::vector<CountProposal> found;
        for (const Seat seat : config_.kind->seats()) {
            const auto proposal = ask(seat);
            if (!proposal) return proposal.failure();
            if (proposal->empty()) continue;
            const auto trial = referee_->clone();
            auto played = referee_play(*trial, seat, *proposal);
            for (const Seat signer : config_.kind->seats())
                if (played) played = referee_play(*trial, signer, "accept");
            if (!played) return engine_failure(seat, played.error());
            found.push_back({seat, *proposal, trial->status().outcome.value().winner});
        }
        if (found.empty()) found.push_back({.proposal = "propose"});
        return found;
    }

    // An outside engine cannot dispute a count, so against a built-in engine its own dead stones stand.
    Result<void> settle_count() {
        const auto found = count_proposals();
        if (!found) return found.failure();
        const auto is_outside = [&](const CountProposal& proposed) {
            return !sides_[proposed.seat].engine_config->command.empty();
        };
        const CountProposal& chosen = is_outside(found->back()) ? found->back() : found->front();
        const bool disputed = found->front().winner != found->back().winner;
        const bool settled = !disputed || is_outside(found->front()) != is_outside(found->back());
        if (!settled && resumptions_++ == most_resumptions) return end(std::nullopt, "disputed");

        if (const auto done = perform(chosen.seat, chosen.proposal); !done) return done.failure();
        if (!settled) return perform(config_.kind->next_seat(chosen.seat), "resume");
        for (const Seat seat : config_.kind->seats())
            if (const auto done = perform(seat, "accept"); !done) return done.failure();
        return disputed ? end(chosen.winner, "disputed") : Result<void>();
    }

    Result<void> end(std::optional<Team> winner, std::string reason) {
        outcome_ = {winner, std::move(reason)};
        return {};
    }

    Failure engine_failure(Seat seat, const Message& why) const {
        return failure_of("{}: {}\nThe game so far: {}", sides_[seat].engine_config->text, why.english(),
                          join(actions_, ","));
    }

    const ArenaConfig& config_;
    Seat first_engine_seat_;
    std::uint64_t pair_seed_;
    Random seeds_;
    std::unique_ptr<Game> referee_;
    PerSeat<Side> sides_;
    std::vector<std::string> actions_;
    std::optional<Outcome> outcome_;
    Seconds last_search_time_{};
    int random_plies_ = 0;
    int resumptions_ = 0;
};

}  // namespace

Result<Players> make_players(const ArenaConfig& config) {
    Players players;
    while (players.size() < config.kind->seats().size()) {
        const EngineConfig& engine = config.engines[players.size() % 2];
        auto player = make_player(*config.kind, engine);
        if (!player) return failure_of("{}: {}", engine.text, player.error().english());
        players.push_back(*std::move(player));
    }
    return players;
}

Result<GameResult> play_game(const ArenaConfig& config, const Players& players, const Opening& opening,
                             int index) {
    return GameRunner(config, players, index).play(opening);
}

}  // namespace qiguan::arena
