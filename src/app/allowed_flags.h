// Which flags each use of the program heeds. None is silently ignored: any other is wrong usage, except
// that those for the computer and the player's name, which a script may give to every command, only get a
// warning.
#pragma once

#include <cstdint>

#include "app/arguments.h"

namespace qiguan::app {

// A command, or for `open` and `info` what it is given.
enum class Use : std::uint8_t {
    home,
    play,
    host,
    join,
    club,
    club_serve,
    club_backup,
    club_owner,
    open_save,
    open_link,
    open_record,
    info_file,
    info_position,
    convert,
    convert_layout,
    analyse_file,
    analyse_position,
    diagram_file,
    diagram_position,
    review,
    explore_file,
    explore_position,
    library_add,
    library_open,
    library_search,
    library_search_file,
    library_search_position,
    puzzles,
    puzzles_file,
    solve,
    solve_in_time,
    perft,
    engine,
};

// Where the game is known, another game's options are refused too.
Result<void> check_flags(const Arguments& arguments, Use use, const Catalog& games);

}  // namespace qiguan::app
