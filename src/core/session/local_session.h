// A session whose players are all here: people at this keyboard, and the computer.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/session/session.h"
#include "core/storage/player_stats.h"

namespace qiguan {

class LocalSession final : public Session {
public:
    // The game must be a whole match.
    LocalSession(EventLoop& loop, SavedGame game, SaveFile save_file);
    // A new game, from the record's set-up and after its moves, with a new file in the saves folder.
    static Result<std::unique_ptr<Session>> start(EventLoop& loop, const GameKind& kind,
                                                  const Record& opening, MatchConfig config);

    Result<void> request(const Request& request) override;
    void hold_clocks(bool held) override;
    void check_presence_with(const PresenceCheck& check) override { presence_ = check; }
    void leave() override;
    std::vector<Message> verdict() const override;

private:
    void flag_fell(Seat seat) override;
    Result<SessionEvent> carry_out(const Request& request);
    void publish(const SessionEvent& event);
    void write_results();
    // Call the first before every change to the match, and the second after it but before the save,
    // since the program may be stopped while it waits for the disk.
    void charge_clock();
    void restart_clock();
    void schedule_tick();

    PresenceCheck presence_;
    std::optional<AttendedTime> running_time_;
    EventLoop::Subscription tick_;
    std::vector<ResultEntry> unwritten_results_;
    Message results_trouble_;
};

}  // namespace qiguan
