#include "tui/plain/club.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <thread>

#include "app/allowed_flags.h"
#include "app/select_ui.h"
#include "core/base/text.h"
#include "core/os/files.h"
#include "net/club/confinement.h"
#include "net/club/server.h"
#include "net/transport/unix_socket.h"
#include "tui/club/lobby_screen.h"
#include "tui/painters/picture/fonts.h"
#include "tui/plain/line_output.h"
#include "tui/terminal/signals.h"

namespace qiguan::app {
namespace {

constexpr unsigned most_club_searches = 4;
constexpr std::array<std::string_view, 4> sanction_words{"mute", "unmute", "remove", "admit"};

int serve_club(const Arguments& arguments, tui::Context& context, const net::Address& address) {
    if (arguments.data.empty()) return misused(msg("Name the club's folder with --data."));
    bool stops = false;
    const tui::Signals signals(context.loop, {SIGINT, SIGTERM, SIGHUP},
                               [&stops](int /*number*/) { stops = true; });
    std::error_code error;
    const std::string folder = std::filesystem::absolute(expand_home(arguments.data), error).string();
    const auto server = club::Server::start(
        context.loop, context.catalog,
        {.socket = address,
         .folder = folder,
         .guest_account = arguments.guest_account,
         .searches = std::clamp(std::thread::hardware_concurrency() / 2, 1U, most_club_searches),
         .report = warn});
    if (!server) return failed(server.error());
    tui::print_line(msg("The club is open at {0}.", address.place));
    context.loop.run_until([&stops] { return stops; });
    const auto stopped = (*server)->stop();
    return stopped ? exit_success : failed(stopped.error());
}

int visit_club(const Arguments& arguments, tui::Context& context, club::Client& client) {
    context.is_guest = arguments.guest.has_value();
    Result<void> confined;
    const auto may_go_on = [&] {
        if (context.is_guest) confined = club::confine_process();
        return static_cast<bool>(confined);
    };
    const int status = in_best_view(
        arguments, context,
        [&](tui::Shell& shell) {
            if (context.is_guest) tui::load_fonts();
            if (may_go_on()) shell.open<tui::LobbyScreen>(client);
        },
        [&] {
            const auto visited = may_go_on() ? tui::club_plain(context, client) : Result<void>();
            return visited ? exit_success : failed(visited.error());
        });
    return confined ? status : failed(confined.error());
}

int back_up_club(const std::string& folder, const std::string& copy) {
    const auto copied = club::back_up(folder, expand_home(copy));
    if (!copied) return failed(copied.error());
    tui::print_line(msg("Saved as {0}.", copy));
    return exit_success;
}

int manage_club(const Arguments& arguments, club::Client& client) {
    const std::string& action = arguments.action;
    const auto rows = client.call(action == "backup"    ? club::line_of("folder")
                                  : action == "members" ? club::line_of("members")
                                                        : club::line_of(action.c_str(), arguments.file));
    if (!rows) return failed(rows.error());
    for (Fields row : *rows) {
        row.erase(row.begin());
        if (action == "backup") return back_up_club(join(row, " "), arguments.file);
        for (std::string& field : row) field = printable(field);
        std::puts(join(row, "\t").c_str());
    }
    return exit_success;
}

Result<Use> club_use(const Arguments& arguments) {
    const std::string& action = arguments.action;
    const bool has_operand = action == "backup" || std::ranges::count(sanction_words, action) > 0;
    if (!has_operand && !action.empty() && action != "serve" && action != "members")
        return fail("\"{0}\" is not a value of {1}. Choose from: {2}.", excerpt(action), "club",
                    "serve, members, mute, unmute, remove, admit, backup");
    if (!has_operand && !arguments.file.empty())
        return fail("\"{0}\" does not belong there.", excerpt(arguments.file));
    if (has_operand && arguments.file.empty())
        return fail("Write: {0}", "qiguan club " + action + (action == "backup" ? " FILE" : " NAME"));
    return action.empty()       ? Use::club
           : action == "serve"  ? Use::club_serve
           : action == "backup" ? Use::club_backup
                                : Use::club_owner;
}

}  // namespace

int run_club(const Arguments& arguments, tui::Context& context) {
    const auto use = club_use(arguments);
    const auto heeded = use ? check_flags(arguments, *use, context.catalog) : use.failure();
    if (!heeded) return misused(heeded.error());
    const std::string socket(arguments.socket.empty() ? club::usual_socket : arguments.socket);
    const auto address = net::socket_address(socket);
    if (!address) return misused(address.error());
    if (*use == Use::club_serve) return serve_club(arguments, context, *address);
    if (*use == Use::club_backup && !arguments.data.empty())
        return back_up_club(expand_home(arguments.data), arguments.file);
    if (const auto name = club::guest_name(arguments.guest.value_or("guest")); !name)
        return misused(name.error());

    const club::Dialer direct = club::direct_dialer(*address, arguments.guest.value_or(""));
    const auto dial = arguments.guest ? club::in_own_process(direct) : direct;
    const auto client = dial ? club::Client::enter(context.loop, *dial) : dial.failure();
    if (!client && !arguments.guest && net::nobody_listens(*address))
        return failed(msg("No club runs at {0}. To start one: {1}", printable(socket),
                          arguments.socket.empty() ? "sudo systemctl enable --now qiguan-club"
                                                   : "qiguan club serve --socket PATH --data FOLDER"));
    if (!client) return failed(msg("Cannot enter the club. {0}", client.error()));
    return *use == Use::club ? visit_club(arguments, context, **client) : manage_club(arguments, **client);
}

}  // namespace qiguan::app
