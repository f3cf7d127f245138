#include <unistd.h>

#include <string>

#include "tests/net/club/test_club.h"
#include "tests/support/skip.h"

namespace qiguan::testing {
namespace {

std::string take_seek(const ClubMember& member, club::Number number, club::Number place = 0) {
    return refusal(member.client->call(club::line_of("take", number, place)));
}

std::string say_in_lobby(const ClubMember& member, const std::string& text) {
    return refusal(member.client->call(club::line_of("say", text)));
}

}  // namespace

TEST_CASE_METHOD(TestClub, "club: a seek is for everybody, and a challenge for its member alone") {
    ClubMember& ann = enter("ann");
    ClubMember& bo = enter("bo");
    ClubMember& cy = enter("cy");
    const club::Number open_seek = must(seek(ann, {"go", {{"size", "9"}}}));
    const club::Number challenge = must(seek(ann, {"othello"}, {invited(bo)}));
    catch_up();
    CHECK((bo.client->seeks().size() == 2 && cy.client->seeks().size() == 1));
    CHECK(take_seek(cy, challenge) == "There is no seek 2.");
    CHECK(take_seek(ann, open_seek) == "+ann can take only one seat.");
    CHECK(refusal(cy.client->call(club::line_of("withdraw", open_seek))) == "You have no part in a seek 1.");
    must(bo.client->call(club::line_of("withdraw", challenge)));
    CHECK(take_seek(cy, open_seek) == "accepted");
    CHECK(take_seek(bo, open_seek) == "There is no seek 1.");
    catch_up();
    CHECK(ann.client->seeks().empty());
    CHECK(ann.client->own_games().at(open_seek).seat_of("+cy") == Seat::second);

    open(bo, open_seek);
    const auto here = ann.list<club::Visitor>(club::line_of("who"));
    REQUIRE(here.size() == 3);
    CHECK((here[1].name == "+bo" && here[1].activity == club::Visitor::Activity::watching &&
           here[1].game == 1));
    CHECK(bo.list<club::GameSummary>(club::line_of("games")).at(0).terms.options.at("size") == "9");
}

TEST_CASE_METHOD(TestClub, "club: a seek is checked, and seats nobody who has not asked") {
    ClubMember& ann = enter("ann");
    ClubMember& bo = enter("bo");
    CHECK(refusal(seek(ann, {"chess"})) != "accepted");
    CHECK(refusal(seek(ann, {"go", {{"size", "99"}}})) != "accepted");
    CHECK(refusal(seek(ann, {.game = "go", .clock = "soon"})) != "accepted");
    CHECK(refusal(seek(ann, {"go"}, {{}, {}, {}})) == "Go has 2 seats.");
    CHECK(refusal(seek(ann, {"go"}, {{club::Place::Kind::invited, "nobody here"}})) ==
          "The club has no member \"nobody here\".");
    CHECK(refusal(seek(ann, {"go"}, {invited(ann)})) == "+ann can take only one seat.");
    const club::Number number = must(seek(ann, {"go"}, {{club::Place::Kind::member, "+bo"}}));
    catch_up();
    CHECK(bo.client->own_games().empty());
    CHECK(bo.client->seeks().at(number).places[1].kind == club::Place::Kind::invited);
}

TEST_CASE_METHOD(TestClub, "club: a member may choose a place in a team game, and give it up") {
    ClubMember& ann = enter("ann");
    ClubMember& bo = enter("bo");
    const club::Number number = must(seek(ann, {"team-nim"}, {{}, {}, computer_place}));
    CHECK(take_seek(bo, number, 4) == "That place is not free.");
    CHECK(take_seek(bo, number, 3) == "accepted");
    CHECK(bo.client->seeks().at(number).places[2].name == "+bo");
    must(bo.client->call(club::line_of("withdraw", number)));
    CHECK(bo.client->seeks().at(number).places[2].kind == club::Place::Kind::open);
}

TEST_CASE_METHOD(TestClub, "club: a live seek goes with its member, and a slow one stays") {
    ClubMember& ann = enter("ann");
    ClubMember& bo = enter("bo");
    const club::Number live = must(seek(ann, {"nim"}));
    const club::Number slow = must(seek(ann, {.game = "nim", .clock = club::clock_of_days(1)}));
    config.limits.comeback = club::Duration{300};
    ann.client.reset();
    restart();
    wait_until([&] {
        return bo.client->connected() && bo.client->seeks().contains(slow) &&
               !bo.client->seeks().contains(live);
    });
    wait(config.limits.comeback);
    ClubMember& cy = enter("cy");
    const club::Number brief = must(seek(cy, {"nim"}));
    catch_up();
    CHECK(bo.client->seeks().contains(brief));
    cy.client.reset();
    wait_until([&] { return !bo.client->seeks().contains(brief); });
    CHECK(take_seek(bo, slow) == "accepted");
}

TEST_CASE_METHOD(TestClub, "club: names and chat stay text") {
    ClubMember& ann = enter("阿明");
    const std::string sly = "'); DROP TABLE members; -- {0} \"%s\" \\";
    CHECK(say_in_lobby(ann, sly) == "accepted");
    CHECK(say_in_lobby(ann, "a\x1b[2J\nbye never text gone\u202e") == "accepted");
    CHECK(say_in_lobby(ann, std::string(501, 'x')) == "A message may have 500 characters.");
    restart();
    RawConnection& raw = connect("hello 1 bo\n");
    wait_until([&] { return raw.has_heard("welcome"); });
    CHECK_FALSE((raw.has_heard("\x1b") || raw.has_heard("\nbye") || raw.has_heard("\u202e")));
    const auto& chat = enter("cy").client->chat();
    CHECK((chat.size() == 2 && chat[0].name == "+阿明" && chat[0].text == sly));
    for (const char* name : {"a b", "root\x1b[A", "../x", "+bo", "123456789012345678901234567890123"})
        CHECK(refusal(club::Client::enter(loop, club::direct_dialer(config.socket, name)))
                  .starts_with("A guest's name has up to 32"));
}

TEST_CASE_METHOD(TestClub, "club: the owner lists, mutes, removes and admits members") {
    ClubMember& owner = enter("");
    ClubMember& ann = enter("ann");
    ClubMember& bo = enter("bo");
    CHECK(refusal(ann.client->call(club::line_of("mute", "+bo"))) == "Only the club's owner may do that.");
    start({&ann, &bo}, {"nim"});
    must(seek(bo, {.game = "nim", .clock = club::clock_of_days(1)}));
    must(owner.client->call(club::line_of("mute", "+ann")));
    must(owner.client->call(club::line_of("remove", "+bo")));
    catch_up();
    CHECK(bo.client->link().trouble.english() == "The owner has removed you from this club.");
    CHECK(ann.view().status().outcome->winner == Team::first);
    CHECK(ann.client->seeks().empty());
    CHECK(request(ann, Request::Verb::say, "hello") == "The owner has muted you.");

    restart();
    catch_up();
    CHECK(say_in_lobby(ann, "hello") == "The owner has muted you.");
    CHECK(refusal(club::Client::enter(loop, club::direct_dialer(config.socket, "bo"))) ==
          "The owner has removed you from this club.");
    const club::Rows rows = must(owner.client->call(club::line_of("members")));
    CHECK((rows.size() == 3 && rows[0][2] == "muted" && rows[1][2] == "removed" && rows[2][2] == "member"));
    must(owner.client->call(club::line_of("unmute", "+ann")));
    must(owner.client->call(club::line_of("admit", "+bo")));
    CHECK(say_in_lobby(ann, "hello") == "accepted");
    CHECK(enter("bo").client->chat().size() == 1);
}

TEST_CASE_METHOD(TestClub, "club: a member is their account, and only one account may bring guests") {
    if (geteuid() != 0) return report_skipped("only root can act as another account");
    const auto as_nobody = [this](const char* lines) {
        constexpr uid_t nobody = 65534;
        REQUIRE(seteuid(nobody) == 0);
        RawConnection& connection = connect(lines);
        REQUIRE(seteuid(0) == 0);
        wait_until([&] { return connection.ended || connection.has_heard("\nno "); });
        return &connection;
    };
    CHECK(as_nobody("hello 1\nmembers\n")->has_heard("welcome nobody\nno 0 \"Only the club's owner"));
    CHECK(as_nobody("hello 1 ann\n")->farewell() ==
          "The account nobody may not bring guests into this club.");
    config.guest_account = "nobody";
    restart();
    CHECK(as_nobody("hello 1 root\nmembers\n")->has_heard("welcome +root\nno 0 \"Only the club's owner"));
}

}  // namespace qiguan::testing
