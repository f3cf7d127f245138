#include "core/base/text.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/encoding.h"
#include "core/base/fields.h"
#include "core/base/random.h"
#include "core/match/clocks.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

using Views = std::vector<std::string_view>;

std::string jumble(Random& random, const Views& pieces) {
    std::string text;
    for (int count = random.below(8); count > 0; --count) text += random.pick(pieces);
    return text;
}

}  // namespace

TEST_CASE("text is split at separators, blanks and every kind of line end") {
    CHECK(split("a,,b,", ',') == Views{"a", "", "b", ""});
    CHECK(split_words(" a\tb \r\n") == Views{"a", "b"});
    CHECK(testing::all_lines("a\r\n\nb\rc") == Views{"a", "", "b", "c"});
    CHECK(testing::all_lines("a\n\n") == Views{"a", ""});
    CHECK(testing::all_lines("").empty());
    CHECK(split_first_word("  say  hello there ").second == "hello there");
    CHECK(join({"", "a", ""}, "-") == "-a-");
    CHECK(to_upper("az棋@[") + to_lower("AZ") == "AZ棋@[az");
}

TEST_CASE("a number is the whole text, and fits") {
    CHECK(parse_int("+12") == 12);
    CHECK(parse_decimal("-6.5") == -6.5);
    CHECK(parse_unsigned("18446744073709551615") == UINT64_MAX);
    for (const char* bad : {"", "+", "+-1", "1x", " 1", "2147483648"}) CHECK_FALSE(parse_int(bad));
    for (const char* bad : {"nan", "inf", "1e999", "6,5"}) CHECK_FALSE(parse_decimal(bad));
    CHECK_FALSE(parse_unsigned("-1"));
}

TEST_CASE("what an input method types is folded to ASCII, and Hanzi are left alone") {
    CHECK(fold_width("\ufeff：炮２平５\u3000“ｈ２—ｅ２”\u200b") == ":炮2平5 \"h2-e2\"");
}

TEST_CASE("printable text has no control, direction or broken characters") {
    CHECK(printable("a\x1b[2J\u009b\u202e棋\n\xff") == "a [2J 棋 \ufffd");
    CHECK(excerpt(std::string(1000, 'x')) == std::string(40, 'x') + "...");
    Random random(1);
    for (int round = 0; round < 500; ++round) {
        const std::string bytes =
            jumble(random, {"a", "棋", "\xe6", "\xa3", "\xc2", "\x9b", "\x1b", "\xed\xa0\x80"});
        const std::string safe = printable(bytes);
        REQUIRE(is_utf8(safe));
        REQUIRE(printable(safe) == safe);
        REQUIRE(is_utf8(decode_text(bytes)));
    }
}

TEST_CASE("joiners and other spelling survive, and a direction override goes only when the text is shown") {
    for (const std::string text :
         {"👨\u200d👩\u200d👧", "می\u200cخواهم", "🏴\U000e0067\U000e0062\U000e007f", "א\u200f!"}) {
        CHECK(printable(text) == text);
        CHECK(one_line(text) == text);
    }
    CHECK(one_line("a\u2067b\u2069\n") == "a\u2067b\u2069 ");
    CHECK(printable("a\u2067b\u2069\n") == "ab ");
}

}  // namespace qiguan::testing
