#include "tui/link/join.h"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "net/transport/discovery.h"
#include "tui/link/host.h"
#include "tui/translation.h"
#include "tui/widgets/menu_screen.h"
#include "tui/widgets/popup.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

// Dots that come and go after a line, to show that something is being done.
class Ticker {
public:
    explicit Ticker(EventLoop& loop) : loop_(loop) {}

    // Call it whenever the line is drawn: it ticks only for as long as it is seen.
    Message after(const Message& doing) const {
        constexpr std::chrono::milliseconds beat{400};
        constexpr int phases = 4;
        if (!next_)
            next_ = loop_.after(beat, [this] {
                dots_ = (dots_ + 1) % phases;
                next_.reset();
            });
        return Message::verbatim(tr(doing) + std::string(dots_, '.'));
    }

private:
    EventLoop& loop_;
    mutable EventLoop::Subscription next_;
    mutable int dots_ = 0;
};

class CallScreen final : public MenuScreen {
public:
    CallScreen(Shell& shell, net::Address address, Message name, LinkOptions link_options,
               const Screen* first)
        : MenuScreen(shell),
          address_(std::move(address)),
          name_(std::move(name)),
          link_options_(std::move(link_options)),
          first_(first ? *first : *this),
          ticker_(context().loop) {
        dial();
    }

private:
    using Stage = net::Joining::Stage;

    Message title() const override { return msg("Join a game"); }

    std::vector<Message> introduction() const override {
        if (!failure_.why.empty()) return {msg("Could not join {0}.", name_), failure_.why};
        if (joining_->stage() != Stage::dialling) {
            std::vector<Message> paragraphs = describe_check_words(*joining_);
            paragraphs.insert(paragraphs.begin(), ticker_.after(msg("Waiting for {0} to let you in", name_)));
            return paragraphs;
        }
        std::vector<Message> paragraphs{ticker_.after(msg("Calling {0}", name_))};
        if (address_.medium == net::Medium::bluetooth)
            paragraphs.push_back(msg("If either desktop asks whether to pair, accept."));
        return paragraphs;
    }

    Rows rows() override {
        if (failure_.why.empty()) return {};
        const Row without_code{.label = msg("Ask to join without a code"),
                               .choose = [this] { dial_with(""); }};
        if (failure_.goodbye == net::Goodbye::no_code) return {without_code};
        if (failure_.goodbye != net::Goodbye::code)
            return {{.label = msg("Try again"), .choose = [this] { dial(); }}};
        return {{.label = msg("Type the code again"), .choose = [this] { ask_code(); }}, without_code};
    }

    void ask_code() {
        const Option& option = *context().settings.find("link.code");
        ask_text(shell(), option.title, option.help, "", [this](const std::string& code) {
            dial_with(code);
            return Result<void>{};
        });
    }

    void dial_with(const std::string& code) {
        link_options_.code = code;
        dial();
    }

    void dial() {
        auto file = link_options_.save_file();
        failure_ = {.why = file.error()};
        if (file)
            joining_.emplace(context().loop, context().catalog, *std::move(file),
                             net::Joining::Plan{address_, link_options_.name, link_options_.code},
                             [this] { follow(); });
    }

    void follow() {
        failure_ = joining_->failure();
        auto session = joining_->take_session();
        if (!session) return;
        remember_partner(context().settings, address_, *session);
        start_linked_game(shell(), first_, std::move(session), link_options_);
    }

    net::Address address_;
    Message name_;
    LinkOptions link_options_;
    const Screen& first_;
    Ticker ticker_;
    net::Hangup failure_;
    std::optional<net::Joining> joining_;
};

class JoinScreen final : public MenuScreen {
public:
    JoinScreen(Shell& shell, std::string adapter, LinkOptions link_options)
        : MenuScreen(shell),
          adapter_(std::move(adapter)),
          link_options_(std::move(link_options)),
          ticker_(context().loop) {
        start_search();
    }

    void on_return() override {
        if (typed_)
            call(*std::exchange(typed_, std::nullopt), {});
        else if (!search_)
            start_search();
    }

private:
    Message title() const override { return msg("Join a game"); }

