#include "tui/plain/connect.h"

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "net/transport/discovery.h"
#include "tui/plain/line_input.h"
#include "tui/plain/line_output.h"
#include "tui/plain/play.h"
#include "tui/terminal/signals.h"
#include "tui/translation.h"

namespace qiguan::tui {
namespace {

// A script may start the guest a moment before the host.
constexpr std::chrono::seconds head_start{3};
constexpr std::chrono::milliseconds redial_pause{200};
constexpr int search_rounds = 3;

// For when this machine's Bluetooth does not serve.
Failure with_other_links(const Message& trouble) {
    return fail("{0} The other links are --socket PATH and --tcp [HOST:]PORT.", trouble);
}

std::string word_of(const std::string& line) {
    return english_command(to_lower(trim(fold_width(line))));
}

// Its members give a null session, or no host, when the player gives up.
class PlainLobby {
public:
    PlainLobby(Context& context, LineInput& input, const LinkOptions& link_options)
        : context_(context),
          input_(input),
          link_options_(link_options),
          signals_(context.loop, {SIGINT, SIGTERM, SIGHUP}, [this](int /*number*/) { gave_up_ = true; }) {}

    Result<std::unique_ptr<Session>> host(const net::HostedGame& start, Seat seat,
                                          const net::Address& address);
    Result<std::unique_ptr<Session>> join(net::Address address, bool bluetooth_only);

private:
    bool answer(net::Hosting& hosting, const std::optional<net::JoinRequest>& join_request);
    Result<std::vector<net::DiscoveredHost>> search(const std::string& adapter, bool bluetooth_only);
    Result<std::optional<net::Address>> choose(const std::vector<net::DiscoveredHost>& hosts);
    Result<std::unique_ptr<Session>> call(const net::Address& address);
    // A script waits only so long for a partner.
    void start_waiting();
    // Runs the loop once, and fails when a script's time is up.
    Result<void> wait();

