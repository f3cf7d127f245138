// How a session over a link starts: by hosting, by joining, or from a save. There is no screen in it.
//
// Hosting and Joining work in the event loop and call `changed` when there is something new to show. That
// callback must not destroy them.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/session/session.h"
#include "net/protocol/client_handshake.h"
#include "net/protocol/server_handshake.h"

namespace qiguan::net {

// The name that a player goes by unless they give one: their account's.
std::string account_name();

// Where a hosted game starts: its options, position and clock, and any moves. The guest is told all of it.
struct HostedGame {
    const GameKind* kind = nullptr;
    MatchConfig config;
    std::vector<LogEntry> entries;

    // Refuses a position or moves that hide something. The moves are as --moves takes them.
    static Result<HostedGame> prepare(const GameKind& kind, const MatchConfig& config,
                                      std::string_view moves = {});
    Result<SeatView> view(Seat seat) const;
};

class Hosting {
public:
    struct Plan {
        Address address;
        Seat seat = Seat::first;  // the host's
        std::string name;
        std::string code;  // a guest who gives it is let in without a question
        Timeouts timeouts;
    };

    static Result<std::unique_ptr<Hosting>> open(EventLoop& loop, HostedGame game, SaveFile save_file,
                                                 Plan plan, std::function<void()> changed);

    const Address& address() const { return plan_.address; }
    // Why no guest can get through at present. It may mend, as when Bluetooth is switched on again.
    const Message& trouble() const { return trouble_; }
    // Who was last turned away, and why.
    Message take_remark() { return std::exchange(remark_, {}); }

    std::optional<JoinRequest> join_request() const;
    void answer(const JoinRequest& join_request, bool admitted);
    // Null until a guest is in.
    std::unique_ptr<Session> take_session() { return std::move(session_); }

private:
    Hosting(EventLoop& loop, HostedGame game, SaveFile save_file, Plan plan, std::function<void()> changed);

    void seat_guest(SecureLink guest, const std::string& name);

    EventLoop& loop_;
    HostedGame game_;
    SaveFile save_file_;
    Plan plan_;
    std::function<void()> changed_;
    Message trouble_;
    Message remark_;
    std::unique_ptr<ServerHandshake> handshake_;
    std::unique_ptr<Session> session_;
};

class Joining {
public:
    struct Plan {
        Address address;
        std::string name;
        std::string code;
        Timeouts timeouts;
    };

    enum class Stage : std::uint8_t { dialling, awaiting_approval, seated, failed };

    Joining(EventLoop& loop, const Catalog& catalog, SaveFile save_file, Plan plan,
            std::function<void()> changed);

    Stage stage() const { return stage_; }
    // While the host is asked: the words that its screen shows too. Empty with a code.
    const Message& check_words() const { return host_.check_words; }
    // Why it failed. There is no goodbye if nobody answered.
    const Hangup& failure() const { return failure_; }
    // Null until the host has let this player in.
    std::unique_ptr<Session> take_session() { return std::move(session_); }

private:
    Result<void> hear_game(FieldReader& line);
    void reach(Stage stage);

    EventLoop& loop_;
    const Catalog& catalog_;
    SaveFile save_file_;
    Plan plan_;
    std::function<void()> changed_;
    Stage stage_ = Stage::dialling;
    Hangup failure_;
    std::unique_ptr<ClientHandshake> call_;
    SecureLink host_;
    std::unique_ptr<Session> session_;
};

// The session starts out waiting, and finds the partner by itself. Another address may be given, for a game
// that moves to another link. A finished game that both ends know the end of gets a session with no link.
Result<std::unique_ptr<Session>> resume(EventLoop& loop, SavedGame game, SaveFile save_file,
                                        const std::optional<Address>& address = {},
                                        const Timeouts& timeouts = {});

}  // namespace qiguan::net
