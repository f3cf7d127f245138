#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/text.h"
#include "games/xiangqi/rules/fen.h"
#include "tests/games/xiangqi/playing.h"

namespace qiguan::xiangqi {
namespace {

TEST_CASE("perft from the start") {
    CHECK(must(kind().perft({}, 0)) == 1);
    CHECK(must(kind().perft({}, 4)) == 3290240);
    CHECK(refusal(kind().perft({}, 99)) == "The depth must be from 0 to 11.");
}

TEST_CASE("perft matches the published counts") {
    const auto path = testing::data_path("xiangqi/perft.epd");
    if (!path) return;
    const std::string text = testing::contents_of(*path);
    for (const std::string_view line : Lines(text)) {
        const auto fields = split(line, ';');
        INFO(fields[0]);
        for (int depth = 1; depth < std::ssize(fields); ++depth)
            if (const auto leaves = *parse_unsigned(split_first_word(fields[depth]).second);
                leaves < 12'000'000)
                CHECK(must(kind().perft({.position = std::string(fields[0])}, depth)) == leaves);
    }
}

TEST_CASE("the key after a move is foreseen") {
    for (Position position : random_positions(1)) {
        MoveList moves = legal_moves(position);
        moves.push_back({});
        for (const Move move : moves) {
            const std::uint64_t foreseen = position.key_after(move);
            const PlayedMove played = position.play(move);
            REQUIRE(position.key() == foreseen);
            position.undo(played);
        }
    }
}

TEST_CASE("every common spelling of a FEN is the same position") {
    const std::string ranks = "/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/";
    for (const std::string& fen :
         {"rnbakabnr" + ranks + "RNBAKABNR", "rnbakabnr" + ranks + "RNBAKABNR r - - 0 0",
          " rheakaehr" + ranks + "RHEAKAEHR　Ｗ\r\n"})
        CHECK(game_at(fen)->position() == start_fen);
    CHECK(game_at("", "h2e2 h9g7")->position().ends_with("RNBAKABNR w - - 2 2"));
}

TEST_CASE("a bad FEN is refused with its cause") {
    const auto [fen, why] = GENERATE(table<std::string, std::string>({
        {"4k4/9/9", "A Xiangqi FEN has 10 ranks, and this one has 3."},
        {"4k4/9/9/9/9/9/9/9/9/3K6", "Rank 0 of the FEN has 10 points instead of 9."},
        {"4k4/9/9/9/9/9/9/9/9/3KQ4", "\"Q\" on rank 0 of the FEN is no piece."},
        {"4k4/9/9/9/9/9/9/9/9/3K5 x", "The side to move in a FEN is w, r or b, not \"x\"."},
        {"4k4/9/9/9/9/9/9/9/9/3K5 w - - -3", "\"-3\" at the end of the FEN is no move counter."},
        {"9/9/9/9/9/9/9/9/9/3K5", "Black has no general."},
        {"4k4/9/9/9/9/9/9/9/9/RRRK5", "Red has more than 2 of this piece: chariot."},
        {"4k4/9/9/9/9/9/9/9/9/3KB4", "Red's elephant can never stand on e0."},
        {"4k4/9/9/9/9/9/9/9/9/4K4", "The generals may not face each other."},
        {"R3k4/9/9/9/9/9/9/9/9/3K5 w", "Black is in check but is not to move."},
    }));
    CHECK(refusal(read_fen(fen)) == why);
}

TEST_CASE("an illegal move says which rule it breaks") {
    const auto [fen, move, why] = GENERATE(table<std::string, std::string, std::string>({
        {"", "h0f1", "The horse's leg is blocked."},
        {"", "H2+4", "The horse's leg is blocked."},
        {"", "a0a5", "A chariot cannot jump over a piece."},
        {"", "h2h7", "A cannon captures by jumping over exactly one piece."},
        {"", "h2h8", "A cannon jumps only when it captures."},
        {"", "e3d3", "A soldier moves sideways only after crossing the river."},
        {"", "e3e2", "A soldier never moves back."},
        {"", "a0b0", "Red's own horse stands on b0."},
        {"", "e5e6", "There is no piece on e5."},
        {"", "h7e7", "The cannon on h7 is Black's, and Red is to move."},
        {"", "R1-1", "That move would leave the board."},
        {"", "C3=5", "Red has no cannon on file 3, counted from its own right."},
        {"", "pass", "There is no passing in Xiangqi."},
        {"4k4/9/9/9/9/2B6/3p5/9/9/3K5", "c4e2", "The elephant's eye is blocked."},
        {"4k4/9/9/9/9/2B6/3p5/9/9/3K5", "c4e6", "An elephant may not cross the river."},
        {"4k4/9/9/9/9/2B6/3p5/9/9/3K5", "d0c0", "The general may not leave the palace."},
        {"4k4/9/9/9/9/2B6/3p5/9/9/3K5", "d0e0", "The generals may not face each other."},
        {"3k5/9/4r4/9/9/9/9/4N4/9/4K4", "e2c3", "That would expose the general to the chariot on e7."},
        {"3k5/9/4r4/9/9/9/9/N8/9/4K4", "a2c3", "The general would still be in check from the chariot on e7."},
    }));
    CHECK(meaning(*game_at(fen), move) == why);
}

TEST_CASE("games end by mate, stalemate, the move limit and bare defences") {
    const auto [fen, move, reason, red_wins] = GENERATE(table<std::string, std::string, std::string, bool>({
        {"3k5/9/9/9/9/9/9/9/R8/4K4 w", "a1d1", "checkmate", true},
        {"3k5/9/9/9/9/9/9/9/R8/4K4 w - - 119 90", "a1d1", "checkmate", true},
        {"3k5/9/9/9/9/9/9/9/R8/4K4 w", "a1a8", "stalemate", true},
        {"3k5/9/9/9/9/9/9/9/R8/4K4 w - - 119 90", "a1a2", "move-limit", false},
        {"3k5/9/9/9/9/9/9/9/4p4/4K4 w", "e0e1", "no-attackers", false},
    }));
    CHECK(game_at(fen)->status().phase == Phase::play);
    const Status status = game_at(fen, move)->status();
    REQUIRE(status.outcome);
    CHECK(status.outcome->reason == reason);
    CHECK(status.outcome->winner == (red_wins ? std::optional(qiguan::Team::first) : std::nullopt));
}

TEST_CASE("odds take pieces off the board, and they do not count as taken") {
    const auto at_odds = [](const char* odds) {
        return must(new_game(kind(), {.options = {{"handicap", odds}}}));
    };
    CHECK(at_odds("horse")->position().ends_with("/R1BAKABNR w - - 0 1"));
    CHECK(at_odds("nine")->position().ends_with("/9/9/9/1C5C1/9/RN2K2NR w - - 0 1"));
    CHECK(at_odds("black-chariot")->position().starts_with("rnbakabn1/"));
    CHECK(at_odds("horse")->scene({}).sides[Seat::second].pieces.empty());
    CHECK(at_odds("horse")->scene({}).variant.english() == "Red gives a horse");
}

TEST_CASE("the scene shows the last move, a check, the captures and the opening") {
    const Scene scene = game_at("", "b2e2 b7e7 e2e6 d9e8 h2h9 i9h9")->scene({});
    CHECK(scene.at({8, 0}).last_from);
    CHECK(scene.at({7, 0}).last_to);
    CHECK(scene.sides[Seat::first].pieces.size() == 2);
    CHECK(scene.sides[Seat::second].pieces.front().hanzi == "炮");
    CHECK(scene.remark.english() == "Same Direction Cannons");
    CHECK_FALSE(scene.at({4, 9}).danger);
    CHECK(game_at("3k5/R8/9/9/9/9/9/9/9/5K3 w", "a8a9")->scene({}).at({3, 0}).danger);
}

TEST_CASE("the editor composes the position of a scene") {
    CHECK(kind().editor.compose(game_at("")->scene({}), Seat::first) == start_fen);
    CHECK(kind().editor.palette.size() == 14);
}

}  // namespace
}  // namespace qiguan::xiangqi
