#include "core/formats/sgf.h"

#include <string>
#include <string_view>
#include <vector>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "tests/support/testing.h"

namespace qiguan {
namespace {

// The steps of a game in one spelling, or the error that ends them.
std::string sgf_outline(std::string_view game) {
    std::string outline;
    sgf::Reader reader(game);
    for (;;) {
        const auto step = reader.next();
        if (!step) return step.error().english();
        if (*step == sgf::Reader::Step::end) return outline + (reader.is_cut_short() ? "..." : "");
        if (*step != sgf::Reader::Step::node) {
            outline += *step == sgf::Reader::Step::open ? '(' : ')';
            continue;
        }
        outline += ';';
        for (const Property& property : reader.node().properties)
            outline += property.name + '<' + join(property.values, "|") + '>';
    }
}

TEST_CASE("sgf: nodes, values and variations") {
    CHECK(sgf_outline("(;AB[aa] [bb]\r\nC [x](;B[cc];W[])(;B[dd]))") ==
          "(;AB<aa|bb>C<x>(;B<cc>;W<>)(;B<dd>))");
    CHECK(sgf_outline("(;PlayerBlack[a];b[cc])") == "(;PB<a>;B<cc>)");
    CHECK(sgf_outline("(TE[a];B[cc];)") == "(;TE<a>;B<cc>)");
    CHECK(sgf_outline("(;B[aa](;W[bb]") == "(;B<aa>(;W<bb>...");
}

TEST_CASE("sgf: text is unescaped") {
    const auto comment = [](const std::string& raw) {
        return std::string(sgf::root_of("(;C[" + raw + "])").value("C"));
    };
    CHECK(comment(R"(a\]b\\ (;)") == R"(a]b\ (;)");
    CHECK(comment("o\\\r\nk\r\nnext\rlast") == "ok\nnext\nlast");
    CHECK(comment("ann [1k]: hi") == "ann [1k]: hi");
    CHECK(comment("a [ b") == "a [ b");
    CHECK(comment("a\x1b[2J") == "a [2J");
    for (const std::string text : {"]", "\\", "a[b];W[cc]", "two\nlines\\"})
        CHECK(sgf::root_of("(;" + sgf::property("C", text) + ")").value("C") == text);
}

TEST_CASE("sgf: games are found among other text") {
    const auto games =
        sgf::find_games("My games (2020) (;-)\n(;C[)](;B[aa]))\nVisit us (now)! ( ;B[bb]) (;B[c");
    CHECK(games == std::vector<std::string_view>{"(;C[)](;B[aa]))", "( ;B[bb])", "(;B[c"});
}

TEST_CASE("sgf: a file is decoded before it is parsed") {
    CHECK(sgf::decode({"(;C[\x95\x5c]CA[Shift_JIS])"}) == "(;C[表]CA[Shift_JIS])");
    CHECK(sgf::decode({"（；Ｂ［ａａ］）"}) == "(;B[aa])");
}

TEST_CASE("sgf: each game of a collection may have its own encoding") {
    CHECK(sgf::decode({"\xba\xda (;CA[GBK]PB[\xba\xda])\n(;PB[井])\n(;CA[EUC-KR]PB[\xb9\xd9])"}) ==
          "黑 (;CA[GBK]PB[黑])\n(;PB[井])\n(;CA[EUC-KR]PB[바])");
}

TEST_CASE("sgf: half of a character that did not decode swallows no move") {
    CHECK(sgf_outline("(;C[\ufffd\\];B[aa])") == "(;C<\ufffd\\>;B<aa>)");
    CHECK(sgf_outline("(;C[\ufffd] a (b)];B[aa])") == "(;C<\ufffd] a (b)>;B<aa>)");
    for (const std::string text : {"\ufffd];W[cc]", "\ufffd\\", "\ufffd"})
        CHECK(sgf::root_of("(;" + sgf::property("C", text) + ")").value("C") == text);
}

TEST_CASE("sgf: broken syntax is refused with its place") {
    CHECK(sgf_outline("(;B[aa]\n;C[oops") == "Line 2 of the game opens a [ that is never closed.");
    CHECK(sgf_outline("(;B[aa];[bb])") == "Line 1 of the game has a value without a name: [bb]");
    CHECK(sgf_outline(std::string(limits::nested_variations + 1, '(')).ends_with("(..."));
    CHECK(sgf_outline(std::string(limits::nested_variations + 2, '(')) ==
          "The variations are nested more than 100000 deep.");
}

}  // namespace
}  // namespace qiguan
