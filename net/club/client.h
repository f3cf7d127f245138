// A member's connection to a club. It keeps the lobby as the club tells of it, sends one request at a time,
// and connects again by itself when the club restarts.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/session/session.h"
#include "net/club/dialer.h"
#include "net/club/line_socket.h"
#include "net/club/protocol.h"
#include "net/protocol/rate_limit.h"

namespace qiguan::club {

struct LobbyEvent {
    enum class Kind : std::uint8_t {
        link,       // see Client::link
        seek,       // is new, or has another player
        seek_gone,  // `text` says why, to those whom it named
        started,    // one of the member's games
        own_game,   // has moved on or ended
        chat,
        lists,  // `who` and `games` would now have other answers
    };

    Kind kind = Kind::link;
    Number number = 0;
    Message text;
};

// What the club sent of the open game, up to a `state` line.
struct GameUpdate {
    std::optional<GameSummary> summary;  // if it is set, the entries are the whole log
    std::uint64_t deal = 0;              // once the game is over
    std::vector<LogEntry> entries;
    std::vector<ChatMessage> chat;
    SessionEvent event;
    GameState state;
};

// The lines that come with an answer, each with its verb.
using Rows = std::vector<Fields>;

template <class Value>
std::vector<Value> values_in(const Rows& rows) {
    std::vector<Value> values;
    for (const Fields& row : rows) {
        FieldReader reader(row);
        if (Value value{}; read_all(reader, value)) values.push_back(std::move(value));
    }
    return values;
}

class Client {
public:
    using Answer = std::function<void(const Result<Rows>&)>;
    using LobbyListener = std::function<void(const LobbyEvent&)>;
    struct Follower {
        std::function<void(const GameUpdate&)> on_update;
        LobbyListener on_lobby;
    };

    // Runs the loop until the club has let the member in, or refused.
    static Result<std::unique_ptr<Client>> enter(EventLoop& loop, Dialer dial);
    // Returns at once, and `link` tells how it goes.
    static Result<std::unique_ptr<Client>> start(EventLoop& loop, Dialer dial);
    Client(EventLoop& loop, Dialer dial);
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;

    EventLoop& loop() const { return loop_; }
    const LinkStatus& link() const { return link_; }
    bool connected() const { return link_.state == LinkStatus::State::connected; }
    const std::string& name() const { return name_; }
    const std::map<Number, Seek>& seeks() const { return seeks_; }
    // The unfinished ones, and those that have ended during this visit.
    const std::map<Number, GameSummary>& own_games() const { return own_games_; }
    const std::deque<ChatMessage>& chat() const { return chat_; }

    // Takes a line from `line_of`. Unless this refuses at once, the answer comes later, once.
    Result<void> ask(std::string request, Answer answer);
    // The same, but it runs the loop until the answer is there.
    Result<Rows> call(std::string request);
    bool idle() const { return requests_.empty(); }

    void listen(LobbyListener listener) { listener_ = std::move(listener); }
    // Drops the listener, and whatever waits for an answer. The requests still go out.
    void forget_listeners();
    // There is one open game, and so one follower. Without one, the latest update is kept.
    void follow(Follower follower) { follower_ = std::move(follower); }
    bool has_follower() const { return follower_.on_update != nullptr; }
    const GameUpdate& latest_update() const { return latest_update_; }

private:
    Result<void> connect();
    void on_readable();
    Result<void> on_line(FieldReader& line);
    Result<void> on_game_line(FieldReader& line);
    void answer(const Result<Rows>& answer);
    void send_next();
    void lose(const Message& why, bool for_good);
    void notify(const LobbyEvent& event) const;

    EventLoop& loop_;
    Dialer dial_;
    std::optional<LineSocket> socket_;
    LinkStatus link_{LinkStatus::State::waiting};
    int attempts_ = 0;

    std::string name_;
    std::map<Number, Seek> seeks_;
    std::map<Number, GameSummary> own_games_;
    std::deque<ChatMessage> chat_;

    std::deque<std::pair<std::string, Answer>> requests_;
    bool awaits_answer_ = false;
    net::RateLimit pace_;
    Rows rows_;
    GameUpdate update_;
    GameUpdate latest_update_;

    LobbyListener listener_;
    Follower follower_;
    EventLoop::Subscription readable_;
    EventLoop::Subscription timer_;  // to connect again, or to keep the pace
};

}  // namespace qiguan::club
