#include <CLI/CLI.hpp>

#include <cstddef>
#include <cstdint>
#include <iostream>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/arguments.h"
#include "app/commands.h"
#include "app/completions.h"
#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/base/version.h"

namespace qiguan::app {
namespace {

void add_player_flags(CLI::App& app, Arguments& arguments) {
    app.option_defaults()->group("Who plays");
    app.add_option("--opponent", arguments.opponent, "The computer, or a second person at this keyboard")
        ->check(CLI::IsMember({"computer", "human"}))
        ->option_text("computer|human");
    app.add_option("--side", arguments.side, "Your side; first is Red in Xiangqi, Black in Go and Othello")
        ->check(CLI::IsMember({"first", "second", "third", "fourth", "random"}))
        ->option_text("first|second|third|fourth|random");
    app.add_option("--players", arguments.players,
                   "Who has each seat, in the order of play: human,computer,...")
        ->check(CLI::IsMember({"computer", "human"}))
        ->delimiter(',')
        ->allow_extra_args(false)
        ->excludes("--opponent")
        ->option_text("LIST");
    app.add_flag("--watch", arguments.watch, "Computer against computer")
        ->excludes("--players")
        ->option_text(" ");

    app.option_defaults()->group("The computer");
    app.add_option("--level", arguments.level, "From a first game upwards (default 3)")
        ->check(CLI::Range(lowest_level, highest_level))
        ->option_text("1..10");
    app.add_option("--engine", arguments.engine,
                   "An engine's name, or uci:, ucci:, gtp: or nboard: and a command")
        ->option_text("NAME|PROTOCOL:COMMAND");
    app.add_option("--movetime", arguments.move_time, "Full strength, for this many milliseconds a move")
        ->check(CLI::Range(1, INT32_MAX))
        ->option_text("MS");
    app.add_option("--lines", arguments.lines, "How many moves analyse lists (default 3)")
        ->check(CLI::Range(1, 500))
        ->option_text("N");
    app.add_option("--threads", arguments.threads, "How many threads it thinks on")
        ->check(CLI::Range(1, 256))
        ->option_text("N");
    app.add_option("--seed", arguments.seed, "Repeat the same game")
        ->check([](const std::string& typed) {
            return parse_unsigned(typed) ? "" : typed + " is not a whole number from 0 up";
        })
        ->option_text("N");
}

void add_start_flags(CLI::App& app, Arguments& arguments) {
    app.option_defaults()->group("The start");
    app.add_option("--position", arguments.position, "Start from this position")->option_text("TEXT");
    app.add_option("--moves", arguments.moves, "Start after these moves")->option_text("\"...\"");
    app.add_option("--clock", arguments.clock, "Minutes, then an increment (10+5) or byo-yomi (10+5x30)")
        ->option_text("CLOCK");
    app.add_option("--save", arguments.save, "Where the autosave goes")->option_text("FILE");
    app.add_option("--layout", arguments.layout, "Your layout, which skips the set-up screen")
        ->option_text("TEXT|FILE|random");
}

// Games may share a flag, and each gives it its own meaning.
void add_game_flags(CLI::App& app, Arguments& arguments, const Catalog& catalog) {
    std::map<std::string, std::vector<std::string>> meanings;
    std::vector<std::string> order;
    for (const GameKind* kind : catalog) {
        for (const auto* options : {&kind->options, &kind->engine_options}) {
            for (const Option& option : *options) {
                std::vector<std::string> values;
                values.reserve(option.values.size() + 1);
                for (const OptionValue& value : option.values) values.push_back(value.id);
                if (option.read_other && !values.empty()) values.emplace_back("...");
                if (!meanings.contains(option.id)) order.push_back(option.id);
                meanings[option.id].push_back(kind->title.english() + ": " +
                                              to_lower(option.title.english()) +
                                              (values.empty() ? "" : " (" + join(values, ", ") + ")"));
            }
        }
    }
    app.option_defaults()->group("One game's options");
    for (const std::string& id : order)
        app.add_option_function<std::string>(
               "--" + id, [&arguments, id](const std::string& value) { arguments.game_flags[id] = value; },
               join(meanings[id], "\n"))
            ->option_text("VALUE");
}

void add_link_flags(CLI::App& app, Arguments& arguments) {
    app.option_defaults()->group("The link");
    auto* bluetooth =
        app.add_flag("--bluetooth", arguments.bluetooth, "Over Bluetooth (the default)")->option_text(" ");
    auto* adapter =
        app.add_option("--adapter", arguments.adapter, "This Bluetooth adapter")->option_text("hciN");
    auto* address = app.add_option("--address", arguments.address, "Join the Bluetooth host at this address")
                        ->option_text("BDADDR");
    auto* tcp = app.add_option("--tcp", arguments.tcp, "Over TCP; loopback unless HOST is given")
                    ->option_text("[HOST:]PORT")
                    ->excludes(bluetooth, adapter, address);
    app.add_option("--socket", arguments.socket, "Over a Unix socket on this machine, or the club at it")
        ->option_text("PATH")
        ->excludes(bluetooth, adapter, address, tcp);
    app.add_option("--code", arguments.code, "A guest who gives the host's code is let in unasked")
        ->option_text("WORD");
    app.add_option("--code-file", arguments.code_file, "The code, from the first line of this file")
        ->option_text("FILE")
        ->excludes("--code");
    app.add_option("--name", arguments.name, "Your name")->option_text("TEXT");
}

void add_club_flags(CLI::App& app, Arguments& arguments) {
    app.option_defaults()->group("The club");
    app.add_option("--data", arguments.data, "Where the club keeps its members and games")
        ->option_text("FOLDER");
    app.add_option("--guest-account", arguments.guest_account, "The account that may bring guests in")
        ->option_text("ACCOUNT");
    app.add_option("--guest", arguments.guest, "Enter as this guest, confined to the club")
        ->option_text("NAME");
}

void add_library_flags(CLI::App& app, Arguments& arguments) {
    app.option_defaults()->group("The library");
    app.add_flag("--mine", arguments.mine, "Explore your library, or solve your own mistakes");
    app.add_option("--player", arguments.player, "Games whose players' names hold these words")
        ->option_text("TEXT");
    app.add_option("--event", arguments.event, "Games whose event holds these words")->option_text("TEXT");
    app.add_option("--date", arguments.date, "Such as 1996, 1996-04-17 or 1990..1999")
        ->option_text("DATE[..DATE]");
    app.add_option("--result", arguments.result, "Games with this winner")
        ->check(CLI::IsMember({"first", "second", "draw", "unknown"}))
        ->option_text("first|second|draw|unknown");
    app.add_option("--opening", arguments.opening, "Words of the opening's name, or its ECCO code")
        ->option_text("TEXT");
}

void add_puzzle_flags(CLI::App& app, Arguments& arguments) {
    app.option_defaults()->group("Puzzles");
    app.add_flag("--list", arguments.list, "List the puzzles, with their solutions");
    app.add_flag("--daily", arguments.daily, "The day's puzzle");
    app.add_flag("--due", arguments.due, "The failed puzzles that are due again");
    app.add_option("--theme", arguments.theme, "Puzzles of one theme, such as fork")->option_text("THEME");
    app.add_option("--id", arguments.puzzle, "The puzzle that --list gives this id")->option_text("ID");
}

void add_other_flags(CLI::App& app, Arguments& arguments) {
    app.option_defaults()->group("Records");
    app.add_option("--game", arguments.game, "The game of a position, or of a file")->option_text("GAME");
    app.add_option("--index", arguments.index, "Which game of a collection, from 1")
        ->check(CLI::Range(1, INT32_MAX))
        ->option_text("N");
    app.add_option("--ply", arguments.ply, "The position after this many moves")
        ->check(CLI::Range(0, INT32_MAX))
        ->option_text("N");
    app.add_option("--encoding", arguments.encoding, "The charset of a record, such as GBK or Big5")
        ->check([](const std::string& typed) {
            return is_known_charset(typed) ? "" : typed + " is not a known charset; iconv -l lists them";
        })
        ->option_text("NAME");
    app.add_option("--to", arguments.format,
                   "pgn, sgf, transcript, ggf, ubb, xqf, chinese, junqi, jql or save; png or svg")
        ->option_text("FORMAT");
    app.add_option("--output", arguments.output, "Write to this file")->option_text("FILE");
    app.add_flag("--json", arguments.json, "Print a review as JSON");

    app.option_defaults()->group("Presentation");
    app.add_flag("--plain", arguments.plain, "A line at a time, without the full screen");
    app.add_flag("--ascii", arguments.ascii, "Letters for all pieces");
    app.add_option("--boards", arguments.boards, "How boards are drawn")
        ->check(CLI::IsMember({"auto", "pictures", "lines", "ascii"}))
        ->option_text("auto|pictures|lines|ascii");
    app.add_flag("--no-color", arguments.no_color, "No colour; NO_COLOR does the same");
    app.add_option("--lang", arguments.language, "English or Chinese")
        ->check(CLI::IsMember({"en", "zh", "zh_TW", "zh_HK"}))
        ->option_text("en|zh|zh_TW|zh_HK");
}

void add_commands(CLI::App& app, Arguments& arguments, const Catalog& catalog) {
    // Every flag belongs to the program, so it may come before or after the command. check_flags refuses
    // those that do not apply to the command.
    app.fallthrough()->require_subcommand(0, 1);
    const auto add = [&](const std::string& word, const std::string& help, const std::string& command) {
        CLI::App* added = app.add_subcommand(word, help)->group("Commands");
        added->set_help_flag();
        return added->preparse_callback(
            [&arguments, command](std::size_t /*left*/) { arguments.command = command; });
    };
    for (const GameKind* kind : catalog)
        add(kind->id, "Play " + kind->title.english(), "play")->callback([&arguments, kind] {
            arguments.game = kind->id;
        });
    for (const Command& command : commands()) {
        const std::string word(command.word);
        const std::string operands(command.operands);
        CLI::App* added =
            add(word, (operands.empty() ? "" : operands + ": ") + std::string(command.help), word);
        for (const std::string_view operand : split_words(operands)) {
            if (operand == "GAME") added->add_option("GAME", arguments.game)->required();
            if (operand == "[ACTION]") added->add_option("ACTION", arguments.action);
            if (operand == "[NAME|FILE]") added->add_option("FILE", arguments.file);
            if (operand == "DEPTH")
                added->add_option("DEPTH", arguments.depth)->required()->check(CLI::Range(0, 64));
            if (operand == "[add|search|open]") {
                added->add_option("LIBRARY_ACTION", arguments.action)
                    ->check(CLI::IsMember({"add", "search", "open"}));
                added->add_option("OPERANDS", arguments.operands)->take_all();
            }
            if (operand == "FILE" || operand == "[FILE]")
                added->add_option("FILE", arguments.file)->required(operand == "FILE");
        }
    }
}

std::vector<Completion> completions_of(const CLI::App& app) {
    std::vector<Completion> completions;
    for (const CLI::App* command : app.get_subcommands({})) {
        const auto operands = command->get_options();
        completions.push_back({command->get_name(), operands.empty() ? "" : operands.front()->get_name(true),
                               command->get_description()});
    }
    for (const CLI::Option* option : app.get_options())
        if (!option->get_group().empty())
            completions.push_back({"--" + option->get_lnames().front(),
                                   std::string(trim(option->get_option_text())), option->get_description()});
    return completions;
}

}  // namespace

std::optional<int> parse_command_line(int argc, const char* const* argv, const Catalog& catalog,
                                      Arguments& arguments) {
    CLI::App app("Xiangqi, Go, Othello and Junqi in the terminal. With no command, the home menu.", "qiguan");
    app.set_help_flag("-h,--help", "Show this help");
    app.set_version_flag("--version", std::string(program_name) + " " + std::string(program_version),
                         "Show the version");
    app.footer("FILE may be - for standard input. The manual is: man qiguan");
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app.option_defaults()->take_last();
    add_commands(app, arguments, catalog);
    add_player_flags(app, arguments);
    add_start_flags(app, arguments);
    add_game_flags(app, arguments, catalog);
    add_link_flags(app, arguments);
    add_club_flags(app, arguments);
    add_library_flags(app, arguments);
    add_puzzle_flags(app, arguments);
    add_other_flags(app, arguments);
    // For the build. A flag without a group is left out of --help.
    const CLI::Option* wants_tables = app.add_flag("--completion-tables")->group("");
    try {
        app.parse(argc, argv);
        if (*wants_tables) {
            std::cout << completion_tables(completions_of(app), catalog);
            return exit_success;
        }
        for (const CLI::Option* option : app.get_options())
            if (option->count() > 0) arguments.flags.push_back(option->get_lnames().front());
        return std::nullopt;
    } catch (const CLI::CallForHelp&) {
        app.clear();  // or it would describe only the command
        std::cout << app.help();
        return exit_success;
    } catch (const CLI::Success& version) {
        return app.exit(version);
    } catch (const CLI::ParseError& error) {
        std::cerr << "qiguan: " << printable(error.what()) << "\nTry: qiguan --help\n";
        return exit_usage;
    }
}

}  // namespace qiguan::app
