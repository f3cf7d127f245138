#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>

#include "games/junqi/two/engine/dark_node.h"
#include "games/junqi/two/engine/dark_tree.h"
#include "games/junqi/two/rules/notation.h"
#include "tests/games/junqi/two/game_copies.h"

namespace qiguan::junqi {
namespace {

using testing::must;

GameCopies dark_game(std::string_view moves) {
    GameCopies copies("dark", "");
    copies.play("layout " + red_layout + " layout " + blue_layout);
    copies.play(moves);
    return copies;
}

// What Red knows of a game.
struct RedView {
    explicit RedView(const GameCopies& copies) : state(copies.state(Seat::first)) {}

    int piece_on(std::string_view point) const { return state.deductions()->index_at(*read_square(point)); }

    State state;
    const Network& network = built_in_network(Mode::dark);
    SampledArmies armies{*state.deductions(), network.habits, SampleSet::capacity, 1};
    DarkBoard board{state.position(), state.exposure(), *state.deductions()};
    Knowledge knowledge{board, armies, armies.all()};
    DarkNode node{board, knowledge, network};
};

TEST_CASE("every sample is a whole army that explains what was seen") {
    const RedView view(dark_game("e6-e7 a7-a6 c6-c7 b7-c7"));
    const Deductions& deductions = *view.state.deductions();
    for (int sample = 0; sample < SampleSet::capacity; sample += 7) {
        SampleSet one;
        one.words[sample / SampleSet::word_bits] = std::uint64_t{1} << sample % SampleSet::word_bits;
        ByKind<int> counts{};
        bool fits = true;
        for (int piece = 0; piece < army_size; ++piece)
            for (const Kind kind : all_kinds) {
                const int count = (view.armies.where(piece, kind) & one).count();
                fits &= count == 0 || deductions.hidden_pieces()[piece].may_be(kind);
                counts[kind] += count;
            }
        REQUIRE((fits && counts == full_army));
    }
    KindSet seen_on_e7 = 0;
    for (const Kind kind : all_kinds)
        if (view.armies.where(view.piece_on("e7"), kind).count() > 0) seen_on_e7 |= only(kind);
    CHECK(seen_on_e7 == deductions.candidates(*read_square("e7")));
}

TEST_CASE("with no habits, armies are sampled evenly") {
    const RedView view(dark_game(""));
    const SampledArmies armies(*view.state.deductions(), Habits{}, SampleSet::capacity,
                               GENERATE(range(0, 10)));
    const PieceBeliefs beliefs = armies.beliefs(armies.all());
    // The flag is on b12 or d12, and the three mines are on the other nine points of the back ranks.
    CHECK(beliefs[view.piece_on("b12")][flag] == Approx(0.5).margin(0.06));
    CHECK(beliefs[view.piece_on("c11")][mine] == Approx(1.0 / 3).margin(0.06));
    CHECK(beliefs[view.piece_on("c7")][marshal] == Approx(1.0 / 19).margin(0.03));
    CHECK(beliefs[view.piece_on("c7")][bomb] == 0);
}

TEST_CASE("what is supposed of one piece tells on the others") {
    const RedView view(dark_game(""));
    const PieceBeliefs beliefs = view.armies.beliefs(view.armies.where(view.piece_on("c7"), marshal) &
                                                     ~view.armies.where(view.piece_on("b12"), flag));
    CHECK(view.knowledge.beliefs[view.piece_on("e7")][marshal] > 0);
    CHECK(beliefs[view.piece_on("e7")][marshal] == 0);
    CHECK(beliefs[view.piece_on("d12")][flag] == Approx(1));
}

TEST_CASE("a piece that runs from an unseen one is less likely to be big than one that attacks it") {
    const Habits& habits = built_in_network(Mode::dark).habits;
    const auto boldness = [&](Act act) {
        const auto& evidence = habits.evidence[std::countr_zero(conduct_bit(act, Look::moved))];
        return evidence[marshal] + evidence[general] - evidence[captain] - evidence[lieutenant];
    };
    CHECK(boldness(Act::retreated) < boldness(Act::attacked));
    CHECK(boldness(Act::declined) < boldness(Act::attacked));
}

TEST_CASE("a node that is reached by moves has the lead of one that is set up afresh") {
    const RedView view(dark_game("e6-e7 a7-a6"));
    DarkNode node = view.node;
    for (const char* move : {"c6-b5", "c7-d8", "b6-c6", "a6-a7"}) {
        node = node.after(must(read_move(move)));
        CHECK(node.lead() ==
              Approx(DarkNode(node.board(), view.knowledge, view.network).lead()).margin(0.01));
    }
}

TEST_CASE("the imagined enemy sees less of a piece that has not fought") {
    // Only the marshal faces the enemy, and most of Red's pieces are small.
    const GameCopies copies("dark", "1l3/4a/5/5/2b2/g4/A4/5/5/1H1H1/5/GLG2 r");
    CHECK(RedView(copies).node.apparent_lead() != RedView(copies).node.lead());
    copies.play("a6-a7 c8-c7");
    CHECK(RedView(copies).node.apparent_lead() == RedView(copies).node.lead());
}

TEST_CASE("a move is worth a win in the samples where it takes the flag") {
    // Red's last mobile piece is stuck in whichever headquarters it attacks, so it wins at once or loses.
    const RedView view(GameCopies("dark", "1l1j1/1B3/5/a1c1d/b3e/5/5/5/5/5/5/1L3 r"));
    search::Limiter limiter({}, {}, std::nullopt, 1);
    DarkTree tree(view.network, view.armies, 0, limiter, 0);
    const float chance = view.knowledge.beliefs[view.piece_on("b12")][flag];
    REQUIRE((chance > 0.1 && chance < 0.9));
    CHECK(tree.score_root(view.node, must(read_move("b11-b12")), 3, -1) ==
          Approx(2 * chance - 1).margin(0.001));
}

}  // namespace
}  // namespace qiguan::junqi
