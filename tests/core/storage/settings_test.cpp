#include "core/storage/settings.h"

#include <latch>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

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

TEST_CASE_METHOD(SettingsDesk, "what was not changed is written back byte for byte") {
    using namespace std::string_literals;
    const auto [before, after] = GENERATE(table<std::string, std::string>({
        {"name = 张三\n# 备\xe6\xb3", "name = 张三\n# 备\xe6\xb3\nmusic = on\n"},
        {"\xef\xbb\xbfmusic=off\r\n\r\nname=\xd5\xc5", "\xef\xbb\xbfmusic = on\r\n\r\nname=\xd5\xc5"},
        {"music = off  # \xd5\xc5 #2\rx", "music = on  # \xd5\xc5 #2\rx"},
        {"# a\r\n", "# a\r\nmusic = on\r\n"},
        {"MUSIC=on", "MUSIC=on"},
        {"\xff\xfe#\0\n\x4e\0\xd8\r\0\n\0"s,
         "\xff\xfe#\0\n\x4e\0\xd8\r\0\n\0m\0u\0s\0i\0c\0 \0=\0 \0o\0n\0\r\0\n\0"s},
    }));
    must(load(before).set("music", "on"));
    CHECK(contents_of(path) == after);
    CHECK(load().is_on("music"));
}

TEST_CASE_METHOD(SettingsDesk, "a damaged byte costs at most its own value, with a warning") {
    CHECK(load("name = 张三\n# 备\xe6\xb3").get("name") == "张三");
    const Settings settings = load("name = \xd5\xc5\n");
    REQUIRE(settings.warnings().size() == 1);
    CHECK(settings.warnings()[0].english() == path + ", line 1: The value is not UTF-8 text.");
}

TEST_CASE_METHOD(SettingsDesk, "copies that change different settings at the same instant lose none") {
    constexpr int copies = 8;
    std::vector<Option> options;
    options.reserve(copies);
    for (int copy = 0; copy < copies; ++copy) options.push_back(text_option(std::to_string(copy), {}, {}));
    std::latch start(copies);
    std::vector<std::jthread> threads;
    threads.reserve(copies);
    for (const Option& option : options)
        threads.emplace_back([&] {
            Settings settings(path, options);
            start.arrive_and_wait();
            (void)settings.set(option.id, "set");
        });
    threads.clear();
    for (const Option& option : options) CHECK(Settings(path, options).get(option.id) == "set");
}

}  // namespace qiguan::testing
