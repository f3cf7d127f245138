#include <csignal>
#include <string>

#include "tests/e2e/club_server.h"
#include "tests/support/testing.h"

namespace qiguan::testing {

namespace {

bool club_said(const ProcessResult& result, const std::string& text) {
    UNSCOPED_INFO(result.output << result.errors);
    return (result.output + result.errors).find(text) != std::string::npos;
}

}  // namespace

TEST_CASE_METHOD(ClubHome, "club: two scripts find each other and play, and a third watches and exports") {
    PipedProcess taker(command(guest("bo")));
    taker.send("take\n");
    taker.wait_for("Waiting for a seek");
    PipedProcess seeker(command({"club", "--socket", socket}));
    seeker.send("seek othello --side first --clock 10+5\nf5\n");
    taker.wait_for("played f5");
    PipedProcess spectator(command(guest("cy")));
    spectator.send("who\ngames\nwatch 1\n");
    spectator.wait_for("Waiting for White");

    taker.send("d6\nf4\nf6\n");
    seeker.send("c5\ne7\ng5\n");
    taker.send("leave\nquit\n");
    seeker.wait_for("played f6");
    seeker.wait_for("You played g5");
    CHECK(taker.finish().status == 0);
    CHECK(club_said(run(guest("bo"), "resume 1\ne6\n"), "You played e6"));
    seeker.send("e3\nladder othello\nexport 1 game.sgf\n");
    seeker.wait_for("Saved as game.sgf");
    const ProcessResult won = seeker.finish();
    CHECK((won.status == 0 && club_said(won, "You win!") && club_said(won, "1662?")));
    const ProcessResult watched = spectator.finish();
    CHECK((club_said(watched, "+bo  plays game 1") && club_said(watched, "Black wins.")));
    CHECK(run({"info", "game.sgf"}).fact("moves") == "9");

    const ProcessResult later =
        run(guest("cy"), "history\nreplay 1\nall\nleave\nexport 1\nexport 1 stolen.sgf\nwatch 2\n");
    for (const char* text : {"1-0", "9. ", "5. E3", "permission is denied", "There is no game 2."})
        CHECK(club_said(later, text));
}

TEST_CASE_METHOD(ClubHome, "club: a game goes on through SIGKILL and a clean restart") {
    PipedProcess ann(command(guest("ann")));
    ann.send("seek xiangqi --side first --days 3\nh2e2\n");
    PipedProcess bo(command(guest("bo")));
    bo.send("take\n");
    bo.wait_for("h2e2");
    restart();
    bo.wait_for("out of reach");
    bo.send("h9g7\n");
    ann.wait_for("h9g7");
    server->process().signal(SIGTERM);
    CHECK(server->finish().status == 0);
    ann.wait_for("The club has stopped");
    restart();
    ann.send("h0g2\nleave\n");
    CHECK(ann.finish().status == 0);
    bo.wait_for("h0g2");
    CHECK(club_said(run(guest("bo")), "Game 1  your turn"));
}

TEST_CASE_METHOD(ClubHome, "club: a guest plays the computer on the full screen") {
    Terminal terminal = open(guest("ann"));
    terminal.wait_for("Seek a game");
    terminal.type(":seek othello --level 1 --side first\r");
    terminal.wait_for("Your move");
    terminal.type(":f5\r");
    terminal.wait_for("White played");
    restart();
    terminal.wait_for("reconnecting");
    terminal.wait_for("Game 1: connected");
    terminal.type("q");
    terminal.wait_for("your turn");

    // The clipboard is a guest's way to a record.
    const ProcessResult resigned = run(guest("ann"), "resume 1\nresign\n");
    CHECK((resigned.status == 0 && !club_said(resigned, "library")));
    terminal.wait_for("0-1");
    terminal.type(":export 1\r");
    terminal.wait_for("clipboard");
    CHECK(terminal.received().find("\x1b]52;") != std::string::npos);
    terminal.press(Keystroke::escape);
    terminal.wait_for_no("clipboard");
    terminal.type("q");
    CHECK(terminal.wait_for_exit() == 0);
}

TEST_CASE_METHOD(ClubHome,
                 "club: a review in plain mode makes puzzles of a member's mistakes, and of no guest's") {
    const auto blunder_and_review = [this](const Words& visitor, const std::string& number) {
        const ProcessResult visit =
            run(visitor,
                "seek xiangqi --level 1 --side first --position \"3k5/9/r8/9/9/9/9/9/1R7/4K4 w\"\n"
                "b1a1\nresign\nreview " +
                    number + "\n");
        CHECK((club_said(visit, "is a blunder") && !club_said(visit, "permission")));
        return run({"puzzles", "xiangqi", "--mine", "--list"}).output;
    };
    CHECK(blunder_and_review(guest("ann"), "1").empty());
    CHECK(blunder_and_review({"club", "--socket", socket}, "2").starts_with("mine-"));
}

TEST_CASE_METHOD(ClubHome, "club: the owner's commands, and wrong usage") {
    const auto owner = [this](Words words) {
        words.insert(words.begin(), {"club", "--socket", socket});
        return run(words);
    };
    run(guest("ann"));
    CHECK(owner({"mute", "+ann"}).status == 0);
    CHECK(club_said(run(guest("ann"), "say hello\n"), "The owner has muted you."));
    CHECK(owner({"members"}).output.starts_with("+ann\tmuted\t"));
    CHECK(owner({"remove", "+ann"}).status == 0);
    const ProcessResult barred = run(guest("ann"));
    CHECK((barred.status == 1 && club_said(barred, "removed you")));
    CHECK(owner({"backup", "copy.db"}).status == 0);
    CHECK(contents_of(folder / "copy.db").starts_with("SQLite format 3"));
    CHECK(owner({"mute", "+nobody"}).status == 1);
    CHECK(owner({"serve", "--data", "other"}).status == 1);
    for (const Words& words :
         {Words{"serve"}, {"mute"}, {"dance"}, {"members", "x"}, {"--guest", ""}, {"--size", "9"}})
        CHECK(owner(words).status == 2);
    for (const char* unattended : {"none", "copy.db"})
        CHECK(club_said(run({"club", "--socket", folder / unattended}), "To start one: qiguan club serve"));
    CHECK(club_said(run({"club", "--socket", folder / "copy.db/x"}), "Cannot enter the club."));
}

}  // namespace qiguan::testing
