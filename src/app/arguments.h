// The command line, parsed. command_line.cpp is the only file that includes the parser, which is slow to
// compile.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/game/game_kind.h"

namespace qiguan::app {

struct Arguments {
    std::string command;  // empty for the home menu; "play" for a game's name
    std::string game;
    std::string file;
    int depth = 0;
    std::string action;                 // what a command with several uses is to do
    std::vector<std::string> operands;  // those after the library's action; the club's is in `file`
    std::vector<std::string> flags;     // the names of all that were given, without their dashes

    // Who plays.
    std::string opponent = "computer";
    std::string side = "first";
    std::vector<std::string> players;  // by seat: "human" or "computer"
    bool watch = false;

    // The computer.
    std::optional<int> level;
    std::string engine;
    std::optional<int> move_time;
    std::optional<int> lines;
    std::optional<int> threads;
    std::optional<std::uint64_t> seed;

    // The start.
    std::string position;
    std::string moves;
    std::string clock;
    std::string save;
    std::string layout;
    Options game_flags;  // the options and engine options of any game, as given

    // The link.
    bool bluetooth = false;
    std::string adapter;
    std::string address;
    std::string tcp;
    std::string socket;
    std::string code;
    std::string code_file;
    std::string name;

    // The club.
    std::string data;
    std::optional<std::string> guest;
    std::string guest_account;

    // Records.
    std::optional<int> index;
    std::optional<int> ply;
    std::string encoding;
    std::string format;
    std::string output;
    bool json = false;

    // The library.
    bool mine = false;
    std::string player;
    std::string event;
    std::string date;
    std::string result;
    std::string opening;

    // Puzzles.
    bool list = false;
    bool daily = false;
    bool due = false;
    std::string theme;
    std::string puzzle;

    // Presentation.
    bool plain = false;
    bool ascii = false;
    std::string boards;
    bool no_color = false;
    std::string language;
};

// Returns an exit status if there is nothing left to do: after --help, --version or wrong usage.
std::optional<int> parse_command_line(int argc, const char* const* argv, const Catalog& catalog,
                                      Arguments& arguments);

}  // namespace qiguan::app
