#include "core/match/match_state.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/base/random.h"

namespace qiguan {

MatchState::MatchState(const GameKind& kind, MatchConfig config, std::unique_ptr<Game> start)
    : kind_(&kind), config_(std::move(config)), log_(std::move(start)), status_(log_.game().status()) {
    if (config_.clock) public_.clocks.emplace(config_.clock->starting_time());
}

bool MatchState::has_human_ally(Seat seat) const {
    return std::ranges::any_of(seats(), [&](Seat ally) {
        return ally != seat && kind_->team_of(ally) == kind_->team_of(seat) && !status_.is_out[ally] &&
               config_.players[ally].type != PlayerType::computer;
    });
}

Outcome MatchState::outcome_of(const Ending& ending) const {
    if (ending.kind == Ending::Kind::agreement)
        return {std::nullopt, "agreement", msg("The players agreed to a draw.")};
    const Team winner = other(kind_->team_of(ending.seat));
    const Message loser = log_.game().scene({}).sides[ending.seat].name;
    if (ending.kind == Ending::Kind::time) return {winner, "time", msg("{0} ran out of time.", loser)};
    return {winner, "resignation", msg("{0} resigned.", loser)};
}

void MatchState::refresh() {
    status_ = log_.game().status();
    if (ending())
        status_ = {.phase = Phase::over,
                   .turn = status_.turn,
                   .outcome = outcome_of(*ending()),
                   .secrecy = status_.secrecy};
    if (status_.outcome && assistance().saw_hidden_pieces)
        status_.outcome->details.push_back(msg("Hidden pieces were seen and then taken back."));
    const bool runs = is_timed() && !public_.paused;
    if (public_.clocks) public_.clocks->run(runs ? std::optional(status_.turn) : std::nullopt);
}

void MatchState::follow(const MatchState& leader) {
    public_ = leader.public_;
    refresh();
}

void MatchState::event_added(const LogEntry& entry) {
    if (offer() != Offer{Offer::Kind::draw, entry.seat}) public_.offer.reset();
    if (public_.clocks && entry.time_left) public_.clocks->set(entry.seat, *entry.time_left);
    refresh();
    // A draw that was offered with the winning move must not overturn the result.
    if (over() && offer()) set_offer(std::nullopt);
}

// Each clock goes back to where its player's last move left it.
void MatchState::events_removed() {
    public_.ending.reset();
    public_.offer.reset();
    for (const Seat seat : public_.clocks ? seats() : std::span<const Seat>()) {
        const auto last = std::find_if(log().rbegin(), log().rend(), [seat](const Ply& ply) {
            return ply.entry().seat == seat && ply.entry().time_left;
        });
        public_.clocks->set(seat,
                            last == log().rend() ? config_.clock->starting_time() : *last->entry().time_left);
    }
    refresh();
}

std::optional<std::size_t> MatchState::undo_point(std::optional<Seat> seat) const {
    std::size_t events = event_count();
    for (const Ply& ply : std::views::reverse(log())) {
        if (!ply.entry().is_note) --events;
        if (ply.is_move() && (!seat || ply.entry().seat == seat)) return events;
    }
    return std::nullopt;
}

void MatchState::end(Ending ending) {
    public_.ending = ending;
    set_offer(std::nullopt);
}

void MatchState::set_offer(std::optional<Offer> offer) {
    public_.offer = offer;
    refresh();
}

void MatchState::record_assistance(bool Assistance::*kind) {
    public_.assistance.*kind = true;
    refresh();
}

void MatchState::set_paused(bool paused) {
    public_.paused = paused;
    refresh();
}

void MatchState::set_time_left(Seat seat, Milliseconds left) {
    if (public_.clocks) public_.clocks->set(seat, left);
    refresh();
}

std::optional<Milliseconds> MatchState::time_after_move(Seat seat) const {
    if (!clocks()) return std::nullopt;
    const Milliseconds left = clocks()->left(seat);
    return clocks()->running() == seat ? after_move(*config_.clock, {left}, {}).time : left;
}

PerSeat<int> MatchState::series_points() const {
    PerSeat<int> points = config_.half_points;
    if (const auto& outcome = status_.outcome)
        for (const Seat seat : seats())
            points[seat] += !outcome->winner ? 1 : outcome->winner == kind_->team_of(seat) ? 2 : 0;
    return points;
}

MatchConfig MatchState::rematch_config() const {
    MatchConfig next = config_;
    for (const Seat seat : seats()) {
        next.players[kind_->next_seat(seat)] = config_.players[seat];
        next.half_points[kind_->next_seat(seat)] = series_points()[seat];
    }
    // A finished game's record shows its deal, so the next one must not follow from it.
    next.seed = config_.repeatable ? derive_seed(config_.seed, 0) : fresh_seed();
    next.setup.deal = config_.repeatable ? derive_seed(config_.setup.deal, 0) : fresh_seed();
    return next;
}

}  // namespace qiguan
