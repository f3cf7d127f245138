#include <set>
#include <string>
#include <vector>

#include "net/club/server.h"

namespace qiguan::club {

Result<void> Server::on_members(Peer& peer, FieldReader& line) {
    if (auto whole = line.complete(); !whole) return whole;
    for (const auto& [name, member] : members_)
        gateway_->send(peer, line_of("row", name,
                                     member.removed ? "removed"
                                     : member.muted ? "muted"
                                                    : "member",
                                     member.last_visit, member.peers.size(), member.games.size()));
    return {};
}

Result<void> Server::on_folder(Peer& peer, FieldReader& line) {
    gateway_->send(peer, line_of("row", config_.folder));
    return line.complete();
}

Result<void> Server::on_sanction(Peer& /*peer*/, FieldReader& line) {
    std::string name;
    if (auto whole = read_all(line, name); !whole) return whole;
    const auto found = find_member(name);
    if (!found) return found.failure();
    Member& member = **found;
    const std::string& verb = line.verb();
    if (verb == "mute" || verb == "unmute")
        member.muted = verb == "mute";
    else
        member.removed = verb == "remove";
    store_.put_member(member);
    if (verb != "remove") return {};

    for (Peer* peer : member.peers)
        if (!peer->is_owner) gateway_->dismiss(*peer, msg("The owner has removed you from this club."));
    std::vector<Seek> named;
    for (const auto& [number, seek] : seeks_)
        if (seek.names(name)) named.push_back(seek);
    for (const Seek& seek : named) withdraw(seek, name);
    for (const Number number : std::set(member.games)) {
        HostedGame& game = games_.at(number);
        (void)carry_out(game, {Request::Verb::resign, *game.seat_of(name)});  // unless a flag has just fallen
    }
    return {};
}

}  // namespace qiguan::club
