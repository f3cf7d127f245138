#include "core/storage/player_stats.h"

#include <cstdint>
#include <optional>
#include <vector>

#include "core/match/match_record.h"
#include "core/session/request.h"
#include "core/storage/save.h"
#include "tests/core/nim.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

using Results = std::vector<GameResult>;
using ResultKind = GameResult::Kind;

Result<void> record_result(const Match& match) {
    const auto entry = result_of(match);
    return entry ? record_results({*entry}) : Result<void>();
}

struct Scorebook {
    static MatchConfig against_computer(std::uint64_t seed) {
        return {.players = {{}, {.type = PlayerType::computer, .level = 4}}, .seed = seed};
    }

    static Match resigned_by(Seat loser, const MatchConfig& config) {
        Match match = nim_match(config, "1 2");
        match.end({Ending::Kind::resignation, loser});
        return match;
    }

    TemporaryFolder folder;
    ScopedVariable data_home{"XDG_DATA_HOME", folder.path()};
};

}  // namespace

TEST_CASE_METHOD(Scorebook, "a game counts once, as it first ended") {
    must(record_result(nim_match(against_computer(1), "1 2")));
    CHECK(read_results(nim()).empty());

    Match match = resigned_by(Seat::first, against_computer(1));
    must(record_result(match));
    match = must_be_whole(read_save({&nim()}, write_save(match)));
    match.take_back(2);

    match.end({Ending::Kind::resignation, Seat::second});
    must(record_result(match));
    CHECK(read_results(nim()) == Results{{4, ResultKind::lost}});

    must(record_result(resigned_by(Seat::first, match.rematch_config())));
    CHECK(read_results(nim()) == Results{{4, ResultKind::lost}, {4, ResultKind::won}});
}

TEST_CASE_METHOD(Scorebook, "help is remembered until the game ends") {
    Match match = nim_match(against_computer(1), "1 2 3");
    SECTION("in the save") {
        must(apply_request(match, Seat::first, Request::Verb::undo));
        match = must_be_whole(read_save({&nim()}, write_save(match)));
    }
    SECTION("in a results file of version 1.0") {
        folder.write("qiguan/results", "nim 4 had-help 1-first\n");
    }
    match.end({Ending::Kind::resignation, Seat::second});
    must(record_result(resigned_by(Seat::second, against_computer(2))));
    must(record_result(match));
    CHECK(read_results(nim()) == Results{{4, ResultKind::won}, {4, ResultKind::helped}});
}

TEST_CASE_METHOD(Scorebook, "only a whole game against a level of the default engine counts") {
    std::vector<MatchConfig> others(4, against_computer(1));
    others[0].setup.position = "5";
    others[1].players[Seat::second] = {};
    others[2].players[Seat::second].engine = "foolish";
    others[3].players[Seat::second].move_time = Milliseconds(100);
    for (const MatchConfig& config : others) must(record_result(resigned_by(Seat::second, config)));

    Match match = nim_match(against_computer(1), "1 2");
    mark_head_start(match);
    match = must_be_whole(read_save({&nim()}, write_save(match)));
    match.end({Ending::Kind::resignation, Seat::second});
    must(record_result(match));
    CHECK(read_results(nim()).empty());
}

TEST_CASE_METHOD(Scorebook, "a results file that was edited or cut short is read and added to") {
    folder.write("qiguan/results",
                 "\xef\xbb\xbfNIM 2 Won a\r\nnonsense\r\ngo 3 won b\r\nnim 99 won c\r\nnim 3 lo");
    must(record_result(resigned_by(Seat::first, against_computer(1))));
    CHECK(read_results(nim()) == Results{{2, ResultKind::won}, {4, ResultKind::lost}});
}

TEST_CASE("two like results in a row move the suggested level") {
    using enum GameResult::Kind;
    CHECK(suggested_level({}) == std::nullopt);
    CHECK(suggested_level({{3, won}}) == 3);
    CHECK(suggested_level({{3, lost}, {3, won}, {3, won}}) == 4);
    CHECK(suggested_level({{3, helped}, {3, helped}}) == 3);
    CHECK(suggested_level({{3, won}, {4, won}}) == 4);
    CHECK(suggested_level({{4, lost}, {4, lost}}) == 3);
    CHECK(suggested_level({{1, lost}, {1, lost}}) == 1);
    CHECK(suggested_level({{10, won}, {10, won}}) == 10);
}

}  // namespace qiguan::testing
