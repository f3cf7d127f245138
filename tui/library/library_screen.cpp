#include "tui/library/library_screen.h"

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "tui/library/game_list.h"
#include "tui/library/import_screen.h"
#include "tui/study/file_picker.h"
#include "tui/study/viewer.h"
#include "tui/translation.h"
#include "tui/widgets/menu_screen.h"
#include "tui/widgets/text_layout.h"

namespace qiguan::tui {
namespace {

constexpr int widest_search_text = 36;

class LibraryScreen final : public MenuScreen {
public:
    LibraryScreen(Shell& shell, LibraryQuery query) : MenuScreen(shell), query_(std::move(query)) {
        query_.dictionary = dictionary();
        const auto& [from, to] = query_.dates;
        dates_ = from == to ? from : from + ".." + to;
    }

private:
    Message title() const override { return msg("Library"); }

    std::vector<Message> introduction() const override {
        return {msg("The games that you finish are kept here, with any records that you add.")};
    }

    Row text_row(const Message& label, const Message& help, std::string& text,
                 const std::function<Result<void>(const std::string&)>& check = {}) {
        const auto take = [&text, check](const std::string& typed) {
            auto checked = check ? check(typed) : Result<void>();
            if (checked) text = trim(typed);
            return checked;
        };
        return {.label = label,
                .choose = [this, label, help, &text, take] { ask_text(shell(), label, help, text, take); },
                .value = text.empty() ? msg("search|any")
                                      : Message::verbatim(shorten(printable(text), widest_search_text)),
                .help = help};
    }

    Row game_row() {
        Option games{.title = msg("search|Game"), .values = {{"", msg("search|any")}}};
        for (const GameKind* kind : context().catalog) games.values.push_back({kind->id, kind->title});
        return option_row(games, query_.kind ? query_.kind->id : "", [this](const std::string& id) {
            query_.kind = id.empty() ? nullptr : *find_game(context().catalog, id);
            query_.position.reset();
        });
    }

    Row result_row() {
        const auto wins = [this](Seat seat, Message otherwise) {
            return query_.kind ? msg("search|{0} won", query_.kind->name_of(seat)) : std::move(otherwise);
        };
        const Option results{.title = msg("record|Result"),
                             .values = {{"", msg("search|any")},
                                        {"first", wins(Seat::first, msg("the first player won"))},
                                        {"draw", msg("search|drawn")},
                                        {"second", wins(Seat::second, msg("the second player won"))},
                                        {"unknown", msg("search|unknown")}}};
        return option_row(results, query_.winner ? winner_id(*query_.winner) : "",
                          [this](const std::string& id) { query_.winner = winner_from_id(id); });
    }

    Result<void> take_dates(const std::string& typed) {
        const auto range = read_date_range(typed);
        if (!range) return range.failure();
        query_.dates = *range;
        return {};
    }

    Rows rows() override {
        const auto add = [this] {
            pick_path(shell(), folder_, msg("Add games"),
                      [&shell = shell()](const std::string& path) { open_import(shell, path); });
        };
        Rows rows{{.label = msg("Show the games"),
                   .choose = [this] { open_game_list(shell(), query_); },
                   .key = '1',
                   .help = msg("Lists the games that fit the search below.")},
                  {.label = msg("Search by position"),
                   .choose = [this] { open_explorer(shell(), ExplorerSource::library, query_.kind); },
                   .key = '2',
                   .help = msg("Play moves on a board. Then L lists the games that reached the position.")},
                  {.label = msg("Add games"),
                   .choose = add,
                   .key = '3',
                   .help = msg("A record, an archive or a whole folder. A game is never added twice.")},
                  {.label = msg("search|Search"), .gap_above = true}};
        rows.insert(
            rows.end(),
            {game_row(),
             text_row(msg("search|Player"),
                      msg("A name, or part of one. Two names find their games together."), query_.player),
             text_row(msg("record|Event"), msg("Words of the event's name."), query_.event),
             text_row(msg("record|Date"), msg("Such as 1996, 1996-04-17 or 1990..1999."), dates_,
                      [this](const std::string& typed) { return take_dates(typed); }),
             result_row(),
             text_row(msg("Opening"), msg("Words of its name, or an ECCO code such as C45 or C4."),
                      query_.opening)});
        return rows;
    }

    LibraryQuery query_;
    std::string dates_;
    std::string folder_ = ".";
};

}  // namespace

void open_library(Shell& shell, const LibraryQuery& query) {
    shell.open<LibraryScreen>(query);
}

void open_explorer(Shell& shell, ExplorerSource source, const GameKind* kind) {
    if (kind && kind->master_games) {
        if (Viewer* viewer = open_viewer(shell, *kind, Record{})) viewer->browse_openings(source);
        return;
    }
    Rows games;
    for (const GameKind* each : shell.context().catalog)
        if (each->master_games)
            games.push_back({each->title, [&shell, source, each] { open_explorer(shell, source, each); },
                             static_cast<char>('1' + games.size())});
    ask(shell, {.title = msg("Opening explorer"), .answers = std::move(games)});
}

}  // namespace qiguan::tui
