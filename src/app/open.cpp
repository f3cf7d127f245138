#include "app/records.h"
#include "app/views.h"
#include "core/save_list.h"
#include "tui/coach/opening.h"
#include "tui/coach/plain_replay.h"

namespace qiguan::app {
namespace {

int play_with_layout(Arguments arguments, tui::Context& context, const RecordFile& file) {
    arguments.game = file.kind->id;
    arguments.layout = file.layout;
    return run_play(arguments, context);
}

int replay_record(const Arguments& arguments, tui::Context& context) {
    auto file = file_from(arguments, context.catalog);
    if (!file) return failed(file.error());
    if (!file->layout.empty()) return play_with_layout(arguments, context, *file);
    // A save that came through a pipe has no file to go back to.
    if (file->save) {
        auto own_file = save_file_from(arguments);
        if (!own_file) return failed(own_file.error());
        return play_here(arguments, context, *std::move(file->save), *std::move(own_file));
    }

    // A game that cannot be shown at all is an error, and not a screen that tells of one.
    const std::size_t index = index_from(arguments);
    const bool shows_list = file->size() > 1 && !arguments.index;
    if (const auto record = shows_list ? Record{} : file->read(index); !record) return failed(record.error());
    return in_best_view(
        arguments, context,
        [&](tui::Shell& shell) {
            tui::open_records(shell, *std::move(file), shows_list ? std::nullopt : std::optional(index));
        },
        [&] {
            const auto replayed = tui::replay_plain(context, *file, index);
            return replayed ? exit_success : failed(replayed.error());
        });
}

}  // namespace

int run_open(const Arguments& arguments, tui::Context& context) {
    if (!is_save_file(arguments.file)) return replay_record(arguments, context);
    auto file = arguments.save.empty() || arguments.save == arguments.file ? SaveFile::resume(arguments.file)
                                                                           : save_file_from(arguments);
    if (!file) return failed(file.error());
    auto match = load_save(context.catalog, arguments.file);
    if (!match) return failed(match.error());
    return play_here(arguments, context, *std::move(match), *std::move(file));
}

}  // namespace qiguan::app
