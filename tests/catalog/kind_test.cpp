// What every game's GameKind offers beside its rules: options, help, engines and records.
#include <algorithm>
#include <set>
#include <stop_token>
#include <string>
#include <utility>

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/match/match_record.h"
#include "core/storage/save.h"
#include "games/catalog.h"
#include "tests/catalog/variants.h"

namespace qiguan::testing {
namespace {

void check_answer(Engine& engine, const Match& match, const std::stop_token& stop, bool is_default) {
    const Seat seat = next_to_act(match.status());
    const Analysis analysis =
        must(engine.think(match.view(seat).game(), seat, {.level = 1, .seed = 1}, stop, {}));
    REQUIRE_FALSE(analysis.lines.empty());
    const PrincipalVariation& best = analysis.lines.front();
    REQUIRE_FALSE(best.actions.empty());
    CAPTURE(match.view(seat).game().position(), best.actions.front());
    must(referee_apply(*match.referee().clone(), seat,
                       must(match.view(seat).read(best.actions.front())).text));
    CHECK((best.score.expectation >= 0 && best.score.expectation <= 1));
    if (is_default && match.status().phase == Phase::play && !stop.stop_requested())
        CHECK((analysis.scored && best.score.lead));
}

}  // namespace

TEST_CASE("every game says what it is, and every option takes its own values") {
    for (const GameKind* kind : catalog()) {
        CAPTURE(kind->id);
        CHECK((!kind->title.empty() && !kind->hanzi.empty() && !kind->move_example.empty()));
        CHECK((!kind->rules.empty() && !kind->notations.empty() && !kind->engines.empty()));
        CHECK((kind->perft && (kind->serve || kind->has_allies()) && kind->lesson && kind->editor.compose));
        std::set<std::string> ids;
        for (const auto* options : {&kind->options, &kind->preferences, &kind->engine_options})
            for (const Option& option : *options) {
                CAPTURE(option.id);
                CHECK(ids.insert(option.id).second);
                CHECK((!option.title.empty() && !option.help.empty()));
                CHECK(must(option.read(option.fallback)) == option.fallback);
                for (const OptionValue& value : option.values)
                    CHECK(must(option.read(to_upper(value.id))) == value.id);
            }
    }
}

TEST_CASE("a position's text, and the editor's text of its scene, start that position") {
    for (const GameKind* kind : catalog()) {
        CAPTURE(kind->id);
        Match match = Variant{kind, kind->editor.options}.start();
        Random random(7);
        wander(match, random, 12);
        const Game& game = match.referee();
        for (const std::string& text :
             {game.position(), kind->editor.compose(game.scene({}), game.status().turn)}) {
            CAPTURE(text);
            const auto copy = must(new_game(*kind, {kind->editor.options, text}));
            CHECK(copy->status().turn == game.status().turn);
            CHECK(std::ranges::equal(copy->scene({}).cells, game.scene({}).cells, {}, &Cell::piece,
                                     &Cell::piece));
        }
    }
}

TEST_CASE("every engine answers legally at level 1 in every phase, even when it is stopped at once") {
    std::stop_source stopped;
    stopped.request_stop();
    for (const Variant& variant : main_variants())
        for (const EngineKind& engine_kind : variant.kind->engines) {
            CAPTURE(variant.name, engine_kind.id);
            const auto engine = engine_kind.create(must(complete_options(variant.kind->engine_options, {})));
            std::set<std::pair<Phase, Seat>> asked;
            const auto ask = [&](const Match& match) {
                if (match.over() || !asked.emplace(match.status().phase, next_to_act(match.status())).second)
                    return;
                for (const std::stop_token& stop : {std::stop_token(), stopped.get_token()})
                    check_answer(*engine, match, stop, &engine_kind == variant.kind->engines.data());
            };
            Match match = variant.start();
            Random random(8);
            wander(match, random, 30, ask);
            finish(match, random, ask);
        }
}

TEST_CASE("a seed repeats the default engine's move") {
    for (const Variant& variant : main_variants()) {
        CAPTURE(variant.name);
        Match match = variant.start();
        Random random(9);
        wander(match, random, 14);
        const auto fresh_answer = [&] {
            const Seat seat = next_to_act(match.status());
            const auto engine = variant.kind->engines.front().create(
                must(complete_options(variant.kind->engine_options, {})));
            return must(engine->think(match.view(seat).game(), seat, {.level = 1, .seed = 5}, {}, {}))
                .lines.at(0)
                .actions;
        };
        CHECK(fresh_answer() == fresh_answer());
    }
}

TEST_CASE("what a format writes, it recognises best and reads back as the same game") {
    for (const Variant& variant : main_variants())
        for (const RecordFormat& format : variant.kind->formats) {
            if (!format.write) continue;
            CAPTURE(variant.name, format.id);
            Match match = variant.start();
            Random random(10);
            wander(match, random, 70);
            Record record = must(to_record(match));
            record.players = {"A \"B\" [C] {D} \\", "老王"};
            const std::string bytes = must(format.write(record));
            CAPTURE(bytes);

            // A format may be only another way of writing what an earlier one reads.
            const RecordFormat& reader =
                *std::ranges::find(variant.kind->formats, format.open, &RecordFormat::open);
            const Likelihood own = reader.recognise(bytes, decode_text(bytes));
            for (const GameKind* rival : catalog())
                for (const RecordFormat& other : rival->formats)
                    if (&other != &reader) CHECK(other.recognise(bytes, decode_text(bytes)) < own);
            const Record read = must(must(format.open({bytes}))->read(0));
            CHECK(read.fault == Message());
            const Match replayed = must(to_match(*variant.kind, read, read.tree.line_end(), {}));
            CHECK(replayed.referee().position() == match.referee().position());
            CHECK(replayed.move_count() == match.move_count());
        }
}

// Players have such files, so these never change. The line after `end` is the position that each reached.
TEST_CASE("the kept saves of format 1 still open, and there is one for every game") {
    std::set<std::string> games;
    for (const std::string& path : files_under("tests/catalog/saves")) {
        CAPTURE(path);
        const std::string text = contents_of(path);
        const Match match = must_be_whole(read_save(catalog(), text));
        CHECK(match.referee().position() == testing::all_lines(text).back());
        games.insert(match.kind().id);
    }
    CHECK(games.size() == catalog().size());
}

}  // namespace qiguan::testing
