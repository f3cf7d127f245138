#include "core/storage/settings.h"

#include <string>
#include <string_view>

#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

namespace qiguan::testing {
namespace {

struct SettingsDesk {
    TemporaryFolder folder;
    std::string path = folder / "qiguan/config";

    Settings load() const {
        return {path,
                {switch_option("music", {}, {}, false), text_option("name", {}, {}),
                 Option{.id = "go.size", .values = {{"9"}, {"19"}}, .fallback = "19"}}};
    }
    Settings load(std::string_view text) const {
        folder.write("qiguan/config", text);
        return load();
    }
};

}  // namespace

TEST_CASE_METHOD(SettingsDesk,
                 "without a file every setting has its fallback, and setting one makes the file") {
    Settings settings = load();
    CHECK(settings.warnings().empty());
    CHECK(settings.get("go.size") == "19");
    must(settings.override("music", "on"));
    must(settings.set("go.size", "9"));
    CHECK(settings.is_on("music"));
    CHECK(settings.group("go", {{.id = "size"}, {.id = "komi", .fallback = "7"}}) ==
          Options{{"size", "9"}, {"komi", "7"}});
    CHECK(contents_of(path) == "go.size = 9\n");
}

TEST_CASE_METHOD(SettingsDesk, "a setting reads the same however it was typed") {
    for (const char* text : {"music = on", "\xef\xbb\xbfmusic=on\r\n", "\n\n\tMUSIC\t=\tYes  \n",
                             "music = \"on\"", "ｍｕｓｉｃ＝ｏｎ", "music = on  # at last",
                             "; old\nmusic = off\nmusic = 1\n", "music = 'on'  # it's nice"}) {
        CAPTURE(text);
        const Settings settings = load(text);
        CHECK(settings.is_on("music"));
        CHECK(settings.warnings().empty());
    }
}

TEST_CASE_METHOD(SettingsDesk, "a bad line is named by its number, and the good ones hold") {
    const Settings settings = load("# mine\ngo.size = 12\nmusic\ncolour = red\nmusic = on\n");
    REQUIRE(settings.warnings().size() == 3);
    CHECK(settings.warnings()[0].english() ==
          path + ", line 2: \"12\" is not a value of go.size. Choose from: 9, 19.");
    CHECK(settings.warnings()[1].english() == path + ", line 3: Write KEY = VALUE.");
    CHECK(settings.warnings()[2].english() == path + ", line 4: There is no setting \"colour\".");
    CHECK(settings.get("go.size") == "19");
    CHECK(settings.is_on("music"));
}

TEST_CASE_METHOD(SettingsDesk, "rewriting keeps comments, unknown lines and what another copy has set") {
    Settings settings = load("# mine\nmusic=off  # too loud\nfuture = 1\n");
    must(load().set("go.size", "9"));
    must(settings.set("music", "on"));
    CHECK_FALSE(settings.set("go.size", "12"));
    CHECK(contents_of(path) == "# mine\nmusic = on  # too loud\nfuture = 1\ngo.size = 9\n");
}

TEST_CASE_METHOD(SettingsDesk, "any text survives as a value, beside any comment") {
    for (const char* comment : {"", "  # the \"name\" that's shown"})
        for (const char* name :
             {"老王", "a = b", "# 1", "No #1", "O'Neil", "\"quoted\"", "'", "a\" # \"b", "a\\", ""}) {
            CAPTURE(comment, name);
            must(load(std::string("name = x") + comment).set("name", name));
            CHECK(load().get("name") == name);
        }
    must(load().set("name", "a\nmusic = on"));
    CHECK_FALSE(load().is_on("music"));
}

TEST_CASE_METHOD(SettingsDesk, "a setting that cannot be written still holds for this run") {
    folder.write("qiguan", "a file where the folder should be");
    Settings settings = load();
    CHECK_THAT(refusal(settings.set("music", "on")), Catch::StartsWith("Cannot write"));
    CHECK(settings.is_on("music"));
}

}  // namespace qiguan::testing
