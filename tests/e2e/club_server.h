// The real program as a club, in a home folder of its own.
#pragma once

#include <optional>
#include <string>

#include "tests/e2e/home.h"

namespace qiguan::testing {

struct ClubHome : Home {
    ClubHome() {
        // The leak check reads /proc at exit, which a confined guest cannot.
        environment["ASAN_OPTIONS"] = "detect_leaks=0";
        restart();
    }

    // Kills the server, if there is one.
    void restart() {
        server.emplace(command({"club", "serve", "--socket", socket, "--data", folder / "club"}));
        server->wait_for("The club is open");
    }
    Words guest(const std::string& name) const { return {"club", "--socket", socket, "--guest", name}; }

    std::string socket = folder / "socket";
    std::optional<PipedProcess> server;
};

}  // namespace qiguan::testing
