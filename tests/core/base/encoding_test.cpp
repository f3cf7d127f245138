#include "core/base/encoding.h"

#include <iconv.h>

#include <cstddef>
#include <string>

#include "core/base/random.h"
#include "core/base/text.h"
#include "tests/support/testing.h"

namespace qiguan {
namespace {

std::string encoded_as(std::string text, const char* encoding) {
    iconv_t converter = iconv_open(encoding, "UTF-8");
    std::string bytes(4 * text.size(), '\0');
    char* input = text.data();
    char* output = bytes.data();
    std::size_t input_left = text.size();
    std::size_t output_left = bytes.size();
    iconv(converter, &input, &input_left, &output, &output_left);
    iconv_close(converter);
    REQUIRE(input_left == 0);
    return bytes.substr(0, bytes.size() - output_left);
}

std::string labelled(const std::string& text, const char* charset, const char* label) {
    const DecodedRecord decoded = decode_record(encoded_as(text, charset), "", label);
    CHECK(decoded.remark.english().empty());
    return decoded.text;
}

const std::string paragraph =
    "红方以中炮开局，黑方用屏风马应对。这是一盘很有名的对局，双方在中局都有机会，最后红方胜。";

TEST_CASE("encoding: our own files are UTF-8, or UTF-16 with a byte-order mark") {
    for (const char* charset : {"UTF-8", "UTF-16LE", "UTF-16BE"})
        CHECK(decode_text(encoded_as("\ufeff棋 a", charset)) == "棋 a");
    CHECK(decode_text("a\xb4\xd1 b") == "a\ufffd\ufffd b");
}

TEST_CASE("encoding: the chosen charset comes first, then a mark, valid UTF-8, and the label") {
    CHECK(decode_record("\xc2\xbd", "GBK", "Big5").text == "陆");
    CHECK(decode_record(encoded_as("(;)", "UTF-16LE"), "utf-16le").text == "(;)");
    CHECK(labelled("\ufeff棋", "UTF-16BE", "Big5") == "棋");
    CHECK(labelled("围棋", "UTF-8", "GBK") == "围棋");
    CHECK(labelled("棋", "BIG5", "Big5") == "棋");
    CHECK(labelled("Го", "KOI8-R", "koi8-r") == "Го");
}

TEST_CASE("encoding: a label stands for the vendor's superset") {
    CHECK(labelled("圍", "GBK", "gb2312") == "圍");
    CHECK(labelled("表\\]", "CP932", "Shift_JIS") == "表\\]");
    CHECK(labelled("쀍", "CP949", "EUC-KR") == "쀍");
}

TEST_CASE("encoding: without a usable label the charset is guessed, and a remark names it") {
    for (const char* label : {"", "no such thing", "UTF16LE"}) {
        const DecodedRecord decoded = decode_record(encoded_as(paragraph, "GBK"), "", label);
        CHECK(decoded.text == paragraph);
        CHECK(decoded.remark.english() ==
              "The charset GB18030 is a guess. If it is wrong, name another with --encoding.");
    }
    CHECK(is_known_charset("gbk"));
    for (const char* name : {"", "no such thing", "UTF-8//IGNORE"}) CHECK_FALSE(is_known_charset(name));
}

TEST_CASE("encoding: one bad byte spoils one character, with a remark") {
    CHECK(decode_record("黑棋中盘胜\xe4]", "", "UTF-8").text == "黑棋中盘胜\ufffd]");
    const DecodedRecord decoded =
        decode_record(encoded_as("胜", "GBK") + "\xff" + encoded_as("了", "GBK"), "GBK");
    CHECK(decoded.text == "胜\ufffd了");
    CHECK(decoded.remark.english().starts_with("Some bytes are not valid GBK."));
}

TEST_CASE("encoding: a long text is converted whole") {
    std::string text = "x";
    for (int repeat = 0; repeat < 5000; ++repeat) text += "红方先行";
    CHECK(labelled(text, "GBK", "GBK") == text);
}

TEST_CASE("encoding: any bytes give valid UTF-8") {
    Random random(1);
    for (int round = 0; round < 200; ++round) {
        std::string bytes(random.below(60), '\0');
        for (char& byte : bytes) byte = static_cast<char>(random.below(256));
        REQUIRE(is_utf8(decode_record(bytes).text));
    }
}

}  // namespace
}  // namespace qiguan
