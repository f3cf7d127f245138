#include "tui/screens/help.h"

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/version.h"
#include "core/os/files.h"
#include "core/storage/save_file.h"
#include "tui/painters/mark_legend.h"
#include "tui/play/commands.h"
#include "tui/translation.h"
#include "tui/widgets/pager.h"

namespace qiguan::tui {
namespace {

Passage help_heading(Message text) {
    return {Passage::Kind::heading, std::move(text)};
}

Passage help_item(Message term, Message text) {
    return {Passage::Kind::item, std::move(text), std::move(term)};
}

Passage help_item(std::string_view term, Message text) {
    return help_item(Message::verbatim(term), std::move(text));
}

std::vector<Passage> key_passages(const GameKind* playing, const DisplayOptions& display) {
    std::vector<Passage> passages{
        help_heading(msg("Making a move")),
        help_item(msg("Arrows, h j k l"), msg("Move the cursor. The numeric keypad does too.")),
        help_item(msg("Enter, Space, 5"), playing
                                              ? playing->how_to_move
                                              : msg("Choose the point under the cursor. So does a click.")),
        help_item("Esc", msg("Cancel a choice, or open the menu.")),
        help_item("n", msg("Jump to the next place where you can play.")),
        help_item(":", msg("Type a move or a command.")),
        help_heading(msg("During a game")),
        help_item("Tab", msg("The menu, with all of these and more: draw, resign, save.")),
        help_item("u  U", msg("Undo, and redo.")),
        help_item(",  .", msg("Look at earlier moves without undoing them. So does the mouse wheel.")),
        help_item("e", msg("Ask who is ahead. In Go, estimate the score.")),
        help_item("i", msg("A hint in steps: the idea, the place, the move.")),
        help_item("x", msg("Say what the opponent threatens.")),
        help_item("f", msg("Rotate the board.")),
        help_item("g", msg("Make the computer move now.")),
        help_item("t  T", msg("Chat, and read all that was said.")),
        help_item("q", msg("Leave. The game is saved after every move.")),
        help_heading(msg("Marks on the board")),
    };
    for (const auto& [mark, meaning] : mark_legend(display)) passages.push_back(help_item(mark, meaning));
    return passages;
}

std::vector<Passage> command_passages(const Catalog& games) {
    std::vector<Passage> passages{help_heading(msg("Moves, typed after :"))};
    for (const GameKind* kind : games) passages.push_back(help_item(kind->title, kind->move_example));
    passages.push_back(help_heading(msg("Commands")));
    for (const Command& command : commands())
        passages.push_back(help_item(command_usage(msg(command.usage)), msg(command.help)));
    passages.push_back({.text = msg("Go also takes pass, and in counting dead POINT and resume.")});
    return passages;
}

std::vector<Passage> rule_passages(const GameKind& kind) {
    std::vector<Passage> passages;
    for (const HelpSection& section : kind.rules) {
        passages.push_back(help_heading(section.title));
        for (const Message& paragraph : section.paragraphs) passages.push_back({.text = paragraph});
    }
    return passages;
}

std::vector<Passage> about_passages() {
    return {
        help_heading(msg("qiguan {0}", program_version)),
        {.text =
             msg("A qiguan is a house where people meet to play board games. This one has five, against the "
                 "computer or against a friend.")},
        {.text = msg(
             "It is free software under the GNU General Public License, version 2 or later, and comes with "
             "no warranty. The manual is: man qiguan")},
        help_heading(msg("Your files")),
        help_item(msg("Saved games"), Message::verbatim(saves_folder())),
        help_item(msg("Settings"), Message::verbatim(config_folder() + "/config")),
    };
}

// The tabs are: keys, the games, typing, about.
void open_help_tab(Shell& shell, const GameKind* first_game, std::size_t tab) {
    Catalog games = shell.context().catalog;
    std::ranges::stable_partition(games, [first_game](const GameKind* kind) { return kind == first_game; });
    std::vector<PagerTab> tabs{
        {msg("Keys"), [&shell, first_game] { return key_passages(first_game, shell.context().display()); }}};
    for (const GameKind* kind : games) tabs.push_back({kind->title, [kind] { return rule_passages(*kind); }});
    tabs.push_back({msg("Commands"), [games] { return command_passages(games); }});
    tabs.push_back({msg("About"), about_passages});
    shell.open<Pager>(msg("Help"), std::move(tabs), tab);
}

}  // namespace

void open_help(Shell& shell, const GameKind* playing) {
    open_help_tab(shell, playing, 0);
}

void open_rules(Shell& shell, const GameKind& kind) {
    open_help_tab(shell, &kind, 1);
}

void open_command_help(Shell& shell, const GameKind& playing) {
    open_help_tab(shell, &playing, shell.context().catalog.size() + 1);
}

}  // namespace qiguan::tui
