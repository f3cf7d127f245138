#include "core/formats/pgn.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/limits.h"
#include "tests/support/testing.h"

namespace qiguan::pgn {
namespace {

// In this test's game a move is a letter and a digit.
std::vector<std::string> cut_points(std::string_view word) {
    if (word.size() != 2 || word[0] < 'a' || word[0] > 'z' || word[1] > '9') return {};
    return {std::string(word)};
}

Movetext moves_in(std::string_view game) {
    return testing::must(read_moves(game, {cut_points}));
}

std::string main_line_of(std::string_view game) {
    const MoveTree tree = moves_in(game).tree;
    std::string line;
    for (const MoveTree::Id id : tree.path_to(tree.line_end())) line += tree[id].action + " ";
    return line;
}

std::string written(const MoveTree& tree, const Facts& tags = {}) {
    return write_game(
        tags, tree, [](const MoveTree::Node& node) { return node.action; }, "*");
}

TEST_CASE("a PGN collection is split at its tags, and not inside a comment") {
    const auto games = split_games(
        "My games {1\n[Event \"a\"]\n1. a1 {see\n[Event \"x\"]} 1-0\nVisit [our] site\n"
        "[Event \"b\"] [Red \"r\"]\n[Event \"c\"]\n1. a2",
        {cut_points});
    REQUIRE(games.size() == 3);
    CHECK(read_tags(games[1]) == Facts{{"Event", "b"}, {"Red", "r"}});
    CHECK(main_line_of(games[2]) == "a2 ");
    CHECK(split_games("1. a1 b2", {cut_points}).size() == 1);
}

TEST_CASE("PGN tags are read as people write them") {
    Facts tags = read_tags(
        "[event \"the \"big\" one\"]\r\n［Site　＂北京＂］[Path \"c:\\x \\\"q\\\"\"]\n[Open \"end\n[Red "
        "\"?\"]");
    CHECK(take_tag(tags, "Event") == "the \"big\" one");
    CHECK(take_tag(tags, "Site") == "北京");
    CHECK(take_tag(tags, "Path") == "c:\\x \"q\"");
    CHECK(take_tag(tags, "Open") == "end");
    CHECK(take_tag(tags, "Red").empty());
    CHECK(tags.empty());
}

TEST_CASE("what surrounds PGN moves changes nothing") {
    const std::string game =
        GENERATE("1.a1 b2 2.c3", "1. a1 $1 1... b2 !? 2. c3 1-0 d4", "１．ａ１　ｂ２\r\n\r\n２．ｃ３",
                 "2006 final: x9 wins\n(a title)\n1. a1, b2,\n%escaped\n2 c3\n====\nVisit us at a1",
                 "1. a1 (good) b2 ; d4\n2. c3");
    CHECK(main_line_of(game) == "a1 b2 c3 ");
}

TEST_CASE("a PGN word that is no move is kept for the game to refuse") {
    CHECK(main_line_of("1. a1 oops 2. c3") == "a1 oops c3 ");
    CHECK(main_line_of("1. a1\noops\n2. c3") == "a1 oops c3 ");
    CHECK(main_line_of("1. oops") == "oops ");
    CHECK(moves_in("1. a1 34-30").result == "34-30");
    CHECK(moves_in("1. a1 (1. b1 {cut off").omissions.size() == 2);
}

TEST_CASE("PGN variations and comments are written as they were read") {
    const std::string game = "{start} 1. a1 {one} (1. b1 1. b2 (1. c2)) (1. d1) 1. a2 *";
    const MoveTree tree = moves_in(game).tree;
    CHECK(tree.children(MoveTree::root).size() == 3);
    CHECK(written(tree) == "\n" + game + "\n");
}

TEST_CASE("any text survives in a PGN tag or comment") {
    MoveTree tree;
    tree.comment(testing::must(tree.add(MoveTree::root, Seat::first, "a1"))) = "} &#125; ｝ {\n[Event \"x\"]";
    const Facts tags{{"Red", "a\"] [Black \"b\\"}};
    const std::string text = written(tree, tags);
    CHECK(split_games(text, {cut_points}).size() == 1);
    CHECK(read_tags(text) == tags);
    CHECK(moves_in(text).tree == tree);
    CHECK(written(tree, {{"Red", "a\n\x1b[2J"}}).find('\x1b') == std::string::npos);
}

TEST_CASE("PGN variations nest to the limit and no further") {
    std::string game = "a1";
    for (std::size_t depth = 0; depth < limits::nested_variations; ++depth) game += "(b1 c1";
    const MoveTree tree = moves_in(game).tree;
    CHECK(moves_in(written(tree)).tree == tree);
    CHECK(testing::refusal(read_moves(game + "(b1", {cut_points})) ==
          "The variations are nested more than 100000 deep.");
}

}  // namespace
}  // namespace qiguan::pgn
