// What the Host and Join screens share with their plain twins: settings, wording, and starting the session.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/random.h"
#include "net/session/connect.h"
#include "tui/context.h"

namespace qiguan::tui {

// link.medium, link.tcp, link.code, and the last partner as link.partner and link.partner_name.
std::vector<Option> link_settings();
// Where to host, by a value of link.medium.
net::Address hosting_address(const Settings& settings, std::string_view medium);

// A player's choices for a game over a link, as host or guest.
struct LinkOptions {
    std::string name;
    std::string code;
    std::string save_path;  // empty for a new file in the saves folder
    std::string layout;     // as --layout takes it; empty for the set-up screen
    std::uint64_t seed = fresh_seed();

    static LinkOptions from(const Settings& settings);

    Result<SaveFile> save_file() const;
    // Plays the layout, if there is one.
    Result<void> lay_out(Session& session) const;
};

Result<std::unique_ptr<net::Hosting>> start_hosting(Context& context, const net::HostedGame& start, Seat seat,
                                                    const net::Address& address,
                                                    const LinkOptions& link_options,
                                                    std::function<void()> changed);
void remember_partner(Settings& settings, const net::Address& address, const Session& session);

// The session for any save: over its link if it had one, and else here.
Result<std::unique_ptr<Session>> session_for(EventLoop& loop, SavedGame game, SaveFile file,
                                             const std::optional<net::Address>& address = {});

// How a guest gets in, as paragraphs.
std::vector<Message> directions_to(const net::Address& address);
std::vector<Message> describe_join_request(const net::JoinRequest& join_request);
// For a guest who waits to be let in. There are none with a code.
std::vector<Message> describe_check_words(const net::Joining& joining);
Message host_name(const net::DiscoveredHost& host);
// "Go, Bluetooth (ThinkPad)"
Message describe_host(const Catalog& catalog, const net::DiscoveredHost& host);

}  // namespace qiguan::tui
