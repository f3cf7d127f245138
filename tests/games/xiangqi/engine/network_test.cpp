#include "games/xiangqi/network/network.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "games/xiangqi/engine/neural/search.h"
#include "games/xiangqi/rules/move_writer.h"
#include "search/gzip.h"
#include "tests/games/xiangqi/playing.h"

namespace qiguan::xiangqi {
namespace {

Network shipped_network(search::Simd simd = search::best_simd()) {
    static const auto weights = must(read_weights(built_in_weights()));
    return {*weights, simd};
}

int score_afresh(const Network& network, const Position& position) {
    return Evaluator(network, position).evaluate(position);
}

// The logits of the quiet moves.
std::vector<int> logits_of(Evaluator& evaluator, const Position& position) {
    const MoveList moves = quiet_moves(position);
    const Evaluator::Logits logits = evaluator.rate(position, moves);
    return {logits.begin(), &logits[moves.size()]};
}

std::vector<int> logits_afresh(const Network& network, const Position& position) {
    Evaluator evaluator(network, position);
    return logits_of(evaluator, position);
}

TEST_CASE("the updated evaluation is the fresh one, over any walk down and up the tree") {
    const auto network = shipped_network();
    Position position = must(read_fen(start_fen));
    Evaluator evaluator(network, position);
    std::vector<PlayedMove> steps;
    Random random(2);
    for (int turn = 0; turn < 2000; ++turn) {
        const MoveList moves = legal_moves(position);
        if (steps.empty() || (random.below(5) < 3 && !moves.empty() && std::ssize(steps) < deepest_ply)) {
            const Move move = random.pick(moves);
            evaluator.play(position, move);
            steps.push_back(position.play(move));
        } else {
            evaluator.undo();
            position.undo(steps.back());
            steps.pop_back();
        }
        if (random.below(4) == 0) REQUIRE(evaluator.evaluate(position) == score_afresh(network, position));
        if (random.below(8) == 0) REQUIRE(logits_of(evaluator, position) == logits_afresh(network, position));
    }
}

TEST_CASE("the network judges alike with the colours swapped, and in a mirror if no general is central") {
    const auto network = shipped_network();
    int images = 0;
    for (const Position& position : random_positions(12)) {
        Position image;
        Position swapped;
        for (const Square square : Squares(position.pieces())) {
            const auto [role, side] = position.at(square);
            image.put(mirrored(square), {role, side});
            swapped.put(square_at(file_of(square), rank_for(black, square)), {role, other(side)});
        }
        image.set_turn(position.turn());
        swapped.set_turn(other(position.turn()));
        const int score = score_afresh(network, position);
        REQUIRE(score_afresh(network, swapped) == score);
        if ((position.pieces(general) & file_points(centre_file)) != 0) continue;
        REQUIRE(score_afresh(network, image) == score);
        ++images;
    }
    CHECK(images > 0);
}

TEST_CASE("the network knows what pieces are worth") {
    const auto network = shipped_network();
    const auto without = [&](const std::string& back_rank) {
        return score_afresh(network, must(read_fen(back_rank + std::string(start_fen.substr(file_count)))));
    };
    CHECK(std::abs(without("rnbakabnr")) < 100);
    CHECK(without("rn1akabnr") > without("rnbakabnr"));
    CHECK(without("r1bakabnr") > without("rn1akabnr"));
    CHECK(without("1nbakabnr") > without("r1bakabnr"));
}

TEST_CASE("the network knows which basic endings are won") {
    const auto network = shipped_network();
    const auto score = [&](const char* fen) { return score_afresh(network, must(read_fen(fen))); };
    for (const char* won :
         {"2bak4/4a4/9/9/9/9/9/9/R8/3K5 w", "3ak4/9/9/9/9/4N4/9/9/9/3K5 w", "4k4/9/9/4P4/9/9/9/9/9/3K5 w"})
        CHECK(score(won) > 250);
    for (const char* drawn :
         {"2bak4/4a4/4b4/9/9/9/9/9/R8/3K5 w", "2bak4/9/9/9/9/4N4/9/9/9/3K5 w", "4k4/9/9/9/9/9/9/C8/9/3K5 w"})
        CHECK(std::abs(score(drawn)) < 150);
}

TEST_CASE("the policy prefers a chariot's safe moves to one that gives it away") {
    const Position position =
        must(read_fen("rnbakabnr/9/1c5c1/p1p1p1p1p/3R5/9/P1P1P1P1P/1C5C1/9/1NBAKABNR w"));
    const std::vector<int> logits = logits_afresh(shipped_network(), position);
    const MoveList moves = quiet_moves(position);
    const auto logit = [&](std::string_view move) {
        return logits.at(std::ranges::find(moves, read_iccs(move).value()) - moves.begin());
    };
    for (const char* safe : {"d5b5", "d5d4", "d5h5"}) CHECK(logit(safe) > logit("d5c5") + logit_one);
}

TEST_CASE("a move's traits say how safe its piece is before and after, and what it threatens") {
    using enum MoveTraits::Safety;
    using enum MoveTraits::Threat;
    const Position position = must(read_fen("5k3/7r1/9/2n6/9/p8/R8/9/9/3K1N3 w"));
    const MoveTraits traits(position, {Cover(position, red), Cover(position, black)});
    const auto kind_of = [&](Role role, std::string_view move) {
        return traits.kind_of(role, read_iccs(move).value());
    };
    CHECK(kind_of(chariot, "a3a2") == MoveTraits::kind(chariot, attacked_by_lesser, safe, no_threat));
    CHECK(kind_of(chariot, "a3f3") == MoveTraits::kind(chariot, attacked_by_lesser, safe, check));
    CHECK(kind_of(chariot, "a3c3") == MoveTraits::kind(chariot, attacked_by_lesser, safe, wins_material));
    CHECK(kind_of(chariot, "a3h3") == MoveTraits::kind(chariot, attacked_by_lesser, hanging, no_threat));
    CHECK(kind_of(horse, "f0h1") == MoveTraits::kind(horse, safe, hanging, no_threat));
}

TEST_CASE("a side's cover holds the points that one of its pieces attacks, and that two do") {
    for (const Position& position : random_positions(1))
        for (const Color side : both_colors) {
            const Cover cover(position, side);
            for (const Square square : Squares(whole_board)) {
                const int attackers =
                    count(position.attackers(square, position.occupancy()) & position.pieces(side));
                REQUIRE(contains(cover.once, square) == (attackers >= 1));
                REQUIRE(contains(cover.twice, square) == (attackers >= 2));
            }
        }
}

TEST_CASE("vector and portable code give the same scores and the same search") {
    if (search::best_simd() == search::Simd::portable) {
        WARN("This processor has only the portable path.");
        return;
    }
    const auto portable = shipped_network(search::Simd::portable);
    const auto vector = shipped_network(GENERATE(search::Simd::avx2, search::best_simd()));
    for (const Position& position : random_positions(3)) {
        REQUIRE(score_afresh(portable, position) == score_afresh(vector, position));
        REQUIRE(logits_afresh(portable, position) == logits_afresh(vector, position));
    }

    const auto searched = [](const Network& network) {
        SharedSearchState shared(network, 1);
        search::Limiter limiter({}, {}, {}, 1);
        NeuralSearch search(History(must(read_fen(start_fen))), shared, limiter);
        search.list_root_moves();
        for (int depth = 1; depth <= 7; ++depth) search.deepen(depth, 1, {});
        return std::pair(search.nodes(), search.root_moves().front().score);
    };
    CHECK(searched(portable) == searched(vector));
}

TEST_CASE("weights come back as they were written, and other bytes are refused") {
    const std::string_view shipped = built_in_weights();
    const auto weights = must(read_weights(shipped));
    CHECK((must(read_weights(write_weights(*weights)))->placements == weights->placements));
    CHECK(refusal(read_weights(shipped.substr(0, 99))) == "The compressed data stops short, at byte 99.");
    CHECK(refusal(read_weights(search::gzip("qiguan xiangqi network 3\n"))) ==
          "These are not the weights of this Xiangqi network.");
}

}  // namespace
}  // namespace qiguan::xiangqi
