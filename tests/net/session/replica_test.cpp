// Two replicas with no link between them, against a referee that knows everything.
#include "net/session/replica.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "games/catalog.h"
#include "net/session/audit.h"
#include "tests/support/testing.h"

namespace qiguan::net {
namespace {

using testing::must;

const GameKind& junqi_kind() {
    return *must(find_game(catalog(), "junqi"));
}

struct TwoReplicas {
    TwoReplicas(const std::string& mode, std::uint64_t seed) {
        for (const Seat seat : link_seats) {
            MatchConfig config{.setup{{{"mode", mode}}}};
            config.players[partner_of(seat)].type = PlayerType::remote;
            const Replica::Identity identity{seat, Seat::first,
                                             hash_of({word_for(seat), std::to_string(seed)})};
            ends.push_back(must(FreshGame::start(junqi_kind(), config, identity)));
        }
        settle();
    }

    FreshGame& end(Seat seat) { return ends[static_cast<int>(seat)]; }
    const SeatView& view(Seat seat = Seat::first) { return end(seat).view; }
    const std::vector<Step>& steps() { return ends[0].replica.transcript().steps(); }

    void add(Seat seat, const Fields& words) {
        for (FreshGame& each : ends) must(each.replica.apply(each.view, {seat, "-", words}));
    }
    void settle() {
        while (const auto seat = ends[0].replica.due()) add(*seat, end(*seat).replica.due_words(view(*seat)));
    }
    // False if that seat's pieces do not allow it.
    bool act(Seat seat, const std::string& action) {
        if (!view(seat).status().may_act[seat]) return false;
        const auto words = end(seat).replica.action_words(view(seat), action, std::nullopt);
        if (words) add(seat, *words);
        settle();
        return static_cast<bool>(words);
    }
    // It attacks when it can, half of the time, so that games reach their endings.
    void play_at_random(Random& random, int plies) {
        for (; plies > 0 && !view().over(); --plies) {
            const Seat seat = next_to_act(view().status());
            const Game& game = view(seat).game();
            std::vector<Choice> choices = game.choices(seat);
            random.shuffle(choices);
            if (view().status().phase == Phase::play && random.below(2) == 0)
                std::ranges::partition(choices, [&](const Choice& choice) {
                    return game.private_rules()->need_of(choice.action) == PrivateRules::Need::comparison;
                });
            REQUIRE(act(seat, choices.front().action));
        }
    }
    void undo(Seat asker) {
        add(asker, {"undo"});
        add(partner_of(asker), {"accept"});
    }
    std::vector<std::string> events_of(Seat seat) {
        std::vector<std::string> events;
        for (const Ply& ply : view(seat).log()) events.push_back(ply.entry().event);
        return events;
    }

