#include "tui/translation.h"

#include <string>

#include "games/go/go.h"
#include "tests/support/coaching.h"
#include "tests/support/testing.h"
#include "tests/tui/driver.h"

namespace qiguan::tui {

TEST_CASE("a locale's name chooses the script") {
    CHECK(language_named("zh_CN.UTF-8") == Language::simplified_chinese);
    CHECK(language_named("zh_SG") == Language::simplified_chinese);
    CHECK(language_named("zh_TW.UTF-8") == Language::taiwan_chinese);
    CHECK(language_named("zh_HK:en") == Language::hong_kong_chinese);
    CHECK(language_named("de_DE") == Language::english);
}

TEST_CASE("Traditional Chinese reaches messages and moves, with each region's words") {
    const auto [language, mouse] =
        GENERATE(table<std::string, std::string>({{"zh_TW", "滑鼠"}, {"zh_HK", "鼠標"}}));
    Driver driver({.language = language});
    CHECK(tr(msg("Mouse")) == mouse);
    driver.play("xiangqi", {}, {}, "h0g2");
    CHECK(driver.shows("紅方走了 馬二進三"));
    driver.type(":認輸\n");
    CHECK(driver.shows("黑方認輸"));
}

TEST_CASE("Traditional Chinese keeps the games' own terms") {
    const Driver driver({.language = GENERATE("zh_TW", "zh_HK")});
    CHECK(tr(msg("motif|Ladder")) == "征子");
    CHECK_THAT(tr(msg("Review your games to find out.")), Catch::StartsWith("復盤"));
}

TEST_CASE("the Go coach's stones are not the handicap's") {
    const Driver driver({.language = "zh"});
    const testing::CoachCase board{go::kind(), {{{"size", "7"}}, "7/7/7/7/7/2XX3/1XOO3 b"}};
    CHECK(tr(go::kind().coach.aim(*board.view(), testing::line_of_moves("E1")).idea) == "在下边提掉 2 子");
}

TEST_CASE("Chinese names each side's own piece, and places as the board labels them") {
    Driver driver({.language = "zh"});
    driver.play("xiangqi", {}, {}, "a3a4 a6a5 a4a5");
    CHECK(driver.shows("兵吃卒。"));
    driver.type(":a9b9\n");
    CHECK(driver.shows("那里是黑方自己的2路马。"));
    driver.type(",");
    CHECK(driver.shows("第 1 回合，共 2 回合"));
}

TEST_CASE("Chinese rules give komi in stones") {
    Driver driver({.language = "zh"});
    driver.play("go", {{{"size", "9"}}}, {}, "E5");
    CHECK(driver.shows("贴 3又3/4 子"));
    driver.type(":停一手\n");
    CHECK(driver.shows("停一手"));
    driver.play("go", {{{"size", "9"}, {"rules", "japanese"}}});
    CHECK(driver.shows("贴 6.5 目"));
}

}  // namespace qiguan::tui
