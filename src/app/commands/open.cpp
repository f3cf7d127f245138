#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <utility>

#include "app/allowed_flags.h"
#include "app/engine_flag.h"
#include "app/link_flags.h"
#include "app/match_flags.h"
#include "app/records.h"
#include "app/select_ui.h"
#include "core/base/text.h"
#include "core/storage/engine_settings.h"
#include "core/storage/player_stats.h"
#include "tui/plain/replay.h"
#include "tui/study/open_record.h"

namespace qiguan::app {
namespace {

int play_with_layout(Arguments arguments, tui::Context& context, const RecordFile& file) {
    if (!arguments.layout.empty())
        return misused(msg("--{0} does not apply to {1}.", "layout", msg("a layout file")));
    for (const char* heeded : {"game", "index", "encoding"}) std::erase(arguments.flags, heeded);
    arguments.game = file.kind->id;
    arguments.layout = file.layout;
    return run_play(arguments, context);
}

// The computer of a save takes the flags, and its one person the name.
Result<void> apply_player_flags(const Arguments& arguments, const SavedGame& game, Settings& settings) {
    MatchState& match = *game.match;
    const MatchConfig old = match.config();
    PerSeat<Player> players = old.players;
    bool has_computer = false;
    for (const Seat seat : match.seats()) {
        if (players[seat].type != PlayerType::computer) continue;
        const auto computer = with_computer_flags(players[seat], arguments, match.kind(), settings);
        if (!computer) return computer.failure();
        players[seat] = *computer;
        has_computer = true;
    }
    if (!has_computer && (arguments.level || arguments.move_time || !arguments.engine.empty()))
        return fail("This save has no computer player for --level, --engine or --movetime.");
    const std::uint64_t seed = arguments.seed.value_or(old.seed);
    const bool is_another_computer = players != old.players || seed != old.seed;

    if (!arguments.name.empty()) {
        if (!match.lone_human()) return fail("--name needs a save with one person in it.");
        players[*match.lone_human()].name = one_line(arguments.name);
    }
    if (game.whole()) game.whole()->replace_players(players, seed);
    if (is_another_computer) mark_head_start(match);
    return {};
}

int resume_game(const Arguments& arguments, tui::Context& context, SavedGame game,
                std::optional<SaveFile> source) {
    const Use use = game.match->is_linked() ? Use::open_link : Use::open_save;
    if (const auto heeded = check_flags(arguments, use, {&game.match->kind()}); !heeded)
        return misused(heeded.error());
    if (const auto cast = apply_player_flags(arguments, game, context.settings); !cast)
        return misused(cast.error());
    auto file = source ? *std::move(source) : save_file_from(arguments);
    if (!file) return failed(file.error());
    return play_here(arguments, context, std::move(game), *std::move(file));
}

int replay_record(const Arguments& arguments, tui::Context& context, RecordFile file) {
    if (const auto heeded = check_flags(arguments, Use::open_record, {file.kind}); !heeded)
        return misused(heeded.error());
    const auto engine = engine_from(arguments, *file.kind, context.settings);
    if (!engine) return misused(engine.error());
    (void)context.settings.override(default_engine_key(*file.kind), *engine);
    // A game that cannot be shown at all is an error, and not a screen that tells of one.
    const std::size_t index = index_from(arguments);
    const bool shows_list = file.size() > 1 && !arguments.index;
    if (const auto record = shows_list ? Record{} : file.read(index); !record) return failed(record.error());
    return in_best_view(
        arguments, context,
        [&](tui::Shell& shell) {
            tui::open_records(shell, std::move(file), shows_list ? std::nullopt : std::optional(index));
        },
        [&] {
            const auto replayed = tui::replay_plain(context, std::move(file), index);
            return replayed ? exit_success : failed(replayed.error());
        });
}

}  // namespace

int run_open(const Arguments& arguments, tui::Context& context) {
    // The lock comes first, so that what is read is the last that its holder wrote. A save that comes
    // through a pipe has no file to go back to.
    std::optional<SaveFile> source;
    if (is_save_file(arguments.file) && (arguments.save.empty() || arguments.save == arguments.file))
        source = SaveFile::resume(arguments.file);

    auto file = file_from(arguments, context.catalog);
    if (!file) return failed(file.error());
    // A save or a layout is refused as a record if --index asks for more than its first game.
    if (file->games || index_from(arguments) > 0) return replay_record(arguments, context, *std::move(file));
    if (file->save) return resume_game(arguments, context, *std::move(file->save), std::move(source));
    return play_with_layout(arguments, context, *file);
}

}  // namespace qiguan::app
