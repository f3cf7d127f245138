#include "tui/library/game_list.h"

#include <cstddef>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "tui/library/explorer_panel.h"
#include "tui/library/library_task.h"
#include "tui/study/viewer.h"
#include "tui/translation.h"
#include "tui/widgets/filter_list.h"

namespace qiguan::tui {
namespace {

class LibraryGameList final : public FilterListScreen {
public:
    LibraryGameList(Shell& shell, LibraryQuery query)
        : FilterListScreen(shell),
          query_(std::move(query)),
          task_(context(), [&shell](const Message& damage) { tell(shell, msg("Library"), {damage}); }) {
        show_entries(1);
        task_.start(
            [query = query_](const Library& library, const std::stop_token& stop) {
                const auto ready = library.add_finished_saves(stop);
                return ready ? library.search(query) : ready.failure();
            },
            [this](Result<std::vector<LibraryGame>> found) {
                trouble_ = found.error();
                if (found) games_ = *std::move(found);
                show_entries(games_.size());
            });
    }

private:
    Frame frame() const override {
        const Message title = query_.position ? msg("Games with this position") : msg("Library");
        if (!trouble_.empty())
            return {.title = tr(title), .status = tr(trouble_), .status_colour = Foreground::bad};
        return {.title = tr(title),
                .status = tr(msg("Type a name, an event, a year or an opening to narrow the list."))};
    }

    Entry entry(std::size_t index) const override {
        if (games_.empty()) return {tr(msg("searching...")), "", Foreground::faint};
        const LibraryGame& game = games_[index];
        const GameKind& kind = *game.kind;
        std::vector<std::string> names;
        for (const Seat seat : kind.seats())
            names.push_back(game.players[seat].empty() ? tr(kind.name_of(seat)) : game.players[seat]);
        std::vector<std::string> parts{game.date, join(names, " - "), game.event,
                                       tr(opening_title(game.opening))};
        std::erase(parts, "");
        const char* score = game.winner == Winner::first    ? "1-0"
                            : game.winner == Winner::second ? "0-1"
                            : game.winner == Winner::draw   ? "1/2"
                                                            : " * ";
        return {printable(join(parts, "  ")),
                (query_.kind || query_.position ? "" : tr(kind.title) + "  ") + score};
    }

    void choose(std::size_t index) override {
        if (games_.empty()) return;
        task_.start([id = games_[index].id](const Library& library,
                                            const std::stop_token& /*stop*/) { return library.open(id); },
                    [this](Result<Library::Opened> opened) {
                        trouble_ = opened.error();
                        if (opened) show(*opened->kind, std::move(opened->record));
                    });
    }

    void show(const GameKind& kind, Record record) {
        const MoveTree::Id node =
            query_.position ? find_node(kind, record, *query_.position) : MoveTree::root;
        Viewer* viewer = open_viewer(shell(), kind, std::move(record));
        if (viewer && node != MoveTree::root) viewer->go_to(node);
    }

    LibraryQuery query_;
    std::vector<LibraryGame> games_;
    Message trouble_;
    LibraryTask task_;
};

}  // namespace

void open_game_list(Shell& shell, const LibraryQuery& query) {
    shell.open<LibraryGameList>(query);
}

}  // namespace qiguan::tui
