// What a battle of dark Junqi costs over a link: the CPU time of both ends together, and the trips between
// them. Both ends run in this process, with real sockets, encryption and saves.
#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <string>
#include <vector>

#include "core/game/private_rules.h"
#include "tests/net/linked_pair.h"

namespace qiguan::testing {
namespace {

struct Costs {
    std::vector<double> milliseconds;
    int most_trips = 0;

    double median() {
        std::ranges::sort(milliseconds);
        return milliseconds.at(milliseconds.size() / 2);
    }

    void print(const char* name) {
        fmt::print("{:<12} {:>6} {:>10.2f} {:>9.2f} {:>12.1f}\n", name, milliseconds.size(), median(),
                   std::ranges::max(milliseconds), most_trips / 2.0);
    }
};

TEST_CASE("a battle adds under 50 ms of CPU to a move, and takes two round trips") {
    constexpr int games = 4;
    Costs battles;
    Costs quiet_moves;
    for (int seed = 0; seed < games; ++seed) {
        Random random(seed);
        LinkedPair pair(start_of("junqi", {.setup{{{"mode", "dark"}}}}),
                        {.host_seat = net::link_seats[seed % 2], .saves = true});
        for (const End* end : {&pair.host, &pair.guest})
            pair.does(*end, Verb::act, "layout " + end->match().kind().layouts->random(random));
        while (!pair.host.match().over()) {
            const Game& game = pair.to_move().match().game();
            const std::string action = random.pick(game.choices(pair.to_move().seat())).action;
            Costs& costs = game.private_rules()->need_of(action) == PrivateRules::Need::comparison
                               ? battles
                               : quiet_moves;
            const std::clock_t start = std::clock();
            const int trips = pair.trips_for(action);
            if (pair.host.match().over()) break;  // that move paid for the audit too
            costs.milliseconds.push_back(1000.0 * (std::clock() - start) / CLOCKS_PER_SEC);
            costs.most_trips = std::max(costs.most_trips, trips);
        }
    }
    fmt::print("{:<12} {:>6} {:>10} {:>9} {:>12}\n", "", "count", "median ms", "worst ms", "round trips");
    battles.print("battle");
    quiet_moves.print("quiet move");
    CHECK(battles.median() - quiet_moves.median() < 50);
    CHECK(battles.most_trips <= 4);
}

}  // namespace
}  // namespace qiguan::testing
