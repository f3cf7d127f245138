// Random games of every kind, with undo, redo, save and load at random moments.
#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "core/storage/save.h"
#include "games/catalog.h"
#include "tests/bench/soak/soak.h"
#include "tests/catalog/variants.h"
#include "tests/support/random_play.h"

namespace qiguan::testing {
namespace {

// Of the steps, one in so many is an undo, and one a save and load.
constexpr int steps_per_upset = 100;
// Random Go would never end without haste.
constexpr std::size_t patient_actions = 300;

struct Tally {
    std::uint64_t actions = 0;
    int undos = 0;
    int loads = 0;
};

void undo_some(Match& match, Random& random) {
    const std::string position = match.referee().position();
    int undone = 0;
    for (const int wanted = 1 + random.below(2); undone < wanted && match.undo_point({}); ++undone)
        match.take_back(*match.undo_point({}));
    if (random.below(2) == 0) return;
    for (; undone > 0; --undone) must(match.redo({}));
    REQUIRE(match.referee().position() == position);
}

void save_and_load(Match& match) {
    const std::string save = write_save(match);
    Match loaded = must_be_whole(read_save(catalog(), save));
    REQUIRE(write_save(loaded) == save);
    REQUIRE(appearances(loaded) == appearances(match));
    match = std::move(loaded);
}

void play_one(const Variant& variant, std::uint64_t seed, Tally& tally) {
    CAPTURE(variant.name, seed);
    Random random(seed);
    Match match = variant.start(random.next());
    while (!match.over()) {
        must(take_turn(match, random_turn(match, random, match.log().size() > patient_actions)));
        ++tally.actions;
        const int lot = random.below(steps_per_upset);
        if (lot == 0) {
            undo_some(match, random);
            ++tally.undos;
        } else if (lot == 1 || match.over()) {
            save_and_load(match);
            ++tally.loads;
        }
    }
}

TEST_CASE("games") {
    const int games = share_of(10'000);
    const Watchdog watchdog;
    for (const GameKind* kind : catalog()) {
        std::vector<Variant> variants = all_variants();
        std::erase_if(variants, [&](const Variant& variant) { return variant.kind != kind; });
        Tally tally;
        HeapWatch heap;
        for (int game = 0; game < games; ++game) {
            Watchdog::feed();
            play_one(variants[game % variants.size()], game, tally);
            heap.display(game, games);
        }
        fmt::print("{}: {} games, with {} actions, {} undos and {} loads.\n", kind->id, games, tally.actions,
                   tally.undos, tally.loads);
        heap.report();
    }
}

}  // namespace
}  // namespace qiguan::testing
