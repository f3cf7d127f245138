#include "tui/screens/settings.h"

#include <utility>
#include <vector>

#include "tui/preferences.h"
#include "tui/screens/board_settings.h"
#include "tui/screens/engines.h"
#include "tui/screens/networks.h"
#include "tui/widgets/menu_screen.h"

namespace qiguan::tui {
namespace {

class SettingsScreen final : public MenuScreen {
public:
    SettingsScreen(Shell& shell, Message title, std::vector<Option> options, Rows more = {})
        : MenuScreen(shell), title_(std::move(title)), options_(std::move(options)), more_(std::move(more)) {}

private:
    Message title() const override { return title_; }

    Rows rows() override {
        Rows rows;
        for (const Option& option : options_) rows.push_back(setting_row(option));
        rows.insert(rows.end(), more_.begin(), more_.end());
        return rows;
    }

    Message title_;
    std::vector<Option> options_;
    Rows more_;
};

Row settings_page_row(Shell& shell, const Message& title, const std::vector<Option>& options,
                      const Rows& more = {}) {
    std::vector<Message> titles;
    titles.reserve(options.size());
    for (const Option& option : options) titles.push_back(option.title);
    return {.label = msg("{0}...", title),
            .choose = [&shell, title, options,
                       more] { shell.open<SettingsScreen>(msg("Settings  {0}", title), options, more); },
            .help = joined(titles, msg("list|, "))};
}

Rows download_rows(Shell& shell, const GameKind& kind, const std::vector<Option>& options) {
    Rows rows;
    if (shell.context().is_guest) return rows;
    for (const Option& option : options)
        if (const auto networks = published_networks(option.id); !networks.empty())
            rows.push_back({.label = msg("{0}...", msg("Stronger network")),
                            .choose = [&shell, &kind, id = option.id,
                                       networks] { open_networks(shell, kind, id, networks); },
                            .help = msg("Download one of KataGo's networks that suits this machine."),
                            .gap_above = true});
    return rows;
}

}  // namespace

void open_settings(Shell& shell) {
    Rows pages{settings_page_row(shell, msg("Boards"), board_settings()),
               settings_page_row(shell, msg("Sound"), sound_options())};
    pages.front().choose = [&shell] { open_board_settings(shell); };
    pages.front().gap_above = true;
    for (const GameKind* kind : shell.context().catalog)
        if (const auto options = game_settings(*kind); !options.empty())
            pages.push_back(
                settings_page_row(shell, kind->title, options, download_rows(shell, *kind, options)));
    if (!shell.context().is_guest)
        pages.push_back({.label = msg("{0}...", msg("Engines")),
                         .choose = [&shell] { open_engines(shell); },
                         .help = msg("Play and analyse with Pikafish, KataGo, Edax or any other engine.")});
    shell.open<SettingsScreen>(msg("Settings"), general_settings(), std::move(pages));
}

}  // namespace qiguan::tui
