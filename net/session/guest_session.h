// The guest's end of a link. It sends its player's requests to the host and follows the host's updates, but
// takes nothing on trust that its own view can check, and nothing in its player's name that was not asked
// for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "net/protocol/client_handshake.h"
#include "net/session/remote_session.h"

namespace qiguan::net {

class GuestSession final : public RemoteSession {
public:
    // A new game comes with its host, whose `game` line has been read; a resumed one without.
    GuestSession(EventLoop& loop, SavedGame game, SaveFile save_file, SavedLink saved,
                 const Timeouts& timeouts, std::unique_ptr<Connection> host = nullptr);

private:
    // The lines since the last `state`.
    struct Update {
        std::vector<EntryLine> entries;
        Secrets secrets;
        std::size_t bytes = 0;
    };

    struct Pending {
        RequestLine request;
        std::optional<std::uint64_t> granted_before;  // set once it has been sent
        bool on_this_connection = false;
    };

    enum class Stage : std::uint8_t { awaiting_game, awaiting_log, following };

    Result<void> submit(const RequestLine& request) override;
    bool is_asking() const override { return pending_.has_value(); }
    bool is_in_step() const override { return stage_ == Stage::following; }
    Result<void> hear(FieldReader& line) override;
    void link_lost(bool for_good) override;
    void flag_fell(Seat /*seat*/) override {}  // the host keeps the clocks

    void call_host();
    void send_secrets();
    void send_pending();
    Result<void> hear_game(const GameLine& game);
    Result<void> start_rematch(const GameLine& game);
    Result<void> hear_entry(EntryLine told);
    Result<void> hear_refusal(FieldReader& line);
    Result<void> hear_state(const StateLine& state);

    Result<void> check_consent(const StateLine& state) const;
    Result<void> follow_log(const StateLine& state, const Update& update, std::vector<SessionEvent>& events);
    Result<void> rewind(std::size_t kept);
    Result<void> check_entry(const EntryLine& told) const;
    void follow_state(const StateLine& state, std::vector<SessionEvent>& events);
    bool agreed_to(Offer::Kind kind) const;
    bool asked_to(Request::Verb verb) const { return pending_ && pending_->request.verb == verb; }

    std::unique_ptr<ClientHandshake> call_;
    EventLoop::Subscription next_try_;
    Stage stage_ = Stage::awaiting_game;
    Update update_;
    std::optional<Pending> pending_;
    // Until its first update, a program that has just started cannot know what its player asked for before.
    bool just_started_ = true;
};

}  // namespace qiguan::net
