// What Match, the screens and the wire rely on in every game.
#include <algorithm>
#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/storage/save.h"
#include "games/catalog.h"
#include "tests/catalog/variants.h"

namespace qiguan::testing {
namespace {

bool is_printable_ascii(std::string_view text) {
    return !text.empty() &&
           std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; });
}

void check_consistency(const Match& match) {
    const Status& status = match.status();
    CAPTURE(match.referee().position());
    REQUIRE(status.outcome.has_value() == (status.phase == Phase::over));
    REQUIRE((status.may_act != PerSeat<bool>()) == !match.over());
    if (status.outcome) REQUIRE((!status.outcome->reason.empty() && !status.outcome->explanation.empty()));
    for (const Seat seat : match.seats()) {
        // Over a link a seat's copy is all there is to go by.
        const Status seen = match.view(seat).game().status();
        REQUIRE((seen.phase == status.phase && seen.may_act == status.may_act));
        if (status.outcome) REQUIRE(seen.outcome->winner == status.outcome->winner);
        if (!match.log().empty())
            REQUIRE(match.view(seat).log().back().info().names.size() == match.kind().notations.size());
    }
}

void check_choice(const Match& match, Seat seat, const Scene& scene, const Choice& choice) {
    const Game& view = match.view(seat).game();
    CAPTURE(view.position(), choice.action);
    REQUIRE(is_printable_ascii(choice.action));
    REQUIRE(must(view.parse(seat, choice.action)).text == choice.action);
    std::string picked;
    for (const Point point : choice.picks) {
        REQUIRE(scene.contains(point));
        picked += (picked.empty() ? "" : " ") + scene.at(point).name;
    }
    if (!picked.empty()) REQUIRE(must(view.parse(seat, picked)).text == choice.action);

    const Event event = must(match.referee().judge(seat, choice.action));
    must(match.referee().clone()->apply(seat, event.referee));
    for (const Seat hearer : match.seats())
        must(match.view(hearer).game().clone()->apply(seat, event.heard[hearer]));
}

std::vector<std::string> nonsense_near(const std::string& action, Random& random) {
    std::vector<std::string> texts{
        "", " ", "?", "z99", "\xff\xfe", "棋", std::string(1, '\0'), std::string(5000, 'a')};
    for (int count = 0; count < 8; ++count) {
        texts.push_back(action);
        random.shuffle(texts.back());
        texts.push_back(action);
        texts.back()[random.below(action.size())] = random.pick(std::string_view("abejz01789 -+"));
    }
    texts.insert(texts.end(), {action + action, action.substr(1), action + " 1", action});
    return texts;
}

}  // namespace

TEST_CASE("with every option, a seeded game keeps its copies in step and comes back from its save") {
    for (const Variant& variant : all_variants()) {
        CAPTURE(variant.name);
        Match match = variant.start();
        Random random(1);
        wander(match, random, 30, check_consistency);
        const Match loaded = must_be_whole(read_save(catalog(), write_save(match)));
        CHECK(appearances(loaded) == appearances(match));
        CHECK(write_save(loaded) == write_save(match));
    }
}

TEST_CASE("a seeded game ends, and replays identically") {
    const auto seed = GENERATE(1, 2, 3);
    for (const Variant& variant : main_variants()) {
        CAPTURE(variant.name, seed);
        const auto play_out = [&](const std::function<void(const Match&)>& visit) {
            Match match = variant.start(seed);
            Random random(seed);
            wander(match, random, 80, visit);
            finish(match, random, visit);
            return match;
        };
        const Match match = play_out(check_consistency);
        CHECK(write_save(play_out({})) == write_save(match));
        CHECK(appearances(must_be_whole(read_save(catalog(), write_save(match)))) == appearances(match));
    }
}

TEST_CASE("with every option, a spectator follows the game to its end, and sees all that is no secret") {
    for (const Variant& variant : all_variants()) {
        CAPTURE(variant.name);
        Match match = variant.start();
        SeatView spectator = spectate(match);
        const auto follow = [&spectator](const Match& now) {
            while (spectator.event_count() < now.event_count())
                must(spectator.replay(now.public_entry(spectator.event_count())));
            const Status& seen = spectator.status();
            REQUIRE((seen.phase == now.status().phase && seen.may_act == now.status().may_act));
            if (now.over()) REQUIRE(seen.outcome->winner == now.status().outcome->winner);
            if (seen.secrecy != Secrecy::per_seat)
                REQUIRE(spectator.game().position() == now.view(Seat::first).game().position());
        };
        Random random(7);
        wander(match, random, 20, follow);
        if (variant.secrecy() != Secrecy::none) finish(match, random, follow);
        follow(match);
    }
}

TEST_CASE("every choice is accepted by every copy, typed or picked") {
    for (const Variant& variant : main_variants()) {
        CAPTURE(variant.name);
        const auto check_all = [](const Match& match) {
            if (match.status().phase == Phase::play && match.move_count() % 16 != 0) return;
            for (const Seat seat : match.seats()) {
                if (!match.status().may_act[seat]) continue;
                const Scene scene = match.view(seat).game().scene({seat});
                REQUIRE(std::ssize(scene.cells) == scene.width * scene.height);
                for (const Choice& choice : match.view(seat).game().choices(seat))
                    check_choice(match, seat, scene, choice);
            }
        };
        Match match = variant.start();
        Random random(4);
        wander(match, random, 80, check_all);
        finish(match, random, check_all);
    }
}

TEST_CASE("refused input gives a reason and changes nothing") {
    for (const Variant& variant : main_variants()) {
        Random random(5);
        int refusals = 0;
        const auto try_nonsense = [&](const Match& match) {
            if (match.over() || (match.status().phase == Phase::play && match.move_count() % 20 != 0)) return;
            const Seat mover = next_to_act(match.status());
            const auto texts =
                nonsense_near(random.pick(match.view(mover).game().choices(mover)).action, random);
            for (const Game* original : {&match.referee(), &match.view(mover).game(),
                                         &match.view(match.kind().next_seat(mover)).game()}) {
                CAPTURE(variant.name, original->position());
                const auto game = original->clone();
                for (const std::string& text : texts)
                    for (const Seat seat : match.seats()) {
                        const auto parsed = game->parse(seat, text);
                        if (!parsed && parsed.error().empty()) FAIL("no reason to refuse " << text);
                        if (!game->clone()->apply(seat, text)) refusals += game->apply(seat, text) ? 0 : 1;
                    }
                REQUIRE(Appearance(*game, mover) == Appearance(*original, mover));
            }
        };
        Match match = variant.start();
        wander(match, random, 45, try_nonsense);
        finish(match, random, try_nonsense);
        CHECK(refusals > 100);
    }
}

TEST_CASE("undo and redo restore every state") {
    for (const Variant& variant : main_variants()) {
        CAPTURE(variant.name);
        Match match = variant.start();
        Random random(6);
        std::vector<std::vector<Appearance>> states;  // by the length of the log
        wander(match, random, 24, [&](const Match& now) { states.push_back(appearances(now)); });
        states.push_back(appearances(match));

        while (const auto length = match.undo_point({})) {
            match.take_back(*length);
            REQUIRE(appearances(match) == states[*length]);
        }
        match = must_be_whole(read_save(catalog(), write_save(match)));
        while (match.redo({})) REQUIRE(appearances(match) == states[match.log().size()]);
        CHECK(match.log().size() + 1 == states.size());
    }
}

}  // namespace qiguan::testing
