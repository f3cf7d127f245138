// Play through a real sshd, which listens on loopback with a port, keys and configuration of its own.
#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/text.h"
#include "tests/e2e/club_server.h"
#include "tests/e2e/playing.h"
#include "tests/support/skip.h"

namespace qiguan::testing {
namespace {

int unused_loopback_port() {
    const Descriptor probe(socket(AF_INET, SOCK_STREAM, 0));
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    REQUIRE(bind(probe.get(), reinterpret_cast<sockaddr*>(&address), size) == 0);
    REQUIRE(getsockname(probe.get(), reinterpret_cast<sockaddr*>(&address), &size) == 0);
    return ntohs(address.sin_port);
}

// A zombie has ended too; in a container there may be nobody to collect it.
bool has_ended(std::string_view process) {
    std::string facts;
    std::getline(std::ifstream(fmt::format("/proc/{}/stat", process)), facts);
    return facts.empty() || facts.find(") Z ") != std::string::npos;
}

class SshServer {
public:
    explicit SshServer(const Home& home) : home_(home), port_(unused_loopback_port()) {
        const TemporaryFolder& folder = home.folder;
        for (const char* key : {"host_key", "user_key"})
            REQUIRE(
                run(home.other_command({"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key})).status ==
                0);
        folder.write("known_hosts", "qiguan-test " + contents_of(folder / "host_key.pub"));
        folder.write("sshd_config", fmt::format("ListenAddress 127.0.0.1:{1}\n"
                                                "HostKey {0}/host_key\n"
                                                "AuthorizedKeysFile {0}/user_key.pub\n"
                                                "AuthenticationMethods publickey\n"
                                                "DisableForwarding yes\n"
                                                "PermitUserRC no\n"
                                                "StrictModes no\n"
                                                "PidFile none\n",
                                                folder.path(), port_));
        folder.write("ssh_config", fmt::format("HostName 127.0.0.1\n"
                                               "Port {1}\n"
                                               "HostKeyAlias qiguan-test\n"
                                               "UserKnownHostsFile {0}/known_hosts\n"
                                               "IdentityFile {0}/user_key\n"
                                               "IdentitiesOnly yes\n"
                                               "BatchMode yes\n",
                                               folder.path(), port_));
        // Root's sshd needs this empty folder, which only the system's service would have made.
        if (geteuid() == 0) mkdir("/run/sshd", S_IRWXU | S_IRGRP | S_IXGRP | S_IROTH | S_IXOTH);
        daemon_.emplace(home.other_command({"sshd", "-D", "-e", "-f", folder / "sshd_config"}));
        daemon_->wait_for("Server listening");
    }

    // The file `processes` gets the ids of the program and of the sshd that serves it.
    Terminal log_in(const Words& arguments, Window window = {}) const {
        std::string line = fmt::format("echo $$ $PPID > '{}'; exec env", home_.folder / "processes");
        for (const auto& [name, value] : home_.environment) line += fmt::format(" {}='{}'", name, value);
        line += fmt::format(" '{}' {}", program_path(), join(arguments, " "));
        return Terminal(home_.other_command({"ssh", "-t", "-F", "ssh_config", "qiguan-test", line}), window);
    }

    // Gives the key the options of docs/club.md, so that it opens only the club.
    void make_key_a_guest(const std::string& name, const std::string& club_socket) const {
        const std::string key = contents_of(home_.folder / "user_key.pub");
        home_.folder.write("user_key.pub",
                           fmt::format("restrict,pty,command=\"exec env ASAN_OPTIONS=detect_leaks=0 "
                                       "LANG=C.UTF-8 HOME={} {} club --socket {} --guest {}\" {}",
                                       home_.folder.path(), program_path(), club_socket, name, key));
    }
    Command client(Words words) const {
        words.insert(words.begin(), {"ssh", "-F", "ssh_config"});
        return home_.other_command(words);
    }

    void wait_until_session_is_gone() const {
        const std::string ids = contents_of(home_.folder / "processes");
        REQUIRE(split_words(ids).size() == 2);
        for (const std::string_view id : split_words(ids))
            eventually(fmt::format("process {} to end", id), [id] { return has_ended(id); });
    }

private:
    const Home& home_;
    int port_;
    std::optional<PipedProcess> daemon_;
};

}  // namespace

TEST_CASE_METHOD(PlayerHome,
                 "over SSH a game survives a resize and a killed connection, and leaves no process") {
    if (!find_program("sshd") || !find_program("ssh")) return report_skipped("sshd or ssh is not installed");
    const SshServer server(*this);
    {
        Terminal terminal = server.log_in(easy_game);
        open_with_cannon(terminal);
        terminal.wait_until("the bell for your move", [&] { return terminal.bells() == 1; });
        terminal.resize({60, 10});
        terminal.wait_for("80x23");
        terminal.resize({120, 40});
        terminal.wait_for(your_move);
        terminal.process().signal(SIGKILL);
        server.wait_until_session_is_gone();
    }
    Terminal terminal = server.log_in({}, {.drawing = Drawing::kitty});
    terminal.wait_for("Continue");
    terminal.type("\r");
    terminal.wait_for("h2e2");
    terminal.wait_until("a picture", [&] { return terminal.images() > 0; });
    terminal.type(":a0a1\r");
    wait_for_state(terminal, "4 playing first");
    terminal.type(":quit\r");
    CHECK(terminal.wait_for_exit() == 0);
    CHECK(terminal.unrestored_modes().empty());
    CHECK(saves().size() == 1);
    server.wait_until_session_is_gone();
}

TEST_CASE_METHOD(ClubHome, "club: over SSH a guest's key opens the club, and no shell, file or engine") {
    if (!find_program("sshd") || !find_program("ssh")) return report_skipped("sshd or ssh is not installed");
    const SshServer sshd(*this);
    sshd.make_key_a_guest("mei", socket);
    const std::string trace = folder / "trace";
    const std::string layout = folder.write("layout.txt", "private");
    folder.write(".config/qiguan/config", "language = zh\n");

    // A command is ignored, and without a terminal the club is in plain mode.
    const ProcessResult piped = testing::run(
        sshd.client({"-T", "qiguan-test", "touch " + trace}),
        fmt::format("seek junqi --level 1 --side first\nlayout {}\nsave {}.jql\nresign\nleave\nexport 1 {}\n",
                    layout, trace, trace));
    CAPTURE(piped.output, piped.errors);
    CHECK(piped.status == 0);
    CHECK(piped.output.starts_with("You are in the club as +mei."));
    const auto lines = all_lines(piped.output);
    CHECK(std::ranges::count_if(
              lines, [](std::string_view line) { return line.ends_with("permission is denied."); }) == 3);

    PipedProcess member(command({"club", "--socket", socket}));
    member.send("seek xiangqi --side second\nh9g7\n");
    member.wait_for("is posted");
    Terminal terminal(sshd.client({"-t", "qiguan-test"}));
    terminal.wait_for("+mei");
    terminal.type(":take\r");
    terminal.wait_for(your_move);
    terminal.type("\x1a:h2e2\r");  // Ctrl-Z
    terminal.wait_for("h9g7");
    terminal.type(":save " + trace + ".pgn\r");
    terminal.wait_for("is denied");
    terminal.type("\t");
    terminal.wait_for("Back to the club");
    CHECK_FALSE(terminal.shows("Save as"));
    terminal.press(Keystroke::escape);
    terminal.wait_for_no("Back to the club");
    terminal.type(":quit\r");
    CHECK(terminal.wait_for_exit() == 0);
    CHECK(terminal.unrestored_modes().empty());
    for (const std::string& file : files_under(folder.path())) CHECK_FALSE(file.starts_with(trace));
}

}  // namespace qiguan::testing
