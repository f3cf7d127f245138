#include "core/library/library.h"

#include <fmt/format.h>

#include <cstdio>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/position_flags.h"
#include "app/select_ui.h"
#include "core/base/text.h"
#include "core/library/library_import.h"
#include "tui/library/game_list.h"
#include "tui/library/library_screen.h"
#include "tui/plain/line_output.h"
#include "tui/plain/replay.h"
#include "tui/study/open_record.h"
#include "tui/translation.h"

namespace qiguan::app {
namespace {

// On standard error, if that is a terminal that can redraw a line.
class ProgressBar {
public:
    explicit ProgressBar(bool wanted) : is_shown_(wanted && isatty(STDERR_FILENO)) {}

    void draw(const ImportTotals& totals) {
        constexpr int cells = 40;
        if (!is_shown_) return;
        const std::string line =
            fmt::format("[{:<{}}] {:3.0f}%", std::string(static_cast<int>(totals.share * cells), '#'), cells,
                        100 * totals.share);
        std::fprintf(stderr, "\r%s", line.c_str());
        width_ = static_cast<int>(line.size());
    }

    void erase() {
        if (width_ > 0) std::fprintf(stderr, "\r%*s\r", std::exchange(width_, 0), "");
    }

private:
    bool is_shown_;
    int width_ = 0;
};

// Null without --game.
Result<const GameKind*> chosen_game(const Arguments& arguments, const Catalog& catalog) {
    if (arguments.game.empty()) return nullptr;
    return find_game(catalog, arguments.game);
}

int add_to_library(const Arguments& arguments, const tui::Context& context, std::vector<std::string> paths) {
    if (const auto heeded = check_flags(arguments, Use::library_add, context.catalog); !heeded)
        return misused(heeded.error());
    if (paths.empty()) return misused(msg("Name a FILE or a FOLDER to add."));
    const auto kind = chosen_game(arguments, context.catalog);
    if (!kind) return misused(kind.error());

    ProgressBar bar(!arguments.plain);
    const auto remark = [&bar](const Message& text) {
        bar.erase();
        warn(text);
    };
    const auto totals = import_games({context.catalog, remark},
                                     {std::move(paths), *kind, arguments.encoding,
                                      [&bar](const ImportTotals& so_far) { bar.draw(so_far); }, remark});
    bar.erase();
    if (!totals) return failed(totals.error());
    tui::print_line(totals->summary());
    return totals->refused > 0 ? exit_failure : exit_success;
}

int open_from_library(const Arguments& arguments, tui::Context& context,
                      const std::vector<std::string>& operands) {
    if (const auto heeded = check_flags(arguments, Use::library_open, context.catalog); !heeded)
        return misused(heeded.error());
    const auto id = operands.size() == 1 ? parse_int(operands.front()) : std::nullopt;
    if (!id) return misused(msg("Give the number of one game, as qiguan library search lists it."));
    auto opened = Library(context.catalog, warn).open(*id);
    if (!opened) return failed(opened.error());
    RecordFile file{.kind = opened->kind, .games = single_record(std::move(opened->record))};
    return in_best_view(
        arguments, context, [&](tui::Shell& shell) { tui::open_records(shell, std::move(file), 0); },
        [&] {
            const auto replayed = tui::replay_plain(context, std::move(file), 0);
            return replayed ? exit_success : failed(replayed.error());
        });
}

// Returns the exit status, after reporting any error. --game alone chooses a game, and not its first
// position.
int read_library_query(const Arguments& arguments, const Catalog& catalog, LibraryQuery& query) {
    const auto dates = read_date_range(arguments.date);
    if (!dates) return misused(dates.error());
    query = {.player = arguments.player,
             .event = arguments.event,
             .opening = arguments.opening,
             .dictionary = tui::dictionary(),
             .dates = *dates,
             .winner = winner_from_id(arguments.result)};
    if (arguments.file.empty() && arguments.moves.empty() && arguments.position.empty()) {
        const auto kind = chosen_game(arguments, catalog);
        const auto heeded = kind ? check_flags(arguments, Use::library_search, catalog) : kind.failure();
        if (!heeded) return misused(heeded.error());
        query.kind = *kind;
        return exit_success;
    }
    const auto position =
        position_from(arguments, catalog, Use::library_search_file, Use::library_search_position);
    if (!position.game) return position.status;
    const SeatView& view = position.game->match->view(Seat::first);
    const auto key = view.game().key();
    if (!key) return failed(msg("Games of {0} cannot be searched by position.", view.kind().title));
    query.kind = &view.kind();
    query.position = key->hash;
    return exit_success;
}

int print_library_games(const Catalog& catalog, const LibraryQuery& query) {
    int status = exit_success;
    const Library library(catalog, [&status](const Message& damage) { status = failed(damage); });
    if (const auto ready = library.add_finished_saves(); !ready) warn(ready.error());
    const auto games = library.search(query);
    if (!games) return failed(games.error());
    for (const LibraryGame& game : *games) {
        std::vector<std::string> cells{std::to_string(game.id),
                                       game.kind->id,
                                       game.date,
                                       game.players[Seat::first],
                                       game.players[Seat::second],
                                       std::string(winner_id(game.winner)),
                                       std::to_string(game.moves),
                                       game.event,
                                       game.opening.ecco,
                                       game.opening.name.english()};
        for (std::string& cell : cells) cell = printable(cell);
        std::puts(join(cells, "\t").c_str());
    }
    return status;
}

}  // namespace

int run_library(const Arguments& arguments, tui::Context& context) {
    const std::string& action = arguments.action;
    if (action == "add") return add_to_library(arguments, context, arguments.operands);
    if (action == "open") return open_from_library(arguments, context, arguments.operands);
    if (arguments.operands.size() > 1) return misused(msg("A search takes one FILE at most."));

    Arguments search = arguments;
    if (!arguments.operands.empty()) search.file = arguments.operands.front();
    LibraryQuery query;
    if (const int status = read_library_query(search, context.catalog, query); status != exit_success)
        return status;
    const auto print = [&] { return print_library_games(context.catalog, query); };
    if (action == "search") return print();
    return in_best_view(
        arguments, context,
        [&](tui::Shell& shell) { (query.position ? tui::open_game_list : tui::open_library)(shell, query); },
        print);
}

}  // namespace qiguan::app
