#include <string>
#include <vector>

#include "games/xiangqi/rules/move_writer.h"
#include "tests/games/xiangqi/playing.h"

namespace qiguan::xiangqi {
namespace {

constexpr const char* doubled_soldiers = "4k4/9/9/3P1P3/3P1P3/9/9/9/9/3K5 w";
constexpr const char* three_soldiers = "3k5/9/4P4/4P4/4P4/9/9/9/9/4K4 w";
constexpr const char* five_soldiers = "3k5/9/9/9/9/2p6/2p6/2p6/2p6/2p2K3 b";
constexpr const char* doubled_pieces = "5k3/9/9/9/1C7/2B6/1C7/3A5/9/2BAK4 w";

std::vector<Message> names_of(const Game& game, const std::string& move) {
    return must(game.clone()->apply(game.status().turn, move)).names;
}

void check_all_moves_read_back(const Game& game) {
    for (const Choice& choice : game.choices(game.status().turn))
        for (const Message& name : names_of(game, choice.action))
            if (meaning(game, name.english()) != choice.action)
                FAIL(game.position() << ": " << name.english());
}

TEST_CASE("a move is written in ICCS, WXF and Chinese") {
    const auto [fen, iccs, wxf, chinese] =
        GENERATE(table<std::string, std::string, std::string, std::string>({
            {"", "h2e2", "C2=5", "炮二平五"},
            {"", "b0c2", "H8+7", "马八进七"},
            {"", "b2b1", "C8-1", "炮八退一"},
            {doubled_pieces, "b5e5", "C+=5", "前炮平五"},
            {doubled_pieces, "b3b0", "C--3", "后炮退三"},
            {doubled_pieces, "c4e2", "E7-5", "相七退五"},
            {three_soldiers, "e6f6", "Pb=4", "中兵平四"},
            {doubled_soldiers, "f5e5", "Pb=5", "二兵平五"},
            {doubled_soldiers, "d6d7", "Pc+1", "三兵进一"},
            {five_soldiers, "c4b4", "Pe=2", "五卒平２"},
        }));
    const auto names = names_of(*game_at(fen), iccs);
    CHECK(names[0].english() == iccs);
    CHECK(names[1].english() == wxf);
    CHECK(names[2].english() == chinese);
}

TEST_CASE("other people's spellings are read too") {
    const auto [fen, typed, move] = GENERATE(table<std::string, std::string, std::string>({
        {"", "H2-E2", "h2e2"},
        {"", " h2  e2 ", "h2e2"},
        {"", "ｈ２ｅ２", "h2e2"},
        {"", "c2.5", "h2e2"},
        {"", "包2平5", "h2e2"},
        {"", "炮 二 平 五！", "h2e2"},
        {"", "Cxb9", "b2b9"},
        {"", "B3+5", "g0e2"},
        {doubled_pieces, "+C=5", "b5e5"},
        {doubled_pieces, "後砲平五", "b3e3"},
        {doubled_pieces, "前相退五", "c4e2"},
        {doubled_pieces, "C3e3", "b3e3"},
        {doubled_pieces, "C8=5", "More than one piece can make that move. Write b5e5 or b3e3."},
        {three_soldiers, "三兵平六", "e5d5"},
        {three_soldiers, "25=4", "e6f6"},
        {doubled_soldiers, "前六进一", "d6d7"},
        {doubled_soldiers, "后兵四平五", "f5e5"},
        {"", "炮四", "\"炮四\" is no move. Write one like h2e2 or C2=5."},
        {"", "hello", "\"hello\" is no move. Write one like h2e2 or C2=5."},
    }));
    CHECK(meaning(*game_at(fen), typed) == move);
}

TEST_CASE("every legal move is written so that it reads back as itself") {
    Random random(2);
    for (const char* fen : {"", doubled_soldiers, three_soldiers, five_soldiers, doubled_pieces,
                            "4k4/9/3P5/3P1P3/3P1P3/2p3p2/2p3p2/6p2/9/3K5 b"}) {
        const auto game = game_at(fen);
        for (int ply = 0; ply < 120 && !game->status().outcome; ++ply) {
            check_all_moves_read_back(*game);
            play(*game, random.pick(game->choices(game->status().turn)).action);
        }
    }
}

TEST_CASE("a pasted list of moves is cut into moves") {
    CHECK(kind().split_moves("1. 炮二平五马８进７，2.H2+3 oops") ==
          std::vector<std::string>{"炮二平五", "马8进7", "H2+3", "oops"});
    CHECK(kind().split_moves("12.25=4 13... 1-0") == std::vector<std::string>{"25=4", "1-0"});
}

TEST_CASE("a lesson's answer ends the game where its step says so, and nowhere else") {
    for (const LessonStep& step : kind().lesson())
        for (const std::string& answer : step.answers) {
            INFO(step.task.english());
            const auto game = must(new_game(kind(), step.setup));
            must(referee_play(*game, step.seat, answer));
            const std::string ending = step.praise.english().starts_with("Checkmate") ? "checkmate"
                                       : step.task.english().ends_with("no move.")    ? "stalemate"
                                                                                      : "";
            CHECK(game->status().outcome.value_or(Outcome{}).reason == ending);
        }
}

}  // namespace
}  // namespace qiguan::xiangqi
