// Players have files like those in kept/, so every release must read them. Add to them, and change none.
#include <string>

#include "tests/e2e/playing.h"

namespace qiguan::testing {
namespace {

using Catch::Contains;

std::string kept(const std::string& name) {
    return contents_of("tests/e2e/kept/" + name);
}

TEST_CASE_METHOD(PlayerHome, "the kept settings file is read without a warning, and a bad line gets one") {
    folder.write("config/qiguan/config", kept("config"));
    const ProcessResult played = run({"othello"});
    CHECK_THAT(played.output, Contains("黑白棋"));
    CHECK(played.errors.empty());

    folder.write("config/qiguan/config", "# mine\nmouse = perhaps\n");
    CHECK_THAT(run({"othello"}).errors, Contains("line 2"));
}

TEST_CASE_METHOD(PlayerHome, "the kept layout is found by its name") {
    folder.write("data/qiguan/junqi-layouts.txt", kept("junqi-layouts.txt"));
    CHECK(run({"junqi", "--mode", "dark", "--layout", "Left flank 左翼", "--save", "game"}).status == 0);
    CHECK_THAT(contents_of(folder / "game"), Contains("layout giacedhfkbcgfieijkdhhljgj"));
}

TEST_CASE_METHOD(PlayerHome, "a layout and a save that were pasted with no-break spaces read the same") {
    folder.write("data/qiguan/junqi-layouts.txt", "giacedhfkbcgfieijkdhhljgj\u00a0Left\u00a0flank\r\n");
    CHECK(run({"junqi", "--layout", "left flank", "--save", "game"}).status == 0);
    CHECK_THAT(contents_of(folder / "game"), Contains("layout giacedhfkbcgfieijkdhhljgj"));
    CHECK_THAT(run({"junqi", "--layout", "right flank"}).errors,
               Contains("No layout or file has this name."));
    const std::string save =
        "qiguan-save\u00a01\ngame\u00a0othello\nplayer\u00a0first\u00a0human\u00a0张三\nend\n";
    CHECK(run({"info", "-"}, save).fact("first") == "张三");
}

TEST_CASE_METHOD(PlayerHome, "the kept results are counted") {
    folder.write("data/qiguan/results", kept("results"));
    Terminal terminal = open({});
    terminal.wait_for(home_menu);
    terminal.type("s3");
    for (const char* tally : {"2-0-0", "1-1-0", "0-0-1"}) {
        terminal.wait_for(tally);
        terminal.type("l");
    }
}

TEST_CASE_METHOD(PlayerHome, "a kept flip game keeps the ending that its face-down pieces gave it") {
    folder.write("game", kept("flip-immobile.qiguan"));
    const ProcessResult facts = run({"info", "game"});
    CHECK(facts.fact("result") + " " + facts.fact("reason") == "first no-pieces");
}

TEST_CASE("the kept saves of a linked game find each other, play on, and verify their secrets") {
    const Home host_home;
    const Home guest_home;
    const auto resumed = [&](const Home& home, const std::string& name) {
        std::string save = kept(name);
        const std::string socket = "/tmp/qiguan.socket";
        home.folder.write("game",
                          save.replace(save.find(socket), socket.size(), host_home.folder / "socket"));
        return home.command({"open", "game"});
    };
    PipedProcess host(resumed(host_home, "host.qiguan"));
    PipedProcess guest(resumed(guest_home, "guest.qiguan"));
    host.send("c6-c7\n");
    guest.send("resign\n");
    guest.wait_for("Verified");
    host.wait_for("Verified");
    CHECK(guest.finish().status == 0);
    CHECK(host.finish().status == 0);
    CHECK(guest_home.run({"info", "game"}).fact("moves") == "3");
    CHECK_THAT(contents_of(guest_home.folder / "game"), Contains(R"(with heard "你好, \"friend\"")"));
}

}  // namespace
}  // namespace qiguan::testing
