#include "core/base/text.h"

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

TEST_CASE("bytes are decoded by their mark, their label or a guess") {
    CHECK(decode_text("\xef\xbb\xbf棋", "Big5") == "棋");
    CHECK(decode_text("\xfe\xff\x68\xcb") == "棋");
    CHECK(decode_text("\xb4\xd1", "Big5") == "棋");
    CHECK(decode_text("\xc5\xda\xb6\xfe\xc6\xbd\xce\xe5 \xc2\xed\xb0\xcb\xbd\xf8\xc6\xdf", "no-such-label") ==
          "炮二平五 马八进七");
    CHECK_FALSE(convert_to_utf8("\xb4", "Big5"));
}

TEST_CASE("any fields come back from their line") {
    CHECK(encode_fields({"say", "", "a \"b\"\n"}) == R"(say "" "a \"b\"\n")");
    Random random(2);
    for (int round = 0; round < 1000; ++round) {
        Fields fields(random.below(4));
        for (std::string& field : fields)
            field = jumble(random, {"a", "n", " ", "\"", "\\", "\n", "棋", "#"});
        const std::string line = encode_fields(fields);
        REQUIRE(line.find('\n') == std::string::npos);
        REQUIRE(must(decode_fields(line)) == fields);
    }
    CHECK(refusal(decode_fields(R"(say "a\")")) == "A quotation mark is not closed.");
}

TEST_CASE("a time control is read, written and shown") {
    using namespace std::chrono_literals;
    CHECK(must(read_time_control("１０ ＋ ５")) == TimeControl{10min, 5s});
    CHECK(must(read_time_control("0.5")) == TimeControl{30s});
    for (const char* bad : {"", "0", "-1", "5+", "5+-1", "1+2+3", "ten", "1e9"})
        CHECK_FALSE(read_time_control(bad));
    Random random(3);
    for (int round = 0; round < 200; ++round) {
        const TimeControl control{60ms + 1ms * random.below(599'000'000), 1ms * random.below(9'000'000)};
        REQUIRE(must(read_time_control(write_time_control(control))) == control);
    }
    CHECK(clock_face(1ms) == "00:01");
    CHECK(clock_face(1h - 1ms) == "1:00:00");
}

}  // namespace qiguan::testing
