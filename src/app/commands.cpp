#include "app/commands.h"

#include <array>
#include <cstdio>

#include "core/base/text.h"
#include "tui/translation.h"

namespace qiguan::app {

std::span<const Command> commands() {
    static constexpr std::array all{
        Command{"open", "FILE", "resume a save, or replay a record", run_open},
        Command{"host", "GAME", "wait for a friend to join over a link", run_host},
        Command{"join", "", "Join a friend's game", run_join},
        Command{"club", "[ACTION] [NAME|FILE]", "enter this machine's club, or run one", run_club},
        Command{"info", "[FILE]", "print facts about a save, a record or a position", run_info},
        Command{"convert", "FILE", "write a record in the format of --to", run_convert},
        Command{"analyse", "[FILE]", "list the best moves of a position", run_analyse},
        Command{"diagram", "[FILE]", "draw a position as a PNG or SVG file", run_diagram},
        Command{"review", "FILE", "list each side's worst moves", run_review},
        Command{"explore", "[FILE]", "list the moves that masters play in a position", run_explore},
        Command{"library", "[add|search|open]", "your games, and the records that you add", run_library},
        Command{"puzzles", "GAME [FILE]", "solve puzzles, or the problems of a file or folder", run_puzzles},
        Command{"solve", "FILE", "solve Go problems, or Othello positions exactly", run_solve},
        Command{"perft", "GAME DEPTH", "count move sequences", run_perft},
        Command{"engine", "GAME", "run the engine on standard input and output", run_engine},
    };
    return all;
}

void warn(const Message& reason) {
    std::fprintf(stderr, "qiguan: %s\n", printable(tui::tr(reason)).c_str());
}

int failed(const Message& reason) {
    warn(reason);
    return exit_failure;
}

int misused(const Message& reason) {
    warn(reason);
    return exit_usage;
}

}  // namespace qiguan::app
