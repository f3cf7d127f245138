// The program's commands. Each has a file of its own, and returns the exit status.
#pragma once

#include <span>
#include <string_view>

#include "app/arguments.h"
#include "tui/context.h"

namespace qiguan::app {

inline constexpr int exit_success = 0;
inline constexpr int exit_failure = 1;
inline constexpr int exit_usage = 2;

void warn(const Message& reason);
// Write the reason to standard error, and return the status.
int failed(const Message& reason);
int misused(const Message& reason);

using Run = int(const Arguments& arguments, tui::Context& context);

Run run_home, run_play, run_open, run_host, run_join, run_club, run_info, run_convert, run_analyse,
    run_diagram, run_review, run_explore, run_library, run_puzzles, run_solve, run_perft, run_engine;

struct Command {
    std::string_view word;
    std::string_view operands;  // such as GAME, DEPTH, FILE and [FILE]
    std::string_view help;
    Run* run;
};

// All but the home menu and the games' own names.
std::span<const Command> commands();

}  // namespace qiguan::app
