#include <sys/resource.h>
#include <sys/stat.h>

#include <chrono>
#include <csignal>
#include <cstddef>
#include <string>

#include "tests/net/club/test_club.h"

namespace qiguan::testing {
namespace {

// While it lasts, no file of this process can be written.
class FullDisk {
public:
    FullDisk() {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit none{0, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &none);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    rlimit before_{};
    void (*handler_)(int) = std::signal(SIGXFSZ, SIG_IGN);
};

}  // namespace

TEST_CASE_METHOD(TestClub, "club: a move that a kill cuts off is played once, whether or not it was stored") {
    ClubMember& ann = enter("ann");
    ClubMember& bo = enter("bo");
    const club::Number number = start({&ann, &bo}, {"nim", {{"secrets", "on"}}});
    play(bo, "word two");
    play(ann, "word one");
    // Each turn of the loop is one step of the request's way, and the kill comes after every one of them.
    for (int steps = 0; steps < 3; ++steps) {
        ClubMember& mover = steps % 2 == 0 ? ann : bo;
        for (const char* action : {"note n", "1"}) {
            const std::size_t length = mover.view().log().size();
            must(mover.game->request({.text = action}));
            for (int step = 0; step < steps && !mover.game->settled(); ++step) loop.run_once();
            restart();
            catch_up();
            CHECK(mover.view().log().size() == length + 1);
        }
    }
    CHECK(ann.view().game().position() == "17 ? one n n");
    CHECK(refusal(bo.client->call(
              club::line_of("play", number, club::revision_of(bo.view()) - 2, Request{.text = "1"}))) ==
          "The game changed while your move was on its way.");
}

TEST_CASE_METHOD(TestClub, "club: time spent stays spent, and the downtime costs nothing") {
    using namespace std::chrono_literals;
    const bool is_killed = GENERATE(true, false);
    ClubMember& ann = enter("ann");
    ClubMember& bo = enter("bo");
    const club::Number number = start({&ann, &bo}, {.game = "nim", .clock = "10+0"});
    play(ann, "1");
    bo.game.reset();
    wait(200ms);
    if (is_killed)
        must(ann.client->call(club::line_of("say", "anything that is stored")));
    else
        must(server->stop());
    restart();
    catch_up();
    const Milliseconds left = ann.view().clocks()->left(Seat::second);
    CHECK((left <= 10min - 190ms && left > 8min));

    // Neither the club's absence counts, nor the time that its player takes to come back.
    server.reset();
    wait(150ms);
    restart();
    catch_up();
    wait(50ms);
    open(ann, number);
    CHECK(ann.view().clocks()->left(Seat::second) == left);
    open(bo, number);
    catch_up();
    CHECK(ann.view().clocks()->running() == Seat::second);
}

TEST_CASE_METHOD(TestClub, "club: a move that cannot be stored is shown to nobody until it has been") {
    ClubMember& ann = enter("ann");
    ClubMember& bo = enter("bo");
    start({&ann, &bo}, {.game = "nim", .clock = "10+0"});
    {
        const FullDisk full;
        must(ann.game->request({.text = "1"}));
        wait_until([&] { return !ann.client->connected() && !bo.client->connected(); });
        wait(club::Duration{250});
    }
    CHECK(bo.client->link().trouble.english().starts_with("The club cannot store moves"));
    CHECK((ann.view().move_count() == 0 && bo.view().move_count() == 0));
    catch_up();
    CHECK((ann.view().move_count() == 1 && bo.view().move_count() == 1));
    play(bo, "2");
    restart();
    catch_up();
    CHECK(ann.view().game().position() == "17");
}

TEST_CASE_METHOD(TestClub, "club: a backup of a running club is private, and a club starts from it") {
    ClubMember& ann = enter("ann");
    ClubMember& bo = enter("bo");
    const club::Number number = start({&ann, &bo}, {"nim"});
    play(ann, "3");
    folder.write("restored/other", "");
    const std::string path = folder / "restored/club.db";
    must(club::back_up(config.folder, path));
    play(bo, "3");
    CHECK(refusal(club::back_up(config.folder, path)).ends_with("it exists already."));
    CHECK(refusal(club::back_up(folder / "nowhere", folder / "copy"))
              .ends_with("there is no such file or folder."));
    CHECK(refusal(club::Server::start(loop, games, config)).starts_with("Another club is using"));
    struct stat facts {};
    CHECK((stat(path.c_str(), &facts) == 0 && (facts.st_mode & (S_IRWXG | S_IRWXO)) == 0));

    members.clear();
    config.folder = folder / "restored";
    restart();
    ClubMember& back = enter("bo");
    open(back, number);
    CHECK(back.view().game().position() == "17");
}

TEST_CASE_METHOD(TestClub, "club: a database of format 1 opens whole") {
    folder.write("kept/club.db", contents_of("tests/net/club/format1.db"));
    config.folder = folder / "kept";
    restart();
    ClubMember& ann = enter("ann");
    CHECK(ann.client->chat().at(0).text == "你好");
    CHECK(ann.client->seeks().at(3).terms.days() == 7);
    CHECK(ann.list<club::LadderRow>("ladder xiangqi\n").at(0).rating == 1662);
    open(ann, 1);
    CHECK(ann.view().status().outcome->reason == "resignation");
    open(ann, 2);
    CHECK((ann.view().kind().id == "junqi" && ann.view().move_count() == 1));
}

}  // namespace qiguan::testing
