#include "tui/club/lobby_screen.h"

#include <memory>
#include <string>

#include "core/base/fields.h"
#include "games/catalog.h"
#include "net/club/server.h"
#include "tests/support/testing.h"
#include "tests/tui/driver.h"
#include "tui/club/seek_flags.h"
#include "tui/translation.h"

namespace qiguan::tui {
namespace {

using testing::must;
using testing::refusal;

// Ann is at the screen. Bo is only a connection.
struct ClubScreens {
    explicit ClubScreens(const Display& display = {}) : driver(display) {
        EventLoop& loop = driver.context().loop;
        const net::Address address{net::Medium::socket, folder / "socket"};
        server = must(club::Server::start(
            loop, catalog(), {.socket = address, .folder = folder / "data", .limits = {.posts = 100}}));
        ann = must(club::Client::enter(loop, club::direct_dialer(address, "ann")));
        bo = must(club::Client::enter(loop, club::direct_dialer(address, "bo")));
        cy = must(
            club::Client::enter(loop, club::direct_dialer(address, std::string(club::longest_name, 'c'))));
    }
    ~ClubScreens() {
        driver.shell().close_all();
        driver.shell().draw(smallest_window);
    }

    void enter() { driver.shell().open<LobbyScreen>(*ann); }
    void wait_for(const Message& text) { driver.wait_for(tr(text)); }
    static void seek(club::Client& member, const std::string& flags) {
        must(member.call(club::line_of("seek", must(read_seek(catalog(), must(decode_fields(flags)))))));
    }

    Driver driver;
    testing::TemporaryFolder folder;
    std::unique_ptr<club::Server> server;
    std::unique_ptr<club::Client> ann;
    std::unique_ptr<club::Client> bo;
    std::unique_ptr<club::Client> cy;
};

Result<club::Seek> typed_seek(const std::string& flags) {
    return read_seek(catalog(), must(decode_fields(flags)));
}

}  // namespace

TEST_CASE("club: seek takes a game's flags, and says what is wrong with them") {
    const club::Seek go =
        must(typed_seek("Go --size=9 --komi 6.5 --days 3 --side second --unrated --with bo"));
    CHECK((go.terms.options.at("size") == "9" && go.terms.days() == 3 && go.side == Seat::second &&
           !go.terms.rated));
    CHECK(go.places.at(1).is(club::Place::Kind::invited, "bo"));
    CHECK(must(typed_seek("othello --level 5")).places.at(1).strength == 5);
    CHECK(must(typed_seek("othello --opponent computer")).places.at(1).kind == club::Place::Kind::computer);
    CHECK(must(typed_seek("围棋")).terms.game == "go");
    CHECK(Lobby::command_in("约战　围棋") == Lobby::command_in("seek"));
    CHECK(refusal(typed_seek("go --size")) == "--size needs a value.");
    CHECK(refusal(typed_seek("go 9")) == "\"9\" does not belong there.");
    CHECK(refusal(typed_seek("go --days 31")) == "--days takes a number from 1 to 30.");
    CHECK(refusal(typed_seek("go --days 1 --clock 5")) == "Give --clock or --days, and not both.");
    CHECK(refusal(typed_seek("go --side third")).ends_with("first, second, random."));
    CHECK(refusal(typed_seek("go --with bo,cy")) == "Go has 2 seats.");
    CHECK(refusal(typed_seek("go --engine gtp:sh")) == "This game has no option \"engine\".");
}

TEST_CASE("club: a member takes a seek, plays, leaves, comes back and replays, on every display") {
    for (const Display& display : all_displays()) {
        ClubScreens club(display);
        Driver& driver = club.driver;
        ClubScreens::seek(*club.bo, "xiangqi --side second --clock 10+5");
        ClubScreens::seek(*club.cy,
                          "go --size 9 --handicap 4 --rules japanese --days 14 --unrated --side first");
        must(club.cy->call(club::line_of("say", std::string(500, 'w'))));
        club.enter();
        driver.type("thello\n");
        club.wait_for(msg("{0}: {1}", "+ann", "hello"));
        driver.click("+bo");
        if (!driver.shows(tr(msg("No, go back")))) driver.press(Key::Code::enter);
        driver.press(Key::Code::enter);
        club.wait_for(msg("Your move."));
        for (const char* aid : {":hint\n", ":estimate\n"}) {
            driver.type(aid);
            club.wait_for(msg("A rated game has no hints."));
        }
        driver.type(":h2e2\n");
        club.wait_for(msg("Game {0}", 1));

        auto game = must(club::ClubSession::open_now(*club.bo, catalog(), 1));
        driver.wait_until([&] { return game->view().move_count() == 1; });
        driver.type("q");
        must(game->request({.text = "h9g7"}));
        club.wait_for(msg("your turn"));
        driver.type(":resume\n");
        club.wait_for(msg("Your move."));
        must(game->request({Request::Verb::resign}));
        club.wait_for(msg("You win!"));
        driver.click(tr(msg("Back to the club")));
        if (!driver.shows(tr(msg("Seek a game")))) driver.press(Key::Code::enter);

        driver.type("r");
        driver.wait_for("1662?");
        driver.press(Key::Code::escape);
        driver.type("f");
        driver.wait_for("1-0");
        driver.type("\n\n");
        club.wait_for(msg("Moves"));
    }
}

TEST_CASE("club: the form posts a challenge, and every screen of the lobby fits") {
    for (const Display& display : all_displays()) {
        ClubScreens club(display);
        Driver& driver = club.driver;
        club.enter();
        for (const char* keys : {"?", "\t", "T", "s1", "s2", "s3", "s4"}) {
            driver.type(keys);
            driver.screen();
            driver.press(Key::Code::escape);
        }
        driver.type("w");
        club.wait_for(msg("Type a name to find it."));
        driver.type("bo\n\n3\n");
        driver.wait_until([&] { return !club.bo->seeks().empty(); });
        const club::Seek& seek = club.bo->seeks().begin()->second;
        CHECK((seek.terms.game == catalog()[2]->id && seek.places[1].is(club::Place::Kind::invited, "+bo")));
        CHECK(club.cy->seeks().empty());
    }
}

TEST_CASE("club: a spectator's screen shows no hidden piece, and offers no move") {
    ClubScreens club;
    ClubScreens::seek(*club.bo, "junqi --mode dark --side first");
    must(club.cy->call("take 1 0\n"));
    auto red = must(club::ClubSession::open_now(*club.bo, catalog(), 1));
    auto blue = must(club::ClubSession::open_now(*club.cy, catalog(), 1));
    club.enter();
    club.driver.type(":watch 1\n");
    club.driver.wait_for("Game 1");
    must(red->request({.text = "ready"}));
    must(blue->request({.text = "ready"}));
    club.driver.wait_for("25 left");
    CHECK_FALSE((club.driver.shows("Flag") || club.driver.shows("undo") || club.driver.shows("chat")));
    club.driver.type("\n");
    CHECK(club.driver.shows("You are watching this game."));
    must(red->request({Request::Verb::resign}));
    club.driver.wait_for("Flag");
}

}  // namespace qiguan::tui
