#include "app/position_flags.h"

#include <cstddef>
#include <utility>

#include "app/commands.h"
#include "app/match_flags.h"
#include "app/records.h"
#include "core/match/match_record.h"

namespace qiguan::app {
namespace {

// A bad move is an error unless `ply` lies before it.
Result<SavedGame> whole_game_of(RecordFile& file, std::size_t index, std::optional<int> ply) {
    if (file.save && index == 0) return *std::move(file.save);
    const auto record = file.read(index);
    if (!record) return record.failure();
    auto match = to_match(*file.kind, *record, record->tree.line_end(), config_of(*record));
    if (!match) return Failure{file.placed(index, match.error())};
    if (!record->fault.empty() && !(ply && *ply <= match->move_count()))
        return Failure{file.placed(index, record->fault)};
    return *std::move(match);
}

// Goes back to just before the move that follows that many.
Result<void> go_to_ply(MatchState& match, int ply) {
    if (ply > match.move_count())
        return fail("--ply is {0}, but the game has {1} moves.", ply, match.move_count());
    std::size_t events = 0;
    for (int moves = 0; const Ply& entry : match.log()) {
        if (entry.is_move() && moves++ == ply) break;
        if (!entry.entry().is_note) ++events;
    }
    match.take_back(events);
    return {};
}

NamedPosition position_in_file(const Arguments& arguments, const Catalog& catalog, Use use) {
    auto file = file_from(arguments, catalog);
    if (!file) return {.status = failed(file.error())};
    if (const auto heeded = check_flags(arguments, use, {file->kind}); !heeded)
        return {.status = misused(heeded.error())};
    warn_of_file(*file);
    const std::size_t index = index_from(arguments);
    const bool is_private = file->save && file->save->has_secrets();
    auto game = whole_game_of(*file, index, arguments.ply);
    if (!game) return {.status = failed(game.error())};
    if (arguments.ply)
        if (const auto reached = go_to_ply(*game->match, *arguments.ply); !reached)
            return {.status = failed(file->placed(index, reached.error()))};
    return {*std::move(game), exit_success, is_private};
}

}  // namespace

const SeatView* NamedPosition::mover_view() const {
    const Seat mover = next_to_act(game->match->view(Seat::first).game().status());
    const SeatView& view = game->match->view(mover);
    const bool sees_all = !is_private || view.status().secrecy != Secrecy::per_seat;
    return view.seat() == mover && (sees_all || game->player_view() == &view) ? &view : nullptr;
}

NamedPosition position_from(const Arguments& arguments, const Catalog& catalog, Use with_file,
                            Use without_file) {
    if (!arguments.file.empty()) return position_in_file(arguments, catalog, with_file);
    if (arguments.game.empty()) return {.status = misused(msg("Name a FILE, or a game with --game."))};
    const auto kind = find_game(catalog, arguments.game);
    const auto heeded = kind ? check_flags(arguments, without_file, {*kind}) : kind.failure();
    const auto config = heeded ? config_from(arguments, **kind) : heeded.failure();
    if (!config) return {.status = misused(config.error())};
    auto match = Match::start(**kind, *config);
    if (const auto played = match ? play_opening(arguments, *match) : match.failure(); !played)
        return {.status = failed(played.error())};
    return {*std::move(match)};
}

}  // namespace qiguan::app
