// A table whose players are all here: people at this keyboard, and the computer.
#pragma once

#include "core/session/session.h"

namespace qiguan {

class LocalSession final : public Session {
public:
    LocalSession(EventLoop& loop, Match match, SaveFile save_file);

    Result<void> request(const Request& request) override;
    void hold_clocks(bool held) override;

private:
    void flag_fell(Seat seat) override;

    Result<SessionEvent::Kind> carry_out(const Request& request);
    Result<SessionEvent::Kind> act(const Request& request);
    Result<SessionEvent::Kind> undo();
    Result<SessionEvent::Kind> offer_draw(Seat seat);
    Result<SessionEvent::Kind> answer(Seat seat, bool accepted);
    Result<SessionEvent::Kind> rematch();
};

}  // namespace qiguan
