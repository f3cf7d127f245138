#include "core/session/computer_player.h"

#include <utility>

#include "core/base/random.h"

namespace qiguan {
namespace {

constexpr Milliseconds time_trouble{30'000};
// It takes a draw when it stands worse, or stands level after a long game.
constexpr double worse_expectation = 0.4;
constexpr double level_expectation = 0.55;
constexpr int long_game_plies = 60;

// Another computer needs the cores itself.
bool awaits_a_persons_move(const SeatView& match) {
    return !match.over() && match.status().phase == Phase::play &&
           match.config().players[match.status().turn].type == PlayerType::human;
}

}  // namespace

std::uint64_t seed_for_turn(const MatchState& match) {
    return derive_seed(match.config().seed, match.event_count());
}

SearchLimits limits_for_turn(const SeatView& match, int threads) {
    const Player& player = match.config().players[match.seat()];
    SearchLimits limits{.move_time = player.move_time, .threads = threads, .seed = seed_for_turn(match)};
    if (!player.move_time) limits.level = player.level;
    if (match.clocks() && match.status().phase == Phase::play)
        limit_by_clock(limits, *match.config().clock, {match.clocks()->left(match.seat())});
    return limits;
}

bool takes_draw(const Analysis& opinion, int moves) {
    if (opinion.lines.empty() || !opinion.scored) return false;
    const bool is_long = moves >= long_game_plies;
    return opinion.lines.front().score.expectation <= (is_long ? level_expectation : worse_expectation);
}

ComputerPlayer::ComputerPlayer(EventLoop& loop, Session& session, Seat seat, std::unique_ptr<Engine> engine,
                               Milliseconds pace, Hooks hooks)
    : loop_(loop),
      session_(session),
      seat_(seat),
      pace_(pace),
      hooks_(std::move(hooks)),
      runner_(loop, std::move(engine)) {}

void ComputerPlayer::take_turn() {
    const SeatView& match = session_.view(seat_);
    if (check_request(match, seat_, Request::Verb::accept) && !match.has_human_ally(seat_)) {
        const bool agrees = takes_draw(latest(), match.move_count());
        (void)session_.request({agrees ? Request::Verb::accept : Request::Verb::decline, seat_});
    }
    if (busy() || match.status().needs_proposal) return;
    if (!match.status().may_act[seat_]) {
        if (awaits_a_persons_move(match))
            runner_.ponder(match.game(), limits_for_turn(match, hooks_.threads()));
        return;
    }

    const bool hurries =
        match.is_timed() && time_shown(*match.config().clock, match.clocks()->left(seat_)) < time_trouble;
    if (pace_.count() > 0 && !hurries)
        pause_ = loop_.after(pace_, [this] {
            pause_.reset();
            move_if_due();
        });
    const SearchLimits limits = limits_for_turn(match, hooks_.threads());
    runner_.start(match.game(), seat_, limits, [this](const Result<Analysis>& analysis) {
        if (!analysis) return hooks_.on_trouble(analysis.error());
        const SeatView& now = session_.view(seat_);
        const bool resigns = now.status().phase == Phase::play &&
                             resign_policy_.gives_up(now.kind(), now.config().players[seat_], *analysis);
        decided_ = {resigns ? Request::Verb::resign : Request::Verb::act, seat_,
                    analysis->lines.front().actions.front()};
        move_if_due();
    });
}

void ComputerPlayer::move_if_due() {
    if (pause_ || !decided_) return;
    const Request request = *std::exchange(decided_, std::nullopt);
    if (const auto done = session_.request(request); !done) hooks_.on_trouble(done.error());
}

void ComputerPlayer::cancel_search() {
    runner_.cancel();
    decided_.reset();
    pause_.reset();
}

void ComputerPlayer::move_now() {
    pause_.reset();
    runner_.hurry();
    move_if_due();
}

}  // namespace qiguan
