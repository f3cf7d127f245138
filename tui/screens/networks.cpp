#include "tui/screens/networks.h"

#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <stop_token>
#include <system_error>
#include <utility>

#include "core/os/task.h"
#include "tui/translation.h"
#include "tui/widgets/frame.h"
#include "tui/widgets/menu_screen.h"
#include "tui/widgets/popup.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

std::string in_megabytes(std::uint64_t bytes) {
    return fmt::format("{:.1f} MB", static_cast<double>(bytes) / 1e6);
}

bool is_on_disk(const PublishedNetwork& network) {
    std::error_code error;
    return std::filesystem::exists(network.path(), error);
}

class NetworksScreen final : public MenuScreen {
public:
    NetworksScreen(Shell& shell, const GameKind& kind, std::string setting,
                   std::vector<PublishedNetwork> networks)
        : MenuScreen(shell),
          setting_(std::move(setting)),
          networks_(std::move(networks)),
          measuring_(context().loop, [this, &kind, threads = context().threads()](
                                         const std::stop_token& stop, const Task::Deliver& deliver) {
              deliver([this, speed = machine_speed(kind, threads, stop)] { take_speed(speed); });
          }) {}

    void draw(Canvas& canvas) override {
        if (!fetch_) return MenuScreen::draw(canvas);
        const Box page = draw_frame(canvas, {.title = tr(title()), .keys = {{msg("Esc"), msg("cancel")}}});
        const Box room{page.x + 8, page.y + page.height / 3, page.width - 16, 2};
        const std::uint64_t bytes = fetch_->network->file.bytes;
        write_wrapped(canvas, room, tr(fetch_->activity));
        if (!fetch_->received) return;
        write_progress(canvas, {room.x, room.y + 2}, room.width,
                       static_cast<double>(*fetch_->received) / static_cast<double>(bytes));
        write_right(canvas, {room.right(), room.y + 3},
                    in_megabytes(*fetch_->received) + " / " + in_megabytes(bytes), {Foreground::faint});
    }

    void on_key(const Key& key) override {
        has_had_key_ = true;
        if (!fetch_) return MenuScreen::on_key(key);
        if (key.leaves()) end_fetch();
    }

private:
    // A network that is being downloaded, or checked on the disk.
    struct Fetch {
        const PublishedNetwork* network;
        Message activity;
        std::optional<std::uint64_t> received;
    };

    Message title() const override { return msg("Settings  {0}", msg("Stronger network")); }

    std::vector<Message> introduction() const override {
        return {msg("KataGo's published networks play and review better than the built-in one. Nothing is "
                    "downloaded until you agree."),
                advice()};
    }

    Message advice() const {
        if (!is_measured_) return msg("Measuring this machine...");
        if (!speed_) return msg("This machine's speed could not be measured.");
        if (!suggested())
            return msg("With Threads at {0}, the built-in network suits this machine best.",
                       context().threads());
        return msg("Suggested for this machine, with Threads at {0}: {1}.", context().threads(),
                   suggested()->name);
    }

    const PublishedNetwork* suggested() const {
        return speed_ ? suggested_network(networks_, *speed_) : nullptr;
    }

    Rows rows() override {
        Rows rows{{.label = msg("The built-in network"),
                   .choose = [this] { report(shell().change_setting(setting_, "")); },
                   .value = context().settings.get(setting_).empty() ? msg("network|in use") : Message{},
                   .help = msg("Networks that you have downloaded are kept, to choose again.")}};
        for (const PublishedNetwork& network : networks_)
            rows.push_back(
                {.label = Message::verbatim(network.name),
                 .choose = [this, &network] { is_on_disk(network) ? check(network) : offer(network); },
                 .value = state_of(network),
                 .help = network.help,
                 .gap_above = rows.size() == 1});
        return rows;
    }

    Message state_of(const PublishedNetwork& network) const {
        if (context().settings.get(setting_) == network.path()) return msg("network|in use");
        Message state =
            is_on_disk(network) ? msg("downloaded") : Message::verbatim(in_megabytes(network.file.bytes));
        if (!speed_) return state;
        if (&network == suggested()) return msg("{0}, suggested", state);
        return network.is_too_slow(*speed_) ? msg("{0}, slow on this machine", state) : state;
    }

    void take_speed(std::optional<double> speed) {
        is_measured_ = true;
        speed_ = speed;
        if (suggested() && !has_had_key_) menu().select(1 + suggested() - networks_.data());
    }

    // A damaged copy is replaced only after asking, like any other download.
    void check(const PublishedNetwork& network) {
        fetch_ = Fetch{&network, msg("Checking {0}...", network.name)};
        fetching_.emplace(context().loop, [this, &network, path = network.path()](
                                              const std::stop_token& stop, const Task::Deliver& deliver) {
            deliver([this, &network, is_whole = holds_pinned_file(path, network.file, stop)] {
                end_fetch();
                is_whole ? use(network) : offer(network);
            });
        });
    }

    void offer(const PublishedNetwork& network) {
        const auto host = download_host(network.source().url);
        if (!host) return report(fail("{0}: {1}", "QIGUAN_MIRROR", host.error()));
        std::vector<Message> text;
        if (is_on_disk(network)) text.push_back(msg("The copy on this machine is damaged."));
        text.push_back(msg("This fetches {0} from {1}. It is used only if its SHA-256 is the expected one.",
                           in_megabytes(network.file.bytes), *host));
        ask(shell(),
            {msg("Download {0}?", network.name),
             std::move(text),
             {{msg("No, go back"), [] {}, 'n'},
              {msg("Download and use it"), [this, &network, from = *host] { start(network, from); }, 'y'}}});
    }

    void start(const PublishedNetwork& network, const std::string& host) {
        fetch_ = Fetch{&network, msg("Downloading {0} from {1}...", network.name, host), 0};
        fetching_.emplace(context().loop, [this, &network, file = network.source(), path = network.path()](
                                              const std::stop_token& stop, const Task::Deliver& deliver) {
            const auto result = download(file, path, stop, [&](std::uint64_t bytes) {
                deliver([this, bytes] {
                    if (fetch_) fetch_->received = bytes;
                });
            });
            deliver([this, &network, result] {
                end_fetch();
                if (result) return use(network);
                tell(shell(), msg("Nothing was changed"), {result.error()});
            });
        });
    }

    void end_fetch() {
        fetching_.reset();
        fetch_.reset();
    }

    void use(const PublishedNetwork& network) { report(shell().change_setting(setting_, network.path())); }

    std::string setting_;
    std::vector<PublishedNetwork> networks_;
    std::optional<double> speed_;
    bool is_measured_ = false;
    bool has_had_key_ = false;
    std::optional<Fetch> fetch_;
    Task measuring_;
    std::optional<Task> fetching_;
};

}  // namespace

void open_networks(Shell& shell, const GameKind& kind, std::string setting,
                   std::vector<PublishedNetwork> networks) {
    shell.open<NetworksScreen>(kind, std::move(setting), std::move(networks));
}

}  // namespace qiguan::tui
