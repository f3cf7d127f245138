// A match in play: at this keyboard, over a link or in a club. Players make requests. The session changes the
// match, saves it, and only then reports the event, so a kill loses no move that was shown.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/game/record.h"
#include "core/match/seat_view.h"
#include "core/os/event_loop.h"
#include "core/session/attended_time.h"
#include "core/session/request.h"
#include "core/storage/save_file.h"

namespace qiguan {

struct LinkStatus {
    enum class State : std::uint8_t {
        connected,
        waiting,  // the game is paused while the session reconnects by itself
        left,     // the partner quit; the session waits for them all the same
        broken,   // for good
    };

    State state = State::connected;
    Message medium;          // "Bluetooth"
    Message trouble;         // why it is not connected
    bool may_claim = false;  // the partner's grace period is over, so this player may claim the win
};

struct ChatLine {
    bool own = false;
    std::string text;
    std::optional<Seat> seat;  // the speaker's, where there may be more than two
};

class Session {
public:
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    virtual ~Session() = default;

    // Refuses at once what it can. Events may be reported before this returns.
    virtual Result<void> request(const Request& request) = 0;

    // False while a request, or the audit at the end, is still on its way over the link.
    virtual bool settled() const { return true; }
    virtual std::optional<LinkStatus> link() const { return std::nullopt; }
    virtual bool hints_allowed() const { return true; }
    // Whether this end supplies what Status::needs_proposal asks for.
    virtual bool makes_proposals() const { return true; }
    // Whether a club keeps the game, which then goes on when this player leaves.
    virtual bool is_hosted() const { return false; }
    // A rated game never allows hints.
    virtual bool is_rated() const { return false; }
    // Lines to show with the result, such as the verdict of the audit.
    virtual std::vector<Message> verdict() const { return {}; }
    // Stops the clocks while nobody can play. One end of a link may not, so there it does nothing.
    virtual void hold_clocks(bool /*held*/) {}
    // Tells a local clock how to know that its player is there. Without it, they are whenever the program
    // runs.
    virtual void check_presence_with(const PresenceCheck& /*check*/) {}
    // The player is leaving: saves the clocks as they stand, and tells the partner.
    virtual void leave();

    // A view lasts until the next event. Over a link there is only this end's.
    const SeatView& view(Seat seat) const { return match().view(seat); }
    // That of the one person here, or else of the first seat.
    const SeatView& view() const { return view(match().lone_human().value_or(Seat::first)); }
    bool can_redo() const { return game_.whole() && !game_.whole()->undone().empty(); }
    // Refused while the game has secrets.
    Result<Record> record() const { return game_.record(); }
    const std::deque<ChatLine>& chat() const { return chat_; }

    void record_hint();
    SaveFile& save_file() { return save_file_; }
    // Writes the whole save, which the caller never sees, to its own file or to another.
    Result<void> save_to(SaveFile& file) const { return file.write(match(), game_.link); }

    // The listener must not destroy the session, nor make a request, before it returns.
    void listen(std::function<void(const SessionEvent&)> listener) { listener_ = std::move(listener); }

protected:
    Session(EventLoop& loop, SavedGame game, SaveFile save_file);

    EventLoop& loop() { return loop_; }
    SavedGame& game() { return game_; }
    MatchState& match() { return *game().match; }
    const MatchState& match() const { return *game_.match; }

    // Keeps only the last limits::chat_kept lines.
    void add_chat(ChatLine line);
    // Saves, and sets a timer for the clock that now runs. Call it after every change to the match.
    Result<void> commit();
    void notify(const SessionEvent& event) const;

    // The running clock has reached zero.
    virtual void flag_fell(Seat /*seat*/) {}

private:
    EventLoop& loop_;
    SavedGame game_;
    SaveFile save_file_;
    std::deque<ChatLine> chat_;
    std::function<void(const SessionEvent&)> listener_;
    EventLoop::Subscription flag_timer_;
};

}  // namespace qiguan