    Context& context_;
    LineInput& input_;
    const LinkOptions& link_options_;
    Signals signals_;
    EventLoop::Subscription deadline_;
    bool gave_up_ = false;
    bool too_late_ = false;
};

void PlainLobby::start_waiting() {
    if (!input_.is_terminal())
        deadline_ = context_.loop.after(patience_without_link, [this] { too_late_ = true; });
}

Result<void> PlainLobby::wait() {
    if (too_late_) return fail("There has been no link for {0} seconds.", patience_without_link.count());
    context_.loop.run_once();
    return {};
}

Result<std::unique_ptr<Session>> PlainLobby::host(const net::HostedGame& start, Seat seat,
                                                  const net::Address& address) {
    if (const auto usable = net::check_medium(address); !usable) return with_other_links(usable.error());
    const auto opened = start_hosting(context_, start, seat, address, link_options_, [] {});
    if (!opened) return opened.failure();
    net::Hosting& hosting = **opened;
    print_line(msg("Hosting {0} at {1}. Waiting for a guest.", start.kind->title, hosting.address().place));
    for (const Message& paragraph : directions_to(hosting.address())) print_line(paragraph);

    start_waiting();
    for (std::uint64_t announced = 0; !gave_up_;) {
        if (auto session = hosting.take_session()) return session;
        if (!hosting.trouble().empty()) return with_other_links(hosting.trouble());
        if (const Message remark = hosting.take_remark(); !remark.empty()) print_line(remark);
        const auto join_request = hosting.join_request();
        if (join_request && std::exchange(announced, join_request->id) != join_request->id) {
            for (const Message& line : describe_join_request(*join_request)) print_line(line);
            print_line(msg("Type accept or decline."));
        }
        if ((join_request || input_.is_terminal()) && answer(hosting, join_request)) continue;
        if (const auto waited = wait(); !waited) return waited.failure();
    }
    return nullptr;
}

// Returns whether there was a line, or the end of them.
bool PlainLobby::answer(net::Hosting& hosting, const std::optional<net::JoinRequest>& join_request) {
    const auto line = input_.next();
    if (!line && !input_.ended()) return false;
    const std::string word = line ? word_of(*line) : "quit";
    if (word.empty() || word.starts_with('#')) return true;

    if (join_request && (word == "accept" || word == "decline")) {
        hosting.answer(*join_request, word == "accept");
    } else if (join_request && !input_.is_terminal() && !link_options_.code.empty()) {
        // This script is written for the guest who has the code, and a stranger must not use it up.
        if (line) input_.put_back(*line);
        hosting.answer(*join_request, false);
    } else if (word == "quit") {
        gave_up_ = true;
    } else {
        print_line(msg("Refused \"{0}\": {1}", excerpt(trim(*line)),
                       join_request ? msg("Type accept or decline.") : msg("Nobody has joined yet.")));
    }
    return true;
}

Result<std::unique_ptr<Session>> PlainLobby::join(net::Address address, bool bluetooth_only) {
    if (address.place.empty()) {
        const auto hosts = search(address.adapter, bluetooth_only);
        if (!hosts) return hosts.failure();
        const auto chosen = choose(*hosts);
        if (!chosen) return chosen.failure();
        if (!*chosen) return nullptr;
        address = **chosen;
    }
    if (const auto usable = net::check_medium(address); !usable) return with_other_links(usable.error());
    print_line(msg("Calling {0}.", address.place));
    auto session = call(address);
    if (session && *session) remember_partner(context_.settings, address, **session);
    return session;
}

Result<std::vector<net::DiscoveredHost>> PlainLobby::search(const std::string& adapter, bool bluetooth_only) {
    print_line(msg("Searching for hosts."));
    const net::Discovery search(context_.loop, adapter, [] {});
    for (Message told; !gave_up_; context_.loop.run_once()) {
        if (std::exchange(told, search.progress()) != search.progress() && !told.empty()) print_line(told);
        std::vector<net::DiscoveredHost> hosts = search.hosts();
        if (bluetooth_only)
            std::erase_if(hosts,
                          [](const auto& host) { return host.address.medium != net::Medium::bluetooth; });
        if (search.rounds() > 0 && !hosts.empty()) return hosts;
        if (search.rounds() < search_rounds && (!bluetooth_only || search.trouble().empty())) continue;
        if (search.trouble().empty()) return fail("No host was found. Ask your friend to host a game first.");
        return with_other_links(search.trouble());
    }
    return std::vector<net::DiscoveredHost>{};
}

Result<std::optional<net::Address>> PlainLobby::choose(const std::vector<net::DiscoveredHost>& hosts) {
    std::vector<Message> listed;
    listed.reserve(hosts.size());
    for (const net::DiscoveredHost& host : hosts)
        listed.push_back(msg("{0}: {1} ({2})", host_name(host), describe_host(context_.catalog, host),
                             (host.address.medium == net::Medium::bluetooth ? "--address " : "--socket ") +
                                 host.address.place));
    if (!input_.is_terminal() && hosts.size() > 1)
        return fail("Several hosts were found. Name one: {0}", joined(listed, Message::verbatim("; ")));
    for (std::size_t index = 0; index < hosts.size(); ++index)
        print_line(msg("{0}  {1}", index + 1, listed[index]));
    if (!input_.is_terminal() && hosts.size() == 1) return hosts.front().address;

    while (!gave_up_) {
        print_line(msg("Type a host's number, or quit."));
        std::optional<std::string> line;
        context_.loop.run_until([&] { return gave_up_ || (line = input_.next()) || input_.ended(); });
        if (!line || word_of(*line) == "quit") break;
        const std::uint64_t number = parse_unsigned(word_of(*line)).value_or(0);
        if (number >= 1 && number <= hosts.size()) return hosts[number - 1].address;
    }
    return std::optional<net::Address>();
}

Result<std::unique_ptr<Session>> PlainLobby::call(const net::Address& address) {
    using Stage = net::Joining::Stage;
    const auto last_try = std::chrono::steady_clock::now() + head_start;
    start_waiting();
    while (!gave_up_) {
        auto file = link_options_.save_file();
        if (!file) return file.failure();
        net::Joining joining(context_.loop, context_.catalog, *std::move(file),
                             {address, link_options_.name, link_options_.code}, [] {});
        for (Stage told = Stage::dialling; joining.stage() < Stage::seated && !gave_up_;) {
            if (std::exchange(told, joining.stage()) != joining.stage()) {
                print_line(msg("Waiting for the host to let you in."));
                for (const Message& line : describe_check_words(joining)) print_line(line);
            }
            if (const auto waited = wait(); !waited) return waited.failure();
        }
        if (joining.stage() != Stage::failed) return joining.take_session();
        if (joining.failure().goodbye || input_.is_terminal() || std::chrono::steady_clock::now() > last_try)
            return Failure{joining.failure().why};
        const auto pause = context_.loop.after(redial_pause, [] {});
        context_.loop.run_once();
    }
    return nullptr;
}

Result<void> play_at(Context& context, LineInput& input, const LinkOptions& link_options,
                     Result<std::unique_ptr<Session>> session) {
    if (!session) return session.failure();
    if (!*session) return {};
    // The game has begun by now, so a bad layout only means that one must be typed.
    if (const auto laid = link_options.lay_out(**session); !laid) print_line(laid.error());
    return play_plain(context, *std::move(session), input);
}

}  // namespace

Result<void> host_plain(Context& context, const net::HostedGame& start, Seat seat,
                        const net::Address& address, const LinkOptions& link_options) {
    LineInput input(context.loop);
    auto session = PlainLobby(context, input, link_options).host(start, seat, address);
    return play_at(context, input, link_options, std::move(session));
}

Result<void> join_plain(Context& context, const net::Address& address, bool bluetooth_only,
                        const LinkOptions& link_options) {
    LineInput input(context.loop);
    auto session = PlainLobby(context, input, link_options).join(address, bluetooth_only);
    return play_at(context, input, link_options, std::move(session));
}

}  // namespace qiguan::tui
