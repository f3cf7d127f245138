#include "tui/link/connect_common.h"

#include <utility>

#include "core/base/text.h"
#include "core/session/local_session.h"
#include "core/storage/layout_library.h"

namespace qiguan::tui {
namespace {

constexpr const char* usual_tcp_address = "127.0.0.1:7531";

Result<std::string> read_tcp_place(std::string_view typed) {
    const auto address = net::tcp_address(typed);
    if (!address) return address.failure();
    return address->place;
}

std::vector<Message> tcp_directions(const std::string& place) {
    const auto colon = place.rfind(':');
    const std::string host = place.substr(0, colon);
    const std::string port = place.substr(colon + 1);
    if (host == "127.0.0.1" || host == "localhost" || host == "[::1]")
        return {msg("Your friend chooses Join a game, and types {0}", place),
                msg("From another machine, they first open a tunnel:"),
                msg("ssh -L {0} USER@THIS-MACHINE", port + ":" + place)};
    const bool is_any = host == "0.0.0.0" || host == "[::]";
    return {msg("Your friend chooses Join a game, and types {0}",
                is_any ? msg("THIS-MACHINE:{0}", port) : Message::verbatim(place))};
}

}  // namespace

std::vector<Option> link_settings() {
    return {
        {"link.medium",
         msg("Link"),
         msg("Bluetooth needs no network. This machine is for two accounts on one server."),
         {{"bluetooth", msg("Bluetooth")},
          {"machine", msg("link|This machine")},
          {"tcp", msg("Network (TCP)")}},
         "bluetooth"},
        {"link.tcp",
         msg("Address"),
         msg("PORT is for this machine and ssh -L. 0.0.0.0:PORT is open to the network."),
         {},
         usual_tcp_address,
         read_tcp_place},
        text_option("link.code", msg("Code"),
                    msg("A guest who gives the host's code is let in without a question.")),
        text_option("link.partner", {}, {}),
        text_option("link.partner_name", {}, {}),
    };
}

net::Address hosting_address(const Settings& settings, std::string_view medium) {
    if (medium == "tcp") return {net::Medium::tcp, std::string(settings.get("link.tcp"))};
    return {medium == "machine" ? net::Medium::socket : net::Medium::bluetooth};
}

LinkOptions LinkOptions::from(const Settings& settings) {
    const std::string name(settings.get("name"));
    return {name.empty() ? net::account_name() : name, std::string(settings.get("link.code"))};
}

Result<SaveFile> LinkOptions::save_file() const {
    return save_path.empty() ? SaveFile() : SaveFile::create(save_path);
}

Result<void> LinkOptions::lay_out(Session& session) const {
    const SeatView& match = session.view();
    const auto action = layout.empty() ? std::string() : layout_action(match, layout, seed);
    if (!action) return action.failure();
    if (action->empty()) return {};
    return session.request({Request::Verb::act, match.seat(), *action});
}

Result<std::unique_ptr<net::Hosting>> start_hosting(Context& context, const net::HostedGame& start, Seat seat,
                                                    const net::Address& address,
                                                    const LinkOptions& link_options,
                                                    std::function<void()> changed) {
    auto file = link_options.save_file();
    if (!file) return file.failure();
    return net::Hosting::open(context.loop, start, *std::move(file),
                              {address, seat, link_options.name, link_options.code}, std::move(changed));
}

void remember_partner(Settings& settings, const net::Address& address, const Session& session) {
    // A name that the host made up lasts for one sitting.
    if (address.place.starts_with('@')) return;
    const SeatView& view = session.view();
    // A game does not stop for a settings file that cannot be written.
    (void)settings.set("link.partner", address.place);
    (void)settings.set("link.partner_name", view.config().players[net::partner_of(view.seat())].name);
}

Result<std::unique_ptr<Session>> session_for(EventLoop& loop, SavedGame game, SaveFile file,
                                             const std::optional<net::Address>& address) {
    if (game.match->is_linked()) return net::resume(loop, std::move(game), std::move(file), address);
    if (!game.whole()) return fail("The save lacks what is needed to reach your partner again.");
    return std::make_unique<LocalSession>(loop, std::move(game), std::move(file));
}

std::vector<Message> directions_to(const net::Address& address) {
    switch (address.medium) {
        case net::Medium::tcp: return tcp_directions(address.place);
        case net::Medium::bluetooth:
            return {msg("Your friend chooses Join a game, and will see you listed. Your Bluetooth address is "
                        "{0}.",
                        address.place),
                    msg("If your desktop asks whether to pair, accept within 30 seconds.")};
        case net::Medium::socket: break;
    }
    std::vector<Message> paragraphs{
        msg("Your friend logs in to this machine, chooses Join a game, and will see you listed.")};
    if (!address.place.starts_with('@')) paragraphs.push_back(msg("The socket is {0}.", address.place));
    return paragraphs;
}

std::vector<Message> describe_join_request(const net::JoinRequest& join_request) {
    return {msg("{0} ({1}) asks to join.",
                join_request.name.empty() ? msg("Somebody") : Message::verbatim(join_request.name),
                join_request.origin),
            msg("Check words: {0}", join_request.check_words),
            msg("Let them in only if their screen shows the same words.")};
}

std::vector<Message> describe_check_words(const net::Joining& joining) {
    if (joining.check_words().empty()) return {};
    return {msg("Check words: {0}", joining.check_words()),
            msg("Tell them to the host, whose screen must show the same.")};
}

Message host_name(const net::DiscoveredHost& host) {
    return host.advertisement.name.empty() ? msg("Somebody") : Message::verbatim(host.advertisement.name);
}

Message describe_host(const Catalog& catalog, const net::DiscoveredHost& host) {
    const auto kind = find_game(catalog, host.advertisement.game);
    const Message game = kind ? (*kind)->title : Message::verbatim(excerpt(host.advertisement.game));
    if (host.address.medium != net::Medium::bluetooth) return msg("{0}, on this machine", game);
    return msg("{0}, over Bluetooth from {1}", game, host.device.empty() ? host.address.place : host.device);
}

}  // namespace qiguan::tui
