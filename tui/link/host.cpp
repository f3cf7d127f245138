#include "tui/link/host.h"

#include <cstdint>
#include <utility>
#include <vector>

#include "tui/play/screen.h"
#include "tui/screens/new_game.h"
#include "tui/widgets/popup.h"

namespace qiguan::tui {
namespace {

class WaitingRoom final : public MenuScreen {
public:
    WaitingRoom(Shell& shell, HostOrder order, const Screen* first)
        : MenuScreen(shell), order_(std::move(order)), first_(first ? *first : *this) {
        open(order_.address);
    }

private:
    Message title() const override { return msg("{0}  hosting", order_.start.kind->title); }

    std::vector<Message> introduction() const override {
        if (!trouble().empty()) return {trouble()};
        if (const auto join_request = hosting_->join_request()) return describe_join_request(*join_request);
        std::vector<Message> paragraphs{msg("Waiting for a guest. You play {0}, as {1}.",
                                            order_.start.kind->name_of(order_.seat),
                                            order_.link_options.name)};
        for (Message& paragraph : directions_to(hosting_->address()))
            paragraphs.push_back(std::move(paragraph));
        if (!order_.link_options.code.empty())
            paragraphs.push_back(msg("The code is: {0}", order_.link_options.code));
        if (!remark_.empty()) paragraphs.push_back(remark_);
        return paragraphs;
    }

    Rows rows() override {
        if (!trouble().empty()) return other_ways();
        const auto join_request = hosting_->join_request();
        if (!join_request) return {};
        const auto answer = [this, join_request](bool admitted) {
            return [this, join_request, admitted] { hosting_->answer(*join_request, admitted); };
        };
        return {{.label = msg("Let them in"),
                 .choose = answer(true),
                 .key = '1',
                 .help = msg("The game starts at once.")},
                {.label = msg("Turn them away"),
                 .choose = answer(false),
                 .key = '2',
                 .help = msg("You go on waiting.")}};
    }

    Rows other_ways() {
        Rows rows{{.label = msg("Try again"), .choose = [this] { open(order_.address); }}};
        const Option& links = *context().settings.find("link.medium");
        for (const OptionValue& link : links.values) {
            const net::Address address = hosting_address(context().settings, link.id);
            if (address.medium == order_.address.medium) continue;
            rows.push_back({.label = msg("Use another link"),
                            .choose =
                                [this, address, id = link.id] {
                                    report(shell().change_setting("link.medium", id));
                                    open(address);
                                },
                            .value = link.label,
                            .help = links.help});
        }
        return rows;
    }

    const Message& trouble() const { return hosting_ ? hosting_->trouble() : failure_; }

    void open(net::Address address) {
        order_.address = std::move(address);
        hosting_.reset();
        auto opened = start_hosting(context(), order_.start, order_.seat, order_.address, order_.link_options,
                                    [this] { follow(); });
        failure_ = opened.error();
        if (opened) hosting_ = *std::move(opened);
        menu().select(0);
    }

    void follow() {
        if (auto session = hosting_->take_session())
            return start_linked_game(shell(), first_, std::move(session), order_.link_options);
        if (Message remark = hosting_->take_remark(); !remark.empty()) remark_ = std::move(remark);
        const auto join_request = hosting_->join_request();
        if (!join_request || std::exchange(announced_, join_request->id) == join_request->id) return;
        menu().select(0);
        shell().sound().play(Cue::chat);
    }

    HostOrder order_;
    const Screen& first_;
    std::unique_ptr<net::Hosting> hosting_;  // null if it could not open
    Message failure_;
    Message remark_;
    std::uint64_t announced_ = 0;
};

class HostForm final : public GameForm {
public:
    HostForm(Shell& shell, const GameKind& kind, const Screen& first)
        : GameForm(shell, kind), first_(first) {}

private:
    Message title() const override { return msg("{0}  host a game", kind().title); }

    Rows rows() override {
        const Settings& settings = context().settings;
        Rows rows{
            {.label = msg("Wait for a guest"),
             .choose = [this] { start(); },
             .help = msg("Press Enter to open the game to your friend, or go down to change something.")}};
        rows.push_back(setting_row(*settings.find("link.medium")));
        rows.back().gap_above = true;
        if (settings.get("link.medium") == "tcp") rows.push_back(setting_row(*settings.find("link.tcp")));
        rows.push_back(setting_row(*settings.find("name")));
        rows.back().value = Message::verbatim(LinkOptions::from(settings).name);
        rows.push_back(setting_row(*settings.find("link.code")));
        rows.push_back(form_row("side"));
        rows.back().gap_above = true;
        for (Row& row : rule_rows()) rows.push_back(std::move(row));
        return rows;
    }

    void start() {
        const Settings& settings = context().settings;
        auto match = net::HostedGame::prepare(kind(), chosen_config());
        if (!match) return tell(shell(), msg("This game cannot start"), {match.error()});
        wait_for_guest(shell(),
                       {*std::move(match), chosen_seat(),
                        hosting_address(settings, settings.get("link.medium")), LinkOptions::from(settings)},
                       &first_);
    }

    const Screen& first_;
};

class HostedGameList final : public MenuScreen {
public:
    using MenuScreen::MenuScreen;

private:
    Message title() const override { return msg("Host a game"); }
    std::vector<Message> introduction() const override {
        return {msg("You choose the game and its terms. Your friend then chooses Join a game.")};
    }

    Rows rows() override {
        Rows rows;
        char digit = '1';
        for (const GameKind* kind : context().catalog)
            if (!kind->has_allies())
                rows.push_back({.label = kind->title,
                                .choose = [this, kind] { shell().open<HostForm>(*kind, *this); },
                                .key = digit++,
                                .value = kind->tagline});
        return rows;
    }
};

}  // namespace

void open_host(Shell& shell) {
    shell.open<HostedGameList>();
}

void wait_for_guest(Shell& shell, HostOrder order, const Screen* first) {
    shell.open<WaitingRoom>(std::move(order), first);
}

void start_linked_game(Shell& shell, const Screen& first, std::unique_ptr<Session> session,
                       const LinkOptions& link_options) {
    const auto laid = link_options.lay_out(*session);
    shell.close(first);
    shell.open<PlayScreen>(std::move(session));
    shell.sound().play(Cue::chat);
    if (!laid) tell(shell, msg("That layout cannot be used"), {laid.error()});
}

}  // namespace qiguan::tui