    std::vector<Message> introduction() const override {
        if (!search_) return {};
        if (!search_->trouble().empty())
            return {search_->trouble(),
                    msg("Hosts on this machine are listed here, and you can type an address.")};
        return {ticker_.after(search_->progress().empty() ? msg("Looking for hosts") : search_->progress())};
    }

    Rows rows() override {
        const Settings& settings = context().settings;
        Rows rows{{.label = hosts_.empty() ? msg("No host yet") : msg("Hosts")}};
        for (const net::DiscoveredHost& host : hosts_)
            rows.push_back(host_row(host.address, host_name(host), describe_host(context().catalog, host)));

        const std::size_t first_fixed = rows.size();
        rows.push_back({.label = msg("Type an address"),
                        .choose = [this] { ask_address(); },
                        .help = msg("The host's screen shows it.")});
        if (const auto last = net::any_address(settings.get("link.partner"))) {
            const std::string name(settings.get("link.partner_name"));
            rows.push_back(host_row(*last, Message::verbatim(name.empty() ? last->place : name),
                                    msg("your last partner")));
        }
        rows[first_fixed].gap_above = true;
        rows.push_back(setting_row(*settings.find("name")));
        rows.back().value = Message::verbatim(LinkOptions::from(settings).name);
        rows.back().gap_above = true;
        rows.push_back(setting_row(*settings.find("link.code")));
        return rows;
    }

    Row host_row(const net::Address& address, const Message& name, const Message& about) {
        constexpr int widest_name = 24;
        return {.label = Message::verbatim(shorten(tr(name), widest_name)),
                .choose = [this, address, name] { call(address, name); },
                .value = Message::verbatim(tr(about)),
                .help = address.place.starts_with('@') ? msg("Press Enter to ask to join.")
                                                       : msg("Press Enter to call {0}.", address.place)};
    }

    void start_search() {
        search_.emplace(context().loop, adapter_, [this] { list(search_->hosts()); });
        list(search_->hosts());
    }

    // The first host to appear takes the selection. After that it stays on its row as others come and go.
    void list(std::vector<net::DiscoveredHost> hosts) {
        const std::size_t row = menu().index();
        const auto kept = row >= 1 && row <= hosts_.size() ? std::ranges::find(hosts, hosts_[row - 1].address,
                                                                               &net::DiscoveredHost::address)
                                                           : hosts.end();
        if (kept != hosts.end())
            menu().select(1 + (kept - hosts.begin()));
        else if (row > std::max<std::size_t>(hosts_.size(), 1))
            menu().select(row - hosts_.size() + hosts.size());
        hosts_ = std::move(hosts);
    }

    void ask_address() {
        ask_text(shell(), msg("The host's address"),
                 msg("A Bluetooth address, HOST:PORT, or a socket's path."), "",
                 [this](const std::string& text) -> Result<void> {
                     const auto address = net::any_address(text);
                     if (!address) return address.failure();
                     typed_ = *address;
                     return {};
                 });
    }

    void call(net::Address address, const Message& name) {
        search_.reset();  // a radio that searches is slow to connect
        if (address.medium == net::Medium::bluetooth) address.adapter = adapter_;
        const LinkOptions current = LinkOptions::from(context().settings);
        link_options_.name = current.name;
        link_options_.code = current.code;
        shell().open<CallScreen>(address, name.empty() ? Message::verbatim(address.place) : name,
                                 link_options_, this);
    }

    std::string adapter_;
    LinkOptions link_options_;
    Ticker ticker_;
    std::vector<net::DiscoveredHost> hosts_;
    std::optional<net::Discovery> search_;
    std::optional<net::Address> typed_;  // called once its popup has closed
};

}  // namespace

void open_join(Shell& shell, std::string adapter, LinkOptions link_options) {
    shell.open<JoinScreen>(std::move(adapter), std::move(link_options));
}

void call_host(Shell& shell, const net::Address& address, const LinkOptions& link_options) {
    shell.open<CallScreen>(address, Message::verbatim(address.place), link_options, nullptr);
}

}  // namespace qiguan::tui
