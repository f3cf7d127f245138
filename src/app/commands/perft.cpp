#include <fmt/format.h>

#include "app/allowed_flags.h"
#include "app/commands.h"
#include "app/match_flags.h"
#include "core/match/match_record.h"

namespace qiguan::app {
namespace {

bool hides_pieces_in_play(const GameKind& kind, const Options& options) {
    const auto game = game_after_set_up(kind, {options});
    return game && (*game)->status().secrecy != Secrecy::none;
}

}  // namespace

int run_perft(const Arguments& arguments, tui::Context& context) {
    const auto kind = find_game(context.catalog, arguments.game);
    if (!kind) return misused(kind.error());
    if (const auto heeded = check_flags(arguments, Use::perft, {*kind}); !heeded)
        return misused(heeded.error());
    if (arguments.threads > 1) return misused(msg("Perft counts on one thread."));
    // Unless told otherwise, it counts under the options that hide nothing.
    Arguments in_the_open = arguments;
    in_the_open.game_flags.insert((*kind)->editor.options.begin(), (*kind)->editor.options.end());
    auto setup = setup_from(in_the_open, **kind);
    if (!setup) return misused(setup.error());
    if (hides_pieces_in_play(**kind, setup->options))
        return misused(msg("Perft counts only games in which no piece is hidden."));
    if (!arguments.moves.empty()) {
        auto match = Match::start(**kind, {.setup = *setup});
        if (!match) return failed(match.error());
        if (const auto played = play_moves(*match, arguments.moves); !played) return failed(played.error());
        setup->position = match->referee().position();
    }
    const auto count = (*kind)->perft(*setup, arguments.depth);
    if (!count) return failed(count.error());
    fmt::print("{}\n", *count);
    return exit_success;
}

}  // namespace qiguan::app
