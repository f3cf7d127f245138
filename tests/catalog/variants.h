// Every way to start every game of the catalog, and seeded random play in it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/match/match.h"
#include "tests/support/testing.h"

namespace qiguan::testing {

struct Variant {
    const GameKind* kind = nullptr;
    Options options;
    std::string name;  // "go size=9"

    Match start(std::uint64_t deal = 1) const;
    // What it hides once any set-up is over.
    Secrecy secrecy() const;
};

// Each game as it comes, and with each value of each option where that option applies.
std::vector<Variant> all_variants();
// One for each game, and one more for each other kind of secrecy that it has.
std::vector<Variant> main_variants();

void play_typed(Match& match, Seat seat, std::string_view typed);

// Plays at random for so many actions, or to the end, and shows `visit` every state on the way.
void wander(Match& match, Random& random, int actions, const std::function<void(const Match&)>& visit = {});
// The same to the end of the game, hastened by passing and accepting wherever that is a choice.
void finish(Match& match, Random& random, const std::function<void(const Match&)>& visit = {});

// What a spectator who has heard the whole match knows of it.
SeatView spectate(const Match& match);

// All that a copy of the game shows a seat.
struct Appearance {
    Appearance(const Game& game, Seat seat)
        : position(game.position()),
          status(game.status()),
          choices(game.choices(seat)),
          scene(game.scene({seat})) {}

    std::string position;
    Status status;
    std::vector<Choice> choices;
    Scene scene;

    bool operator==(const Appearance&) const = default;
};

// Of the referee's copy and of every seat's.
std::vector<Appearance> appearances(const Match& match);

}  // namespace qiguan::testing

template <>
struct Catch::StringMaker<qiguan::testing::Appearance> {
    static std::string convert(const qiguan::testing::Appearance& appearance) { return appearance.position; }
};
