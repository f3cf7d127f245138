#include <cstddef>
#include <string>
#include <utility>

#include "core/session/request.h"
#include "core/storage/save.h"
#include "games/junqi/four/rules/referee.h"
#include "tests/games/junqi/four/table.h"
#include "tests/support/random_play.h"

namespace qiguan::junqi::four {

using testing::must;
using testing::refusal;

TEST_CASE("four: the board has the known numbers of points, links and moves") {
    std::size_t roads = 0;
    std::size_t rails = 0;
    ByKind<std::size_t> moves{};
    for (const Square square : all_squares) {
        CHECK(read_square(text_of(square)) == square);
        roads += links[square].roads.size();
        rails += links[square].rails.size();
        for (const Kind piece : {colonel, engineer}) {
            Position alone;
            alone.set_kind(0, piece);
            alone.put(0, square);
            moves[piece] += alone.moves().size();
        }
    }
    CHECK(all_squares.size() == 129);
    CHECK(roads == 2 * std::size_t{196});
    CHECK(rails == 2 * std::size_t{92});
    CHECK(moves[colonel] == 1392);
    CHECK(moves[engineer] == 5624);
}

TEST_CASE("four: positions read back, and have their known numbers of moves") {
    const auto [text, count] = GENERATE(
        table<std::string, std::size_t>({{"6Se1EhNlSg6/10Na6/17/10Sa6/17/7Eh9/6Eg10/WlSb14El/4Se9Wk2/3Wa13/"
                                          "17/8WiNf7/17/6Si1SkEa7/6Ni10/8Ei8/6SiSl9 N",
                                          13},
                                         {"9Nl7/6NaNe1WaEi6/10Wc6/8Wk8/6WhSa2Wg6/7WiSf1Eg6/10NiSi4Nc/"
                                          "Wl10Ni4El/13Eb1We1/3Wi13/2WhWe2Ea1Nf7Ne/9WiNk6/17/"
                                          "7Wf2Nd6/17/17/9SlWc6 W",
                                          149},
                                         {"7Nl2Nh6/8ShNd7/8EaNi7/6Wd2Sa7/6Ei10/10Sb6/1Wb9EcWiWe1Nf1/"
                                          "Wl3NkWf7Ng2El/1Wh3Si8Nf2/4Se6WeNi1Ng2/4SiWgNh1Nb1Nc5Si/"
                                          "9Sf7/10Se6/17/8Wa8/7Na1Sc7/9Sl7 N",
                                          72}}));
    CHECK(text_of(must(read_position(text))) == text);
    CHECK(must(kind().perft({.position = text}, 1)) == count);
    const Match match = must(Match::start(kind(), {.setup = {.position = text}}));
    CHECK(match.view(match.status().turn).game().choices(match.status().turn).size() == count);
}

TEST_CASE("four: an illegal move, position or layout is told why") {
    const Match match = match_of("open", "Sc:g3 Si:i6 Ne:g12 Ed:h5 Sj:h2");
    const auto why = [&match](const char* typed) { return refusal(match.view(south).read(typed)); };
    for (const char* legal : {"g3-b7", "G3 x G11", "ｇ３ｆ７", "i6-p11"}) CHECK(why(legal) == "accepted");
    CHECK(why("g3-i7") == "Only an engineer may turn a corner on the railway.");
    CHECK(why("g3-g12") == "Your ally's piece stands on g12.");
    CHECK(why("g3-g13") == "A piece blocks the railway from g3 to g13.");
    CHECK(why("i6-h5") == "A piece in a camp cannot be attacked.");
    CHECK(why("h2-h3") == "A mine never moves.");
    CHECK(why("j1-j2") == "A piece in a headquarters never moves again.");
    for (const char* nonsense : {"g3-g8", "g3-a1", "g3-g-2147483648", "resign"})
        CHECK_THAT(why(nonsense), Catch::Contains("is not a move"));

    const auto start = [](const std::string& position) {
        return refusal(new_game(kind(), {.position = position}));
    };
    CHECK_THAT(start(position_of(four_homes + "Sa:g6")), Catch::Contains("South has too many"));
    CHECK(start(position_of(four_homes + "--:q8")) == "East has pieces but no flag.");
    CHECK(start(position_of(four_homes + "Sj:g6")) == "A mine must stand on the back two ranks, not on g6.");
    CHECK_THAT(start("Sa16/17/17/17/17/17/17/17/17/17/17/17/17/17/17/17/17 S"),
               Catch::Contains("File a has no point"));
    CHECK_THAT(start("17/17 S"), Catch::Contains("has 17 ranks"));
    const auto fresh = must(new_game(kind(), {}, east));
    CHECK(refusal(fresh->parse(east, "q8 l7")) == "The flag must stand in a headquarters, not on l7.");
    CHECK(refusal(fresh->parse(east, "g6 l7")) == "g6 is not in your arm of the board.");
}

TEST_CASE("four: a seat whose flag is taken is out, and a team loses with its second") {
    Match match = match_of(GENERATE("dark", "allies", "open"), "Sg:p8 Nk:b10 Ec:l9", "p8-q8");
    CHECK(last_event(match) == "p8-q8 wins east-flag-taken");
    CHECK(match.status().turn == north);
    CHECK(match.status().is_out == PerSeat<bool>{false, true, false, false});
    for (const Seat seat : all_seats)
        CHECK(match.view(seat).game().position().find('E') == std::string::npos);
    must(play_moves(match, "b10-a10"));
    for (const Seat seat : all_seats)
        CHECK(match.view(seat).status().outcome ==
              Outcome{Team::first, "flag", msg("{0} has lost the flag.", name_of(west))});
}

TEST_CASE("four: a seat with no move is out on its turn, and not before") {
    Match match = match_of("dark", "Sc:a9 --:a7 Wh:b9 Wj:b8", "a9-b9");
    CHECK(last_event(match) == "a9-b9 wins");
    must(play_moves(match, "q11-p11 g17-g16"));
    CHECK(last_event(match) == "g17-g16 west-blocked");
    CHECK(match.status().turn == south);
}

TEST_CASE("four: seventy plies without a battle draw") {
    Match match = match_of("dark", "");
    for (int round = 0; round < 17; ++round)
        must(play_moves(match,
                        round % 2 == 0 ? "k1-k2 q11-p11 g17-g16 a7-b7" : "k2-k1 p11-q11 g16-g17 b7-a7"));
    must(play_moves(match, "k2-k1"));
    CHECK_FALSE(match.over());
    must(play_moves(match, "p11-q11"));
    CHECK(match.status().outcome->reason == "move-limit");
}

TEST_CASE("four: each mode shows its armies, and a marshal's fall shows a flag to all") {
    const auto [mode, seen] =
        GENERATE(table<std::string, std::string>({{"dark", "N"}, {"allies", "SN"}, {"open", "SENW"}}));
    Match match = must(Match::start(kind(), {.setup = {{{"mode", mode}}}}));
    const auto armies_seen = [&match] {
        std::string letters;
        for (const Seat seat : all_seats)
            if (match.view(north).game().position().find(std::string{letter_of(seat), 'a'}) !=
                std::string::npos)
                letters += letter_of(seat);
        return letters;
    };
    must(play_moves(match, "ready ready ready"));
    CHECK(armies_seen() == "N");
    must(play_moves(match, "ready"));
    CHECK(armies_seen() == seen);

    const Match bombed = match_of(mode, "Sk:k6 --:q10 Ea:l7", "k6-l7");
    CHECK(last_event(bombed) == (mode == "open" ? "k6-l7 both" : "k6-l7 both flag:q8"));
    CHECK_THAT(bombed.view(north).game().position(), Catch::Contains("El"));
}

TEST_CASE("four: a battle between two hidden pieces tells of each once the other is known") {
    // North's piece beats East's, which had beaten South's General.
    const Match match = match_of("dark", "Sb:k6 --:q10 Ea:l7 Nk:k12", "k1-k2 l7-k6");
    const State& south_knows = state_of(match, south);
    CHECK(south_knows.deductions().candidates(south_knows.position().piece_at(*read_square("k6"))) ==
          only(marshal));

    const Match later = match_of("dark", "Sc:k6 Eb:k11 Nc:k12 Nd:i12", "k1-k2 k11-k12 g17-g16 a7-b7 k6-k12");
    const State& state = state_of(later, south);
    const Duel duel = state.deductions().duels().at(0);
    CHECK(state.deductions()[duel.attacker].kinds == (only(marshal) | only(general)));
    CHECK_FALSE(holds(state.deductions()[duel.defender].kinds, marshal));
}

TEST_CASE("four: a copy refuses a report that cannot be true") {
    const Match match = match_of("dark", "Sb:k6 Ec:l7");
    const auto accepts = [&match](const char* event) {
        return static_cast<bool>(match.view(south).game().clone()->apply(south, event));
    };
    for (const char* possible : {"k6-l7 wins", "k6-l7 loses", "k6-l7 both", "resign"})
        CHECK(accepts(possible));
    for (const char* impossible :
         {"k6-l7", "k6-k7 wins", "k6-l7 wins east-flag-taken", "k6-l7 wins flag:q8", "k6-l7 wins flag:a10",
          "k6-k7 east-blocked", "k6-k7 north-blocked", "resign wins", "resign south-blocked"}) {
        CAPTURE(impossible);
        CHECK_FALSE(accepts(impossible));
    }
}

TEST_CASE("four: an undo takes a guess back with its piece") {
    Match match = match_of("dark", "Eb:k11 Nc:k12", "k1-k2 k11-k12");
    must(match.play_typed(south, "guess k12 general"));
    match.take_back(*match.undo_point({}));
    const Scene scene = match.view(south).game().scene({});
    CHECK(scene.at(point_of(*read_square("k11"))).piece->guessed);
    CHECK_FALSE(scene.at(point_of(*read_square("k12"))).piece->guessed);
    CHECK(refusal(match.view(south).game().parse(south, "guess k2 bomb")) ==
          "There is no hidden piece on k2.");
}

TEST_CASE("four: a seat that gives up leaves the game to its ally, in saves and records too") {
    Match match = match_of("dark", "", "k1-k2");
    CHECK(must(apply_request(match, north, Request::Verb::resign)).kind == SessionEvent::Kind::played);
    CHECK(match.status().turn == east);
    for (const auto verb : {Request::Verb::resign, Request::Verb::draw})
        CHECK(refusal(apply_request(match, north, verb)) == "You are out, and your ally plays on.");
    CHECK(give_up(match, {Ending::Kind::time, east}).kind == SessionEvent::Kind::played);
    CHECK(match.status().turn == west);
    must(play_moves(match, "a7-b7"));
    CHECK(testing::must_be_whole(read_save({&kind()}, write_save(match))).referee().position() ==
          match.referee().position());

    const RecordFormat& format = kind().formats.front();
    const std::string text = must(format.write(must(to_record(match))));
    CHECK_THAT(text, Catch::Contains("1. k1-k2 north:resign east:timeout a7-b7"));
    const Record read = must(must(format.open({text}))->read(0));
    CHECK(must(to_match(kind(), read, read.tree.line_end(), {})).referee().position() ==
          match.referee().position());

    CHECK(must(apply_request(match, south, Request::Verb::resign)).kind == SessionEvent::Kind::ended);
    CHECK(match.status().outcome->winner == Team::second);
}

TEST_CASE("four: no deduction ever rules out the truth") {
    Match match = must(Match::start(kind(), {.setup = {{{"mode", GENERATE("dark", "allies")}}}}));
    Random random(3);
    while (!match.over()) {
        must(testing::take_turn(match, testing::random_turn(match, random, false)));
        const auto& truth = dynamic_cast<const FourPlayerGame&>(match.referee()).state();
        if (!truth || match.move_count() % 16 != 0) continue;
        int wrong = 0;
        for (const Seat seat : all_seats)
            for (PieceId piece = 0; piece < no_piece; ++piece)
                wrong +=
                    holds(state_of(match, seat).deductions()[piece].kinds, truth->position().kind_of(piece))
                        ? 0
                        : 1;
        REQUIRE(wrong == 0);
    }
}

}  // namespace qiguan::junqi::four
