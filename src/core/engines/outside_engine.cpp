#include "core/engines/outside_engine.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "core/base/exceptions.h"
#include "core/base/text.h"

namespace qiguan {
namespace {

constexpr std::array<int, highest_level> level_milliseconds{50,   100,  250,  500,  750,
                                                            1000, 1500, 2000, 3000, 5000};
constexpr Milliseconds progress_period{100};
constexpr std::size_t longest_variation = 40;

// The line as far as it is legal, in the game's own spelling. Fails if not even its first move is.
Result<PrincipalVariation> legal_part(const Game& view, Seat seat, const PrincipalVariation& told) {
    PrincipalVariation line = told;
    line.actions.clear();
    line.score.expectation = std::clamp(told.score.expectation, 0.0, 1.0);
    const auto game = view.clone();
    for (const std::string& move : told.actions) {
        const auto action = game->parse(seat, move);
        const auto played = action ? game->apply(seat, action->text) : action.failure();
        if (!played && line.actions.empty())
            return fail("engine|It played \"{0}\", which is illegal. {1}", excerpt(move), played.error());
        if (!played) break;
        line.actions.push_back(action->text);
        const Status status = game->status();
        if (status.phase != Phase::play || line.actions.size() == longest_variation) break;
        seat = status.turn;
    }
    if (line.actions.empty()) return fail("engine|It named no move.");
    return line;
}

Result<Analysis> checked(const Game& view, Seat seat, const SearchLimits& limits, Analysis analysis) {
    if (analysis.lines.empty()) {
        const std::vector<Choice> choices = view.choices(seat);
        if (!analysis.resigns || limits.analysing || choices.empty()) return fail("engine|It named no move.");
        analysis.lines = {{{choices.front().action}}};
    }
    for (const PrincipalVariation& told : std::exchange(analysis.lines, {})) {
        auto line = legal_part(view, seat, told);
        if (!line && analysis.lines.empty()) return line.failure();
        if (line) analysis.lines.push_back(*std::move(line));
        if (std::ssize(analysis.lines) >= limits.lines) break;
    }
    return analysis;
}

Score for_opponent(const Score& score) {
    Score reversed{1 - score.expectation, std::nullopt, std::nullopt, score.exact};
    if (score.lead) reversed.lead = -*score.lead;
    if (score.mate) reversed.mate = *score.mate > 0 ? -*score.mate : 1 - *score.mate;
    return reversed;
}

}  // namespace

OutsideEngine::OutsideEngine(OutsideEngineConfig config, std::unique_ptr<Engine> built_in)
    : config_(std::move(config)), built_in_(std::move(built_in)) {}

// The worker is the last member, so it is joined before the process goes.
OutsideEngine::~OutsideEngine() {
    if (process_) process_->abandon();
}

std::optional<EngineIdentity> OutsideEngine::identity() {
    const std::lock_guard lock(mutex_);
    return identity_;
}

Result<Analysis> OutsideEngine::think(const Game& view, Seat seat, const SearchLimits& limits,
                                      std::stop_token stop, const Progress& progress) {
    if (const Phase phase = view.status().phase; phase == Phase::setup || phase == Phase::counting)
        return built_in_->think(view, seat, limits, stop, progress);
    SearchLimits own = limits;
    own.level.reset();
    if (limits.level && !limits.move_time && !limits.clock)
        own.move_time =
            Milliseconds(level_milliseconds[std::clamp(*limits.level, lowest_level, highest_level) - 1]);
    if (!own.also_score.empty() && own.move_time) *own.move_time /= 2;

    auto analysis = search(view, seat, own, stop, progress);
    has_move_ = false;
    if (!analysis || !analysis->scored || own.also_score.empty()) return analysis;
    const auto added = add_asked_move(*analysis, view, seat, own, stop);
    has_move_ = false;
    return added || stop.stop_requested() ? analysis : added.failure();
}

// Not every protocol can be asked about one move, but each can search the position after it.
Result<void> OutsideEngine::add_asked_move(Analysis& analysis, const Game& view, Seat seat,
                                           SearchLimits limits, const std::stop_token& stop) {
    const std::string move = std::exchange(limits.also_score, {});
    const auto is_asked = [&](const PrincipalVariation& line) { return line.actions.front() == move; };
    const auto after = view.clone();
    if (std::ranges::any_of(analysis.lines, is_asked) || !after->apply(seat, move)) return {};
    const Status status = after->status();
    if (status.phase != Phase::play) return {};
    const auto reply = search(*after, status.turn, limits, stop, {});
    if (!reply) return reply.failure();
    if (!reply->scored) return {};
    PrincipalVariation line = reply->lines.front();
    line.actions.insert(line.actions.begin(), move);
    if (status.turn != seat) line.score = for_opponent(line.score);
    analysis.lines.push_back(std::move(line));
    return {};
}

Result<Analysis> OutsideEngine::search(const Game& view, Seat seat, const SearchLimits& limits,
                                       const std::stop_token& stop, const Progress& progress) {
    const Failure stopped = fail("{0} was stopped before it had a move.", config_.name);
    const auto has_answer = [this] { return answer_.has_value(); };
    std::unique_lock lock(mutex_);
    // A search that was stopped may still be finishing.
    if (!answered_.wait(lock, stop, has_answer)) return stopped;
    if (const auto started = start_worker(view, seat, limits); !started) return give_up(started.error());

    Result<Analysis> best_so_far = stopped;
    while (!answered_.wait_for(lock, stop, progress_period, has_answer)) {
        auto report = std::exchange(report_, std::nullopt);
        lock.unlock();
        if (auto legal = report ? checked(view, seat, limits, *std::move(report)) : Failure{}) {
            best_so_far = std::move(legal);
            has_move_ = true;
            if (progress) progress(*best_so_far);
        }
        if (stop.stop_requested()) {
            worker_.request_stop();
            return best_so_far;
        }
        lock.lock();
    }
    auto answer = *answer_ ? checked(view, seat, limits, **answer_) : answer_->failure();
    return answer ? answer : give_up(answer.error());
}

Result<void> OutsideEngine::start_worker(const Game& view, Seat seat, const SearchLimits& limits) {
    worker_ = {};
    failed_ = false;
    if (!*answer_ || !process_) {
        client_.reset();
        identity_.reset();
        process_.reset();
        auto process = Subprocess::start(config_.shell_command(limits.threads));
        if (!process) return process.failure();
        process_ = *std::move(process);
        client_ = config_.protocol->make_client(*process_, config_);
    }
    const std::shared_ptr<const Game> game = view.clone();
    worker_ = std::jthread([this, game, seat, limits](const std::stop_token& stop) {
        const Progress keep = [this](const Analysis& so_far) {
            const std::lock_guard lock(mutex_);
            report_ = so_far;
        };
        auto answer = without_throwing([&] { return talk({*game, seat, limits, stop, keep}); });
        const std::lock_guard lock(mutex_);
        answer_ = std::move(answer);
        answered_.notify_all();
    });
    answer_.reset();
    report_.reset();
    return {};
}

// On the worker's thread.
Result<Analysis> OutsideEngine::talk(const ClientSearch& search) {
    if (!identity()) {
        auto greeting = client_->greet();
        if (!greeting) return greeting.failure();
        const std::lock_guard lock(mutex_);
        identity_ = *std::move(greeting);
    }
    if (search.stop.stop_requested()) return Analysis{};
    return client_->search(search);
}

Failure OutsideEngine::give_up(const Message& why) {
    failed_ = true;
    const std::vector<std::string> errors = process_ ? process_->last_errors() : std::vector<std::string>();
    client_.reset();
    process_.reset();
    if (errors.empty()) return fail("The engine {0} failed. {1}", config_.name, why);
    return fail("The engine {0} failed. {1} It wrote: {2}", config_.name, why, join(errors, " | "));
}

}  // namespace qiguan
