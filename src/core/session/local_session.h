// A session whose players are all here: people at this keyboard, and the computer.
#pragma once

#include <memory>

#include "core/session/session.h"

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
    void leave() override;

private:
    void flag_fell(Seat seat) override;
    Result<SessionEvent> carry_out(const Request& request);
    void publish(SessionEvent event);

    bool result_unwritten_ = false;
};

}  // namespace qiguan
