// From the command line to one position: FILE with --index and --ply, or --game with --position and --moves.
#pragma once

#include <optional>

#include "app/allowed_flags.h"
#include "core/storage/saved_game.h"

namespace qiguan::app {

struct NamedPosition {
    std::optional<SavedGame> game;  // nothing after an error, which has been reported
    int status = 0;                 // the exit status for that error
    bool is_private = false;        // it comes from a save whose game still has secrets

    // That of the side to move. Null if the user may not see it.
    const SeatView* mover_view() const;
};

NamedPosition position_from(const Arguments& arguments, const Catalog& catalog, Use with_file,
                            Use without_file);

}  // namespace qiguan::app
