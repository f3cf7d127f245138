// What one end of a link keeps in its save besides the match, so that the game can be resumed and audited.
// It holds no secret of the partner's until the game is over.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "core/session/session.h"
#include "core/storage/saved_game.h"
#include "net/protocol/messages.h"
#include "net/session/replica.h"
#include "net/transport/address.h"

namespace qiguan::net {

enum class Audit : std::uint8_t {
    none,  // the game goes on, or never had a secret
    passed,
    failed,
    unverified,  // the partner's secrets have not arrived
};

// A chat message that the partner has not confirmed. The id lets them drop one that comes twice.
struct PendingChat {
    std::string id;
    std::string text;
};

struct LinkState {
    // The part that a rematch starts afresh.
    struct CurrentGame {
        std::uint64_t number = 1;
        Duration lag{0};       // see GracePeriod
        bool claimed = false;  // the game has ended in a claim, which is not in the transcript
        bool dealt = false;    // the audit has written the pieces that were drawn into the match's position
        Audit audit = Audit::none;
        Message lie;  // why the audit failed

        // These three are set only in a game that release 1.0.0 began.
        std::uint64_t given_revision = 0;  // what the given steps count for
        Secrets released;                  // this player's; the first is their share of the deal
        std::string partner_share;         // the commitment to the partner's
    };

    Role role = Role::host;
    Address address;
    std::string rejoin_key;                       // known to these two players alone
    std::string token;                            // of release 1.0.0, until both ends have a rejoin key
    std::string own_key = random_hex(key_bytes);  // never shown: each game's seed and tags come from it
    bool hints = false;
    bool awaited = false;  // something is still to be told or answered, even if the game is over
    CurrentGame game;

    std::deque<PendingChat> outbox;
    std::string last_chat_id;  // the id of the last one received

    Replica::Identity identity(Seat seat) const;
    std::string tag_key() const;
    // The match's configuration as the game began with it.
    MatchConfig starting_config(const MatchState& match) const;
};

// The two ends' saves share these; the notes between them are private.
std::vector<const LogEntry*> shared_log(const MatchState& match);
Seat own_seat(const MatchState& match);

struct SavedLink {
    LinkState link_state;
    std::vector<Step> steps;
    std::vector<ChatLine> chat;
};

std::vector<Fields> write_link_state(const LinkState& link_state, const std::vector<Step>& steps,
                                     const std::deque<ChatLine>& chat);
// Converts a save of release 1.0.0.
Result<SavedLink> read_link_state(const SavedGame& game);

// A seat's view of a game that has not begun, and a replica to go with it.
struct FreshGame {
    SeatView view;
    Replica replica;

    static Result<FreshGame> start(const GameKind& kind, const MatchConfig& config,
                                   Replica::Identity identity);
};

// Replays the saved steps, checks that they lead to the match's log, and restores any open offer.
Result<Replica> restore_replica(MatchState& match, const SavedLink& saved);

}  // namespace qiguan::net
