#include "tui/study/menu.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "core/storage/drafts.h"
#include "core/storage/save_list.h"
#include "tui/coach/progress_screen.h"
#include "tui/library/library_screen.h"
#include "tui/preferences.h"
#include "tui/screens/saves.h"
#include "tui/study/editor.h"
#include "tui/study/file_picker.h"
#include "tui/study/open_record.h"
#include "tui/widgets/menu_screen.h"

namespace qiguan::tui {
namespace {

class StudyMenu final : public MenuScreen {
public:
    explicit StudyMenu(Shell& shell) : MenuScreen(shell) { find_last_game(); }

    void on_return() override { find_last_game(); }

private:
    Message title() const override { return msg("Study"); }

    void find_last_game() {
        const std::vector<ListedSave> saves = list_saves(context().catalog);
        const auto found = std::ranges::find_if(
            saves, [](const ListedSave& save) { return save.summary && save.summary->over; });
        last_game_ = found == saves.end() ? std::nullopt : std::optional(*found);
    }

    void review_last_game() {
        if (!last_game_) return report(fail("You have not finished a game yet."));
        const auto match = load_save(context().catalog, last_game_->path);
        if (!match) return report(match.failure());
        review_record(shell(), *match->player_view(), match->record());
    }

    // The first game that takes the text has it.
    Result<void> paste(const std::string& text) {
        for (const GameKind* kind : context().catalog) {
            const auto setup = setup_for_text(*kind, kind->editor.options, text);
            if (!setup) continue;
            shell().open<Editor>(*kind, *setup);
            return {};
        }
        return fail("No game takes that as a position. Paste it into that game's editor to learn why.");
    }

    Rows rows() override {
        Rows rows{{.label = msg("Open a record"),
                   .choose = [this] { open_picker(shell(), folder_); },
                   .key = '1',
                   .value = Message::verbatim("PGN, SGF, XQF, WTHOR ..."),
                   .help = msg("Replay a game from a file, try variations, and ask the computer.")},
                  {.label = msg("Review your last game"),
                   .choose = [this] { review_last_game(); },
                   .key = '2',
                   .value = last_game_ ? last_game_->summary->kind->title : Message{},
                   .help = last_game_ ? describe_save_state(*last_game_)
                                      : msg("You have not finished a game yet.")},
                  {.label = msg("Your results"),
                   .choose = [this] { open_progress(shell()); },
                   .key = '3',
                   .help = msg("How you have done against each level, and which to try next.")},
                  {.label = msg("Library"),
                   .choose = [this] { open_library(shell()); },
                   .key = 'g',
                   .help = msg("The games that you finish are kept here, with any records that you add.")},
                  {.label = msg("Opening explorer"),
                   .choose = [this] { open_explorer(shell(), ExplorerSource::masters); },
                   .key = 'o',
                   .help = msg("What masters play in a position, and how their games ended.")},
                  {.label = msg("Set up a position"), .gap_above = true}};
        char digit = '4';
        for (const GameKind* kind : context().catalog)
            rows.push_back({.label = kind->title,
                            .choose =
                                [this, kind] {
                                    shell().open<Editor>(*kind, Setup{context().settings.group(
                                                                    new_game_prefix(*kind), kind->options)});
                                },
                            .key = digit++,
                            .help = msg("Put pieces anywhere, and then analyse or play from there.")});
        rows.push_back({.label = msg("Paste a position"),
                        .choose =
                            [this] {
                                ask_text(shell(), msg("Paste a position"),
                                         msg("The text of a position of any game, such as a FEN."), "",
                                         [this](const std::string& text) { return paste(text); });
                            },
                        .key = digit,
                        .help = msg("The text of a position of any game, such as a FEN.")});
        if (has_drafts())
            rows.push_back({.label = msg("Unsaved edits"),
                            .choose = [this] { open_picker(shell(), folder_ = drafts_folder()); },
                            .key = 'u',
                            .help = msg("Records that you were editing when qiguan had to end."),
                            .gap_above = true});
        return rows;
    }

    std::string folder_ = ".";
    std::optional<ListedSave> last_game_;
};

}  // namespace

void open_study(Shell& shell) {
    shell.open<StudyMenu>();
}

}  // namespace qiguan::tui
