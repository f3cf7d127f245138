// What the Host and Join screens share with their plain twins: settings, words, and the way to the table.
#pragma once

#include "net/session/connect.h"
#include "tui/context.h"

namespace qiguan::tui {

// link.medium, link.tcp, link.code, and the last partner as link.partner and link.partner_name.
std::vector<Option> link_settings();
// Where to host, by a value of link.medium.
net::Address hosting_address(const Settings& settings, std::string_view medium);

// What a player brings to a game over a link, whichever end they take.
struct Visit {
    std::string name;
    std::string code;
    std::string save_path;  // empty for a new file in the saves folder
    std::string layout;     // as --layout takes it; empty for the set-up screen
    std::uint64_t seed = fresh_seed();

    static Visit from(const Settings& settings);

    Result<SaveFile> save_file() const;
    // Plays the layout, if there is one.
    Result<void> lay_out(Session& session) const;
};

Result<std::unique_ptr<net::Hosting>> start_hosting(Context& context, const net::HostedGame& start, Seat seat,
                                                    const net::Address& address, const Visit& visit,
                                                    std::function<void()> changed);
void remember_partner(Settings& settings, const net::Address& address, const Session& session);

// The table for any save: over its link if it had one, and else here.
Result<std::unique_ptr<Session>> session_for(EventLoop& loop, SavedGame game, SaveFile file,
                                             const std::optional<net::Address>& address = {});

// How a guest gets in, as paragraphs.
std::vector<Message> directions_to(const net::Address& address);
Message describe_knock(const net::JoinRequest& knock);
Message host_name(const net::DiscoveredHost& host);
// "Go, Bluetooth (ThinkPad)"
Message describe_host(const Catalog& catalog, const net::DiscoveredHost& host);

}  // namespace qiguan::tui
