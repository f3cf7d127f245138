#include <fcntl.h>
#include <malloc.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <map>
#include <new>
#include <string>
#include <vector>

#include "app/commands.h"
#include "app/secrets.h"
#include "core/base/exceptions.h"
#include "core/os/files.h"
#include "core/storage/file_ending.h"
#include "games/catalog.h"
#include "tui/preferences.h"

namespace qiguan::app {
namespace {

std::map<std::string, tui::Painter> painters() {
    return {
        {"xiangqi", tui::xiangqi_geometry}, {"go", tui::go_geometry},
        {"othello", tui::othello_geometry}, {"junqi", tui::junqi_geometry},
        {"junqi4", tui::junqi4_geometry},
    };
}

// Flags hold for this run, and are not saved.
Result<void> apply_flags(const Arguments& arguments, Settings& settings) {
    const char* no_color = std::getenv("NO_COLOR");
    Options values;
    if (arguments.no_color || (no_color && *no_color)) values["colour"] = "off";
    if (arguments.ascii) values["ascii"] = "on";
    if (!arguments.boards.empty()) values["boards"] = arguments.boards;
    if (arguments.threads)
        values["threads"] = values["analysis_threads"] = std::to_string(*arguments.threads);
    if (!arguments.language.empty()) values["language"] = arguments.language;
    if (!arguments.name.empty()) values["name"] = arguments.name;
    for (const GameKind* kind : catalog())
        for (const Option& option : kind->engine_options)
            if (arguments.game_flags.contains(option.id))
                values[kind->id + "." + option.id] = arguments.game_flags.at(option.id);

    for (const auto& [id, value] : values)
        if (auto taken = settings.override(id, value); !taken) return taken;
    return {};
}

// Or the first file that is opened would take the place of a closed standard input.
void fill_standard_descriptors() {
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", O_RDWR);
}

// Each of malloc's arenas reserves 64 MiB of addresses, which a few threads would take from the tables.
void share_one_heap_if_short_of_addresses() {
    if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        mallopt(M_ARENA_MAX, 1);
}

int run_program(int argc, char** argv) {
    const std::vector<std::string> words = take_command_line(argc, argv);
    std::vector<const char*> pointers(words.size());
    std::ranges::transform(words, pointers.begin(), [](const std::string& word) { return word.c_str(); });
    fill_standard_descriptors();
    share_one_heap_if_short_of_addresses();
    Arguments arguments;
    if (const auto status = parse_command_line(argc, pointers.data(), catalog(), arguments)) return *status;

    EventLoop loop;
    // A club's guest gets none of the account's settings, and so none of its engines.
    Settings settings(arguments.guest ? "" : config_folder() + "/config", tui::all_settings(catalog()));
    tui::Context context{loop, settings, catalog(), painters(), tui::adopt_locale()};
    const auto applied = apply_flags(arguments, settings);
    context.apply_language();
    if (!applied) return misused(applied.error());
    if (const auto read = read_secrets(arguments, catalog()); !read) return failed(read.error());
    if (const auto kind = find_game(catalog(), arguments.game); kind && arguments.command != "open")
        if (const auto allowed = check_ending(catalog(), **kind, arguments.save); !allowed)
            return misused(allowed.error());

    if (arguments.command.empty()) return run_home(arguments, context);
    if (arguments.command == "play") return run_play(arguments, context);
    return std::ranges::find(commands(), arguments.command, &Command::word)->run(arguments, context);
}

}  // namespace
}  // namespace qiguan::app

int main(int argc, char** argv) {
    using namespace qiguan;
    // A closed pipe or a file size limit is then an error that can be told, and not a sudden death.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        const int status = app::run_program(argc, argv);
        const bool lost_output =
            (std::fflush(stdout) != 0 || std::ferror(stdout)) && !has_hung_up(STDOUT_FILENO);
        return lost_output ? app::failed(msg("Standard output could not be written.")) : status;
    } catch (const std::exception& error) {
        return app::failed(describe_exception(error));
    }
}
