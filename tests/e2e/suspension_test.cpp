// A program that is stopped, frozen or cut off, and a connection that delivers keys in parts.
#include <chrono>
#include <csignal>
#include <filesystem>
#include <string>
#include <thread>

#include "core/base/text.h"
#include "core/os/files.h"
#include "tests/e2e/playing.h"
#include "tests/support/skip.h"

namespace qiguan::testing {
namespace {

using namespace std::chrono_literals;

// Its flag would fall during `absence`.
const Words timed_game{"othello", "--opponent", "human", "--clock", "0.1", "--moves", "f5"};
constexpr auto absence = 6500ms;

// The shell may not collect it before its next command.
bool has_ended(pid_t process) {
    const auto facts = read_file("/proc/" + std::to_string(process) + "/stat");
    return !facts || facts->find(") Z ") != std::string::npos;
}

struct ShellUser : PlayerHome {
    Command shell() {
        environment["PS1"] = "shell> ";
        return other_command({"bash", "--norc", "-i"});
    }

    // Returns the game's process.
    pid_t start_game(Terminal& terminal, const std::string& flags = "") const {
        terminal.wait_for("shell>");
        terminal.type("sh -c 'echo $$ > pid; exec \"$0\" xiangqi --level 1 " + flags + "' '" +
                      program_path() + "'\r");
        terminal.wait_for(your_move);
        return *parse_int(trim(contents_of(folder / "pid")));
    }
};

}  // namespace

// The cases share one wait.
TEST_CASE("a stopped program, Ctrl-S and a silent SSH connection cost no time") {
    PlayerHome stopped_home;
    PlayerHome frozen_home;
    PlayerHome remote_home;
    PlayerHome remote_plain_home;
    remote_home.environment["SSH_TTY"] = remote_plain_home.environment["SSH_TTY"] = "/dev/pts/0";
    Words plain_game = timed_game;
    plain_game.emplace_back("--plain");

    Terminal stopped = stopped_home.open(timed_game);
    stopped.wait_for("White to move");
    stopped.process().signal(SIGSTOP);
    Terminal frozen = frozen_home.open(plain_game);
    frozen.wait_for("White to move");
    frozen.type("\x13");
    Terminal remote = remote_home.open(timed_game);
    remote.wait_until("a query", [&] { return remote.received().find("\033[5n") != std::string::npos; });
    Terminal remote_plain = remote_plain_home.open(plain_game);
    remote_plain.wait_for("White to move");

    std::this_thread::sleep_for(absence);
    stopped.process().signal(SIGCONT);
    stopped.type(":d6\r");
    frozen.type(
        "\x11"
        "d6\r");
    remote.hang_up();
    remote_plain.hang_up();
    stopped_home.wait_for_state(stopped, "2 playing");
    frozen_home.wait_for_state(frozen, "2 playing");
    remote.wait_for_exit();
    remote_plain.wait_for_exit();
    CHECK(remote_home.saved_state() == "1 playing second");
    CHECK(remote_plain_home.saved_state() == "1 playing second");
}

TEST_CASE_METHOD(PlayerHome, "a clock stands while its tmux session has lost its terminal") {
    if (!find_program("tmux")) return report_skipped("tmux is not installed");
    // In the foreground, the server is this test's child and ends with it.
    const Words tmux{"tmux", "-S", folder / "tmux", "-f", "/dev/null"};
    const auto tmux_command = [&](const Words& more) {
        Words words = tmux;
        words.insert(words.end(), more.begin(), more.end());
        return other_command(words);
    };
    PipedProcess server(tmux_command({"-D"}));
    eventually("the server", [&] { return std::filesystem::exists(folder / "tmux"); });
    Terminal terminal(tmux_command(
        {"new", program_path(), "othello", "--opponent", "human", "--clock", "0.2", "--moves", "f5"}));
    terminal.wait_until("some seconds", [&] { return terminal.shows("00:0"); });
    terminal.hang_up();
    std::this_thread::sleep_for(10s);
    CHECK(saved_state() == "1 playing second");
}

TEST_CASE_METHOD(PlayerHome, "over SSH a flag still falls on a player who is there") {
    environment["SSH_TTY"] = "/dev/pts/0";
    Terminal terminal = open({"othello", "--clock", "0.03", "--moves", "f5 d6"});
    terminal.wait_for("ran out of time");
}

TEST_CASE_METHOD(PlayerHome, "Ctrl-S does not freeze the screen") {
    Terminal terminal = open(easy_game);
    terminal.wait_for(your_move);
    terminal.type("\x13");
    open_with_cannon(terminal);
}

TEST_CASE_METHOD(ShellUser, "kill ends a game that was suspended, even after bg") {
    const auto [flags, goes_on] =
        GENERATE(table<std::string, bool>({{"", false}, {"", true}, {"--plain", false}}));
    CAPTURE(flags, goes_on);
    Terminal terminal(shell());
    const pid_t game = start_game(terminal, flags);
    terminal.type("\x1a");
    terminal.wait_for("Stopped");
    if (goes_on) {
        terminal.type("bg; wait %1; echo stopped with $?\r");
        terminal.wait_for("stopped with 1");
    }
    terminal.type("kill %1\r");
    terminal.wait_until("the end of the game", [game] { return has_ended(game); });
}

TEST_CASE_METHOD(ShellUser, "after SIGSTOP and fg the keys work again") {
    Terminal terminal(shell());
    kill(start_game(terminal), SIGSTOP);
    terminal.wait_for("Stopped");
    terminal.type("clear; echo $((6 * 7))x; fg\r");
    terminal.wait_until("the shell", [&] { return terminal.received().find("42x") != std::string::npos; });
    terminal.wait_for(your_move);
    terminal.type("\t");
    terminal.wait_for("Save as");
}

TEST_CASE_METHOD(PlayerHome, "an arrow key that arrives in parts is one key, within ESCDELAY") {
    environment["ESCDELAY"] = "30000";
    Terminal terminal = open(easy_game);
    terminal.wait_for(your_move);
    for (const char* part : {"\033", "O", "A"}) {
        terminal.type(part);
        std::this_thread::sleep_for(150ms);
    }
    terminal.wait_for(" e4");
    CHECK(terminal.received().find("Save as") == std::string::npos);
}

TEST_CASE_METHOD(PlayerHome, "a paste is one event, however slowly it comes") {
    Terminal terminal = open(easy_game);
    open_with_cannon(terminal);
    terminal.paste("sudo apt update\r");
    terminal.wait_for("\"sudo apt update\"");
    terminal.type("\r");
    for (const char* part : {"\033[200~\xe9\xa9", "\xac二进三\r\033[2", "01~"}) {
        terminal.type(part);
        std::this_thread::sleep_for(100ms);
    }
    terminal.wait_for(": 马二进三");
    CHECK(saved_state() == "2 playing first");
    terminal.type("\r");
    wait_for_state(terminal, "4 playing");
}

}  // namespace qiguan::testing
