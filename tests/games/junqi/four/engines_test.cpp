#include <cstdint>
#include <numeric>
#include <string>

#include "core/base/random.h"
#include "games/junqi/common/rules/formations.h"
#include "games/junqi/four/engine/beliefs.h"
#include "tests/games/junqi/four/table.h"
#include "tests/support/coaching.h"

namespace qiguan::junqi::four {
namespace {

using testing::must;

std::string move_of(const Match& match, const char* engine = "strategist", const SearchLimits& limits = {}) {
    const Seat seat = next_to_act(match.status());
    return must(must(find_engine(kind(), engine))
                    ->create({})
                    ->think(match.view(seat).game(), seat, limits, {}, {}))
        .lines.at(0)
        .actions.at(0);
}

}  // namespace

TEST_CASE("four: the strategist guards either flag before it takes a piece") {
    const char* mode = GENERATE("dark", "allies", "open");
    CHECK(move_of(match_of(mode, "Sb:g2 Wg:h2 Wd:g6")) == "g2-h2");
    CHECK(move_of(match_of(mode, "Sb:k6 Eg:k16 Wd:h6")) == "k6-k16");
}

TEST_CASE("four: the strategist counts on its ally's recapture") {
    // The Colonel's prize is guarded by East's General, which North's Marshal would then take.
    const auto lead_with = [](const char* marshal_of_north) {
        const Match match = match_of("open", std::string("Se:i6 Wf:i7 Eb:l7 --:h17 ") + marshal_of_north);
        const Analysis analysis = must(kind().engines.front().create({})->think(
            match.view(south).game(), south, {.also_score = "i6-i7"}, {}, {}));
        return *analysis.lines.back().score.lead;
    };
    CHECK(lead_with("Na:i12") > lead_with("Na:h15") + 20);
}

TEST_CASE("four: an engine's move does not depend on the layouts that it cannot see") {
    const char* engine = GENERATE("strategist", "greedy");
    const auto answer = [engine](std::uint64_t seed) {
        Match match = must(Match::start(kind(), {}));
        Random random(seed);
        must(play_moves(match, "ready"));
        for (const Seat seat : {east, north, west})
            must(match.play_typed(seat, "layout " + text_of(random_layout(random))));
        CHECK(testing::refusal(kind().engines.front().create({})->think(match.view(east).game(), south, {},
                                                                        {}, {})) != "accepted");
        return move_of(match, engine, {.seed = 1});
    };
    for (const std::uint64_t seed : {2, 3, 4}) CHECK(answer(seed) == answer(1));
}

TEST_CASE("four: beliefs make whole armies, and a piece that beats another hidden one is likely strong") {
    Match match = must(Match::start(kind(), {}));
    must(play_moves(match, "ready layout agehdbigkcfeckhidfjighjlj ready ready"));
    const auto chance_of_big = [&match](const char* point) {
        const State& state = state_of(match, south);
        const Beliefs beliefs = beliefs_of(state);
        for (const Kind piece_kind : all_kinds) {
            float count = 0;
            for (const PieceId piece : pieces_of(east)) count += beliefs[piece][piece_kind];
            CHECK(count == Approx(full_army[piece_kind]).margin(0.05));
        }
        const Belief& belief = beliefs[state.position().piece_at(*read_square(point))];
        return std::accumulate(belief.begin(), belief.begin() + colonel, 0.0F);
    };
    must(play_moves(match, "h6-h5 l7-k7 h12-h13 f8-e8 h5-h6"));
    const float before = chance_of_big("k7");
    must(play_moves(match, "k7-k12"));
    CHECK(chance_of_big("k12") > before + 0.3F);
}

TEST_CASE("four: the top level beats the greedy baseline") {
    int wins = 0;
    for (std::uint64_t game = 0; game < 4; ++game) {
        Match match = must(Match::start(kind(), {}));
        const auto team = static_cast<Team>(game % 2);
        while (!match.over()) {
            const Seat seat = next_to_act(match.status());
            const SearchLimits limits{.level = highest_level, .seed = derive_seed(game, match.event_count())};
            must(match.play_typed(seat,
                                  move_of(match, team_of(seat) == team ? "strategist" : "greedy", limits)));
        }
        wins += match.status().outcome->winner == team ? 1 : 0;
    }
    CHECK(wins >= 3);
}

TEST_CASE("four: the coach names what the board bears out") {
    const auto explain = [](const char* mode, const std::string& pieces, const char* played,
                            const char* best) {
        return testing::CoachCase{kind(), {{{"mode", mode}}, position_of(four_homes + pieces)}}.explain(
            played, best);
    };
    CHECK(explain("open", "Sg:p8", "p8-p9", "p8-q8").reason.english() ==
          "This misses a chance to put East out.");
    CHECK(explain("allies", "Sb:k16 Eg:j16", "k16-k6", "k16-j16").reason.english() ==
          "This leaves your ally's headquarters open to the piece on j16.");
    CHECK(explain("open", "Sk:k6 Eg:l7 Eb:m7", "k6-l7", "k1-k2").motif == "wasted-bomb");
    CHECK(explain("dark", "Si:k6 Eg:l7", "k6-l7", "k6-j5").motif == "wasted-engineer");
    CHECK(explain("open", "Sc:j5 Eb:l7", "j5-k6", "k1-k2").reason.english() ==
          "The General on l7 can take the Major General on k6.");
    CHECK(explain("open", "Sc:k6 Ee:l7", "k1-k2", "k6-l7").motif == "missed-capture");
}

}  // namespace qiguan::junqi::four
