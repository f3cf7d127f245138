// Where a match is played: at this keyboard, or over a link. Players make requests, and the table
// changes the match, saves it, and only then tells the news.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "core/match/match.h"
#include "core/os/event_loop.h"
#include "core/storage/save_file.h"

namespace qiguan {

struct Request {
    enum class Verb : std::uint8_t { act, undo, redo, resign, draw, accept, decline, rematch, hints, say };

    Verb verb = Verb::act;
    Seat seat = Seat::first;
    std::string text;  // the action, in any notation, or what is said
};

struct SessionEvent {
    enum class Kind : std::uint8_t {
        played,      // the log has new entries
        taken_back,  // the log is shorter, or an ending was lifted
        offered,     // see Match::offer
        declined,    // `seat` said no
        ended,       // see Match::ending
        restarted,   // a rematch: it is a new match, with the seats swapped
        chat,        // see Table::chat
        link,        // see Table::link
        refused,     // a request that went over the link came back; `text` says why
        remark,      // `text` is all there is to say
    };

    Kind kind = Kind::remark;
    Seat seat = Seat::first;  // who caused it
    Message text;

    // Whether the board or the result may now be another.
    bool changes_game() const {
        return kind == Kind::played || kind == Kind::taken_back || kind == Kind::ended ||
               kind == Kind::restarted;
    }
};

struct LinkStatus {
    enum class State : std::uint8_t {
        connected,
        waiting,  // the game is paused while the table reconnects by itself
        left,     // the partner quit; the table waits for them all the same
        broken,   // for good
    };

    State state = State::connected;
    Message medium;   // "Bluetooth"
    Message trouble;  // why it is not connected
};

struct ChatLine {
    bool own = false;
    std::string text;
};

class Session {
public:
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    virtual ~Session() = default;

    // Refuses at once what it can. News may be told before this returns.
    virtual Result<void> request(const Request& request) = 0;

    // False while a request, or the audit at the end, is still on its way over the link.
    virtual bool settled() const { return true; }
    virtual std::optional<LinkStatus> link() const { return std::nullopt; }
    virtual bool hints_allowed() const { return true; }
    // Whether this end supplies what Status::needs_proposal asks for.
    virtual bool makes_proposals() const { return true; }
    // Lines to show with the result, such as the verdict of the audit.
    virtual std::vector<Message> verdict() const { return {}; }
    // Stops the clocks while two people change places. A link's clocks are not one end's to stop.
    virtual void hold_clocks(bool /*held*/) {}
    // The player is leaving: saves the clocks as they stand, and tells the partner.
    virtual void leave();

    const Match& match() const { return match_; }
    SaveFile& save_file() { return save_file_; }
    const std::deque<ChatLine>& chat() const { return chat_; }
    // The listener must not destroy the table, nor make a request, before it returns.
    void listen(std::function<void(const SessionEvent&)> listener) { listener_ = std::move(listener); }

protected:
    Session(EventLoop& loop, Match match, SaveFile save_file);

    EventLoop& loop() { return loop_; }
    Match& change_match() { return match_; }
    // Keeps only the last limits::chat_kept lines.
    void add_chat(ChatLine line);

    // Saves, and watches the clock that now runs. Call it after every change to the match.
    void commit();
    void tell(const SessionEvent& news) const;
    // The running clock has reached zero.
    virtual void flag_fell(Seat seat) = 0;

private:
    EventLoop& loop_;
    Match match_;
    SaveFile save_file_;
    std::deque<ChatLine> chat_;
    std::function<void(const SessionEvent&)> listener_;
    EventLoop::Subscription flag_timer_;
};

}  // namespace qiguan
