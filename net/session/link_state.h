// What one end of a link keeps in its save besides the match, so that the game can be resumed and audited.
// It never holds a secret of the partner's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "core/session/session.h"
#include "core/storage/saved_game.h"
#include "net/crypto/commitment.h"
#include "net/transport/address.h"

namespace qiguan::net {

enum class Role : std::uint8_t { host, guest };

enum class Audit : std::uint8_t {
    none,  // the game goes on, or never had a secret
    passed,
    failed,
    unverified,  // a secret never arrived
};

// A chat message that the partner has not confirmed. The id lets them drop one that comes twice.
struct PendingChat {
    std::string id;
    std::string text;
};

struct LinkState {
    Role role = Role::host;
    Address address;
    std::string token;  // known to these two players alone

    std::uint64_t game_number = 1;
    std::uint64_t revision = 0;  // see StateLine
    std::uint64_t granted = 0;
    bool hints = false;
    bool awaited = false;  // something is still to be told or answered, even if the game is over

    Secrets secrets;            // this player's; the first is their share of the deal
    std::string partner_share;  // the commitment to it
    std::map<std::size_t, std::string>
        commitments;  // of both players' secret actions, by place in shared_log
    Audit audit = Audit::none;
    Message lie;  // why the audit failed

    std::deque<PendingChat> outbox;
    std::string last_chat_id;  // the id of the last one received

    // Forgets the last game's secrets, and draws a share for the next.
    void start_game(std::uint64_t number);
};

// The two ends' saves share these; the notes between them are private.
std::vector<const LogEntry*> shared_log(const MatchState& match);
// Whether anything in the game is, or was, hidden from a player.
bool has_secrets(const MatchState& match, const LinkState& link_state);
Seat own_seat(const MatchState& match);

struct SavedLink {
    LinkState link_state;
    std::vector<ChatLine> chat;
};

std::vector<Fields> write_link_state(const LinkState& link_state, const std::deque<ChatLine>& chat);
Result<SavedLink> read_link_state(const SavedGame& game);

}  // namespace qiguan::net
