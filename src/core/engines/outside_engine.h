// Another program as an Engine. It is started when it is first needed, and again after a failure. Nothing
// that it says is trusted: every move is checked against the rules.
#pragma once

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>

#include "core/engines/engine_client.h"

namespace qiguan {

class OutsideEngine final : public Engine {
public:
    // `built_in` acts outside play proper, as when dead stones are agreed, for which protocols have no words.
    OutsideEngine(OutsideEngineConfig config, std::unique_ptr<Engine> built_in);
    ~OutsideEngine() override;

    // It has no weak levels: a level only sets its time. A stop is answered at once, with the best move so
    // far or else a failure, and the program is left to finish on a thread of its own.
    Result<Analysis> think(const Game& view, Seat seat, const SearchLimits& limits, std::stop_token stop,
                           const Progress& progress) override;
    bool can_move_now() const override { return has_move_; }
    bool has_failed() const override { return failed_; }
    bool is_built_in() const override { return false; }

    // Nothing until it has started.
    std::optional<EngineIdentity> identity();

private:
    Result<Analysis> search(const Game& view, Seat seat, const SearchLimits& limits,
                            const std::stop_token& stop, const Progress& progress);
    Result<void> add_asked_move(Analysis& analysis, const Game& view, Seat seat, SearchLimits limits,
                                const std::stop_token& stop);
    Result<void> start_worker(const Game& view, Seat seat, const SearchLimits& limits);
    Result<Analysis> talk(const ClientSearch& search);
    Failure give_up(const Message& why);

    OutsideEngineConfig config_;
    std::unique_ptr<Engine> built_in_;
    std::atomic<bool> has_move_ = false;
    std::atomic<bool> failed_ = false;

    // The worker's, while there is no answer.
    std::unique_ptr<Subprocess> process_;
    std::unique_ptr<EngineClient> client_;

    std::mutex mutex_;
    std::condition_variable_any answered_;
    std::optional<EngineIdentity> identity_;
    std::optional<Analysis> report_;  // the latest, until it is passed on
    std::optional<Result<Analysis>> answer_ = Analysis{};
    std::jthread worker_;
};

}  // namespace qiguan
