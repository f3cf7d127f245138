#include "core/base/encoding.h"

#include <iconv.h>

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

TEST_CASE("encoding: a name or two is enough to tell an unlabelled encoding") {
    const std::vector<std::pair<const char*, std::vector<std::string>>> samples{
        {"GBK",
         {"柯洁", "PB[古力]PW[常昊]", "1. 炮二平五 马８进７", "黑先", "许银川", "這是繁體字的棋譜",
          "PB[朴廷桓]PW[芈昱廷]", "C[黑棋錦标赛乗]", "聂卫平 九段"}},
        {"BIG5", {"許銀川", "1. 炮二平五 馬８進７", "PB[周俊勳]PW[林海峰]", "紅先勝", "C[成功]", "殘局"}},
        {"CP932",
         {"PB[井山裕太]", "C[囲碁の表]", "本因坊", "PB[一力遼]PW[芝野虎丸]", "黒中押し勝ち", "C[ソ\\]]"}},
        {"EUC-KR", {"이세돌", "PB[이창호]PW[조훈현]", "흑 불계승", "신진서 9단", "바둑"}},
        {"EUC-JP", {"これは囲碁の棋譜です"}},
        {"ISO-8859-1", {"PB[Müller]", "PC[Café]", "Hämäläinen", "José Raúl"}},
        {"CP1251", {"Чёрные начинают и выигрывают, это очень известная задача из старой книги"}},
        {"UTF-16", {"(;PB[柯洁])"}},
        {"UTF-16LE", {"(;PB[柯洁])"}},
        {"UTF-16BE", {"(;PB[柯洁])"}},
    };
    for (const auto& [encoding, texts] : samples) {
        CAPTURE(encoding);
        for (const std::string& text : texts) CHECK(decode_text(encoded_as(text, encoding)) == text);
    }
}

TEST_CASE("encoding: a label is believed, widened, or overruled") {
    CHECK(decode_text(encoded_as("圍", "GBK"), "gb2312") == "圍");
    CHECK(decode_text(encoded_as("表\\]", "CP932"), "Shift_JIS") == "表\\]");
    CHECK(decode_text(encoded_as("쀍", "CP949"), "EUC-KR") == "쀍");
    CHECK(decode_text(encoded_as("Го", "KOI8-R"), "koi8-r") == "Го");
    CHECK(decode_text(encoded_as("€", "ISO-8859-15"), "ISO-8859-15") == "€");
    for (const char* wrong : {"UTF-8", "ISO-8859-1", "UTF16LE", "no such thing"})
        CHECK(decode_text(encoded_as("黑棋中盘胜", "GBK"), wrong) == "黑棋中盘胜");
    CHECK(decode_text("围棋", "GBK") == "围棋");
    CHECK(decode_text("\ufeff围棋") == "围棋");
}

TEST_CASE("encoding: one bad byte spoils one character") {
    CHECK(decode_text("黑棋中盘胜\xe4]") == "黑棋中盘胜\ufffd]");
    CHECK(decode_text(encoded_as("黑棋中盘胜", "GBK") + "\xff" + encoded_as("了", "GBK")) ==
          "黑棋中盘胜\ufffd了");
    CHECK_FALSE(convert_to_utf8("\xff", "GBK"));
    CHECK_FALSE(convert_to_utf8("a", "no such thing"));
}

TEST_CASE("encoding: a long text is converted whole") {
    std::string text = "x";
    for (int repeat = 0; repeat < 5000; ++repeat) text += "红方先行";
    CHECK(decode_text(encoded_as(text, "GBK")) == text);
}

TEST_CASE("encoding: any bytes give valid UTF-8") {
    Random random(1);
    for (int round = 0; round < 200; ++round) {
        std::string bytes(random.below(60), '\0');
        for (char& byte : bytes) byte = static_cast<char>(random.below(256));
        REQUIRE(is_utf8(decode_text(bytes)));
    }
}

TEST_CASE("encoding: real Xiangqi records in GBK and Big5") {
    const auto folder = testing::data_path("xiangqi/games");
    if (!folder) return;
    for (const auto& [prefix, encoding] : {std::pair{"/gbk_", "GB18030"}, {"/big5_", "BIG5"}}) {
        int files = 0;
        for (const std::string& path : testing::files_under(*folder)) {
            if (path.find(prefix) == std::string::npos) continue;
            CAPTURE(path);
            const std::string bytes = testing::contents_of(path);
            CHECK(decode_text(bytes) == convert_to_utf8(bytes, encoding).value_or("not convertible"));
            ++files;
        }
        CHECK(files > 0);
    }
}

}  // namespace
}  // namespace qiguan
