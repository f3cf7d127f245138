#include "core/session/computer_player.h"

#include <memory>
#include <semaphore>
#include <stop_token>

#include "core/session/local_session.h"
#include "tests/core/nim.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

// Ponders until it is stopped.
struct Ponderer final : Engine {
    explicit Ponderer(int& count) : ponders(count) {}

    Result<Analysis> think(const Game& /*view*/, Seat /*seat*/, const SearchLimits& /*limits*/,
                           std::stop_token /*stop*/, const Progress& /*progress*/) override {
        return Analysis{.lines = {{{"1"}}}};
    }
    void ponder(const Game& /*view*/, const SearchLimits& /*limits*/, const std::stop_token& stop,
                const Progress& /*progress*/) override {
        std::binary_semaphore stopped(0);
        const std::stop_callback on_stop(stop, [&] { stopped.release(); });
        stopped.acquire();
        ++ponders;
    }

    int& ponders;
};

}  // namespace

TEST_CASE("the computer ponders on a person's time, without being busy, and never on another computer's") {
    const TemporaryFolder folder;
    const ScopedVariable data_home("XDG_DATA_HOME", folder.path());
    EventLoop loop;
    for (const PlayerType opponent : {PlayerType::human, PlayerType::computer}) {
        LocalSession session(
            loop, nim_match({.players = {{.type = opponent}, {.type = PlayerType::computer}}}), SaveFile());
        int ponders = 0;
        ComputerPlayer computer(loop, session, Seat::second, std::make_unique<Ponderer>(ponders), {},
                                {.threads = [] { return 1; }});
        computer.take_turn();
        CHECK_FALSE(computer.busy());
        computer.cancel_search();
        CHECK(ponders == (opponent == PlayerType::human ? 1 : 0));
    }
}

}  // namespace qiguan::testing
