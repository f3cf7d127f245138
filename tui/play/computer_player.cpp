#include "tui/play/computer_player.h"

#include <algorithm>

namespace qiguan::tui {
namespace {

constexpr Milliseconds time_trouble{30'000};
// It takes a draw when it stands worse, or stands level after a long game.
constexpr double worse_expectation = 0.4;
constexpr double level_expectation = 0.55;
constexpr int long_game_plies = 60;

}  // namespace

std::unique_ptr<Engine> make_engine(const Context& context, const GameKind& kind, std::string_view id) {
    const auto named = find_engine(kind, id);
    return (named ? **named : kind.engines.front()).create(context.engine_options(kind));
}

std::uint64_t seed_for_turn(const Match& match) {
    const auto events = std::ranges::count_if(match.log(), [](const Ply& ply) { return !ply.entry.is_note; });
    return derive_seed(match.config().seed, events);
}

ComputerPlayer::ComputerPlayer(const Context& context, Session& session, Seat seat, Milliseconds pace,
                               std::function<void(const Message&)> on_trouble)
    : context_(context),
      session_(session),
      seat_(seat),
      pace_(pace),
      on_trouble_(std::move(on_trouble)),
      runner_(context.loop,
              make_engine(context, session.match().kind(), session.match().config().players[seat].engine)) {}

SearchLimits ComputerPlayer::limits() const {
    const Match& match = session_.match();
    const Player& player = match.config().players[seat_];
    SearchLimits limits{
        .move_time = player.move_time, .threads = context_.threads(), .seed = seed_for_turn(match)};
    if (!player.move_time) limits.level = player.level;
    if (match.clocks() && match.clocks()->running() == seat_) {
        limits.clock = match.clocks()->left(seat_);
        limits.increment = match.config().clock->increment;
    }
    return limits;
}

bool ComputerPlayer::wants_draw() const {
    if (latest().lines.empty() || !latest().scored) return false;
    const bool is_long = session_.match().move_count() >= long_game_plies;
    return latest().lines.front().score.expectation <= (is_long ? level_expectation : worse_expectation);
}

void ComputerPlayer::take_turn() {
    const Match& match = session_.match();
    if (match.offer() && match.offer()->from != seat_)
        (void)session_.request({wants_draw() ? Request::Verb::accept : Request::Verb::decline, seat_});
    if (busy() || !match.status().may_act[seat_] || match.status().needs_proposal) return;

    const SearchLimits allowed = limits();
    if (pace_.count() > 0 && allowed.clock.value_or(time_trouble) >= time_trouble)
        pause_ = context_.loop.after(pace_, [this] {
            pause_.reset();
            move_if_due();
        });
    runner_.start(match.view(seat_), seat_, allowed, [this](const Result<Analysis>& analysis) {
        if (!analysis) return on_trouble_(analysis.error());
        decided_ = {analysis->resigns ? Request::Verb::resign : Request::Verb::act, seat_,
                    analysis->lines.front().actions.front()};
        move_if_due();
    });
}

void ComputerPlayer::move_if_due() {
    if (pause_ || !decided_) return;
    const Request request = *std::exchange(decided_, std::nullopt);
    if (const auto done = session_.request(request); !done) on_trouble_(done.error());
}

void ComputerPlayer::drop_thought() {
    runner_.cancel();
    decided_.reset();
    pause_.reset();
}

void ComputerPlayer::move_now() {
    pause_.reset();
    runner_.hurry();
    move_if_due();
}

}  // namespace qiguan::tui
