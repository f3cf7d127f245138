#include "net/club/confinement.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <string>
#include <thread>
#include <vector>

#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

namespace qiguan::testing {

TEST_CASE("club: a confined process can think, but reaches no file, program, signal or socket") {
    const TemporaryFolder folder;
    const std::string file = folder.write("secret", "text");
    const std::string fresh = folder / "fresh";
    const pid_t child = fork();
    if (child == 0) {
        // The exit status is the number of the first check that fails.
        int checks = 0;
        const auto expect = [&checks](bool holds) {
            ++checks;
            if (!holds) _exit(checks);
        };
        struct stat facts {};
        expect(static_cast<bool>(club::confine_process()));
        expect(open(file.c_str(), O_RDONLY) < 0);
        expect(stat(file.c_str(), &facts) < 0 && access(file.c_str(), F_OK) < 0);
        expect(creat(fresh.c_str(), S_IRWXU) < 0 && mkdir(fresh.c_str(), S_IRWXU) < 0 &&
               unlink(file.c_str()) < 0);
        expect(fork() < 0);
        expect(execl("/bin/false", "false", nullptr) < 0);
        expect(kill(getpid(), SIGSTOP) < 0 && std::raise(SIGSTOP) != 0);
        expect(socket(AF_INET, SOCK_STREAM, 0) < 0 && socket(AF_UNIX, SOCK_STREAM, 0) < 0);
        bool is_confined_too = false;
        std::thread([&] { is_confined_too = open(file.c_str(), O_RDONLY) < 0; }).join();
        expect(is_confined_too);
        _exit(0);
    }
    int status = -1;
    REQUIRE(waitpid(child, &status, 0) == child);
    REQUIRE(WIFEXITED(status));
    CHECK(WEXITSTATUS(status) == 0);
    CHECK(files_under(folder.path()) == std::vector{file});
}

}  // namespace qiguan::testing
