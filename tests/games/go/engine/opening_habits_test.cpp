#include "games/go/engine/opening_habits.h"

#include <algorithm>
#include <cstdint>

#include "games/go/engine/net.h"
#include "games/go/engine/uct.h"
#include "tests/games/go/support.h"

namespace qiguan::go {

TEST_CASE("contact is unsupported where the mover has no stone nearby") {
    const GoGame game = game_from("", "Q16,R14,D4", {{"size", "19"}});
    const auto unsupported = [&](const char* point) {
        return is_unsupported_contact(game.state().board(), *read_point(point, 19));
    };
    CHECK((unsupported("D5") && unsupported("C3")));
    CHECK((!unsupported("F3") && !unsupported("R16")));
    CHECK(opening_left(game.state().board()) > 0.9F);
    CHECK(opening_left(game_from("", "", {{"size", "9"}}).state().board()) == 0);
}

TEST_CASE("the first level seldom attaches to a lone stone in the opening, even without a book") {
    const GoGame game = game_from("", "Q16,D4,D16", {{"size", "19"}});
    for (const EngineKind& engine_kind : {net_engine(), uct_engine()}) {
        const auto engine = engine_kind.create({});
        int contacts = 0;
        for (std::uint64_t seed = 0; seed < 10; ++seed) {
            const Analysis answer =
                must(engine->think(game, Seat::second, {.level = 1, .seed = seed}, {}, {}));
            const Vertex move = must(read_point(answer.lines[0].actions[0], 19));
            contacts +=
                static_cast<int>(std::ranges::count(neighbours(move), game.state().board().last_move()));
        }
        CHECK(contacts <= 2);
    }
}

}  // namespace qiguan::go