    std::vector<FreshGame> ends;
};

std::string random_layout(Random& random) {
    return "layout " + junqi_kind().layouts->random(random);
}

// What the second seat has sent, with each blinded value replaced by its length.
// oblivious_transfer_test.cpp shows that those are noise.
std::vector<Fields> sent_by_second(TwoReplicas& game) {
    constexpr std::size_t shortest_blinded = 2 * key_bytes;
    std::vector<Fields> sent;
    for (const Step& step : game.steps()) {
        if (step.seat != Seat::second) continue;
        sent.push_back(step.words);
        for (std::string& word : sent.back())
            if (word.size() >= shortest_blinded && !from_hex(word).empty())
                word = std::to_string(word.size());
    }
    return sent;
}

}  // namespace

TEST_CASE("without a referee, each seat hears just what a referee would have told it") {
    const std::string mode = GENERATE("dark", "flip", "open");
    std::set<std::string> reasons;
    for (std::uint64_t seed = 0; seed < (mode == "dark" ? 8 : 2); ++seed) {
        INFO(mode << ", seed " << seed);
        Random random(seed);
        TwoReplicas game(mode, seed);
        for (const Seat seat : link_seats)
            if (mode != "flip") game.act(seat, random_layout(random));
        game.play_at_random(random, 30);
        if (!game.view().over()) game.undo(Seat::second);
        game.play_at_random(random, 2'000);
        reasons.insert(game.view().status().outcome->reason);

        // The audit ends by replaying the log past a referee.
        std::set<std::string> positions;
        for (const Seat seat : link_seats)
            positions.insert(
                must(audit_game(game.view(seat), game.end(seat).replica, {})).referee().position());
        CHECK(positions.size() == 1);
    }
    if (mode == "dark") CHECK(reasons.size() > 1);
}

TEST_CASE("what one seat receives does not depend on the other's pieces beyond the outcomes") {
    int twins = 0;
    int twins_that_fought_with_other_pieces = 0;
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        Random random(seed);
        const std::string red = random_layout(random);
        const std::string blue = random_layout(random);
        TwoReplicas game("dark", seed);
        game.act(Seat::first, red);
        game.act(Seat::second, blue);
        game.play_at_random(random, 12);
        if (game.view().over()) continue;

        for (int tries = 0; tries < 8; ++tries) {
            // Swap one of the front rank, which does the fighting, with any other piece.
            std::string other = blue;
            std::swap(other[other.size() - 25 + random.below(5)],
                      other[other.size() - 25 + random.below(15)]);
            TwoReplicas twin("dark", seed);
            twin.act(Seat::first, red);
            if (other == blue || !twin.act(Seat::second, other)) continue;
            for (std::size_t ply = 2; ply < game.view().log().size(); ++ply)
                twin.act(game.view().log()[ply].entry().seat, game.view().log()[ply].entry().action);
            if (twin.events_of(Seat::first) != game.events_of(Seat::first)) continue;

            CHECK(sent_by_second(twin) == sent_by_second(game));
            CHECK(twin.view().game().position() == game.view().game().position());
            const auto survivors = [](TwoReplicas& of) {
                std::string letters = of.view(Seat::second).game().position();
                std::ranges::sort(letters);
                return letters;
            };
            ++twins;
            twins_that_fought_with_other_pieces += survivors(twin) != survivors(game) ? 1 : 0;
        }
    }
    CHECK(twins >= 5);
    CHECK(twins_that_fought_with_other_pieces >= 1);
}

TEST_CASE("a battle that comes again after an undo is blinded afresh") {
    TwoReplicas game("dark", 1);
    for (const Seat seat : link_seats) game.act(seat, "layout giacedhfkbcgfieijkdhhljgj");
    std::set<std::string> blinded;
    for (int round = 0; round < 3; ++round) {
        REQUIRE(game.act(Seat::first, "a6-a7"));
        CHECK(game.events_of(Seat::second).back() == "a6-a7 loses");
        game.undo(Seat::first);
    }
    for (const Step& step : game.steps())
        if (step.kind() == "move" || step.kind() == "table")
            blinded.insert(step.words.back().substr(0, 2 * key_bytes));
    CHECK(blinded.size() == 6);
}

TEST_CASE("a flip needs both seats' links, and its point keeps its piece after an undo") {
    std::set<std::string> first_pieces;
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        TwoReplicas game("flip", seed);
        game.act(Seat::first, "a1");
        const std::string event = game.events_of(Seat::first).back();
        first_pieces.insert(event);
        game.undo(Seat::first);
        game.act(Seat::first, "b1");
        game.act(Seat::second, "a1");
        CHECK(game.events_of(Seat::second).back() == event);

        FreshGame& end = game.end(Seat::first);
        must(end.replica.apply(end.view, {Seat::first, "-", {"move", "-", "c1"}}));
        CHECK_THAT(
            testing::refusal(end.replica.apply(end.view, {Seat::second, "-", {"link", hash_of({"chosen"})}})),
            Catch::Contains("not the one that was sealed"));
    }
    CHECK(first_pieces.size() > 4);
}

}  // namespace qiguan::net
