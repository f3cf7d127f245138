// A game in the club, as one player or spectator has it. The club judges every request; this end keeps a copy
// of what it may know, which becomes the whole match when the game is over.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "net/club/client.h"

namespace qiguan::club {

class ClubSession final : public Session {
public:
    using Opened = std::function<void(Result<std::unique_ptr<ClubSession>>)>;

    // Asks the club for a game. The client must outlast the session, and have no other.
    static Result<void> open(Client& client, const Catalog& catalog, Number number, Opened opened);
    // The same, but it runs the loop until the game is there.
    static Result<std::unique_ptr<ClubSession>> open_now(Client& client, const Catalog& catalog,
                                                         Number number);

    ClubSession(Client& client, Catalog catalog, SavedGame game, const GameUpdate& update);
    ~ClubSession() override;

    Result<void> request(const Request& request) override;
    bool settled() const override { return requests_.empty() && !is_stale_; }
    std::optional<LinkStatus> link() const override;
    bool hints_allowed() const override { return hints_ && !view().is_watched(); }
    bool is_rated() const override { return summary_.terms.rated; }
    bool makes_proposals() const override { return false; }
    bool is_hosted() const override { return true; }
    std::vector<Message> verdict() const override;
    void leave() override {}

    const GameSummary& summary() const { return summary_; }
    // Its record, with the date and the number that the club gave it.
    Result<Record> dated_record() const;

private:
    void on_update(const GameUpdate& update);
    void on_lobby(const LobbyEvent& event);
    void take_facts(const GameUpdate& update);
    void watch_stall(std::optional<Duration> patience);
    void break_off(const Message& why);
    void send_next();
    void on_answer(const Result<Rows>& answer);
    void tell_what_was_missed(const MatchState& before);

    Client& client_;
    Catalog catalog_;
    GameSummary summary_;
    bool hints_ = false;
    bool may_claim_ = false;
    bool is_stale_ = false;  // the connection was lost, and the game has not been opened again
    Message fault_;
    std::deque<Request> requests_;
    std::optional<Number> sent_at_;  // the revision at which the first of them was sent
    EventLoop::Subscription stall_timer_;
    std::shared_ptr<bool> alive_ = std::make_shared<bool>();
};

}  // namespace qiguan::club
