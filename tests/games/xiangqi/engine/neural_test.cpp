#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "games/xiangqi/engine/engines.h"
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

template <class Moves>
std::multiset<std::string> names_of(const Moves& moves) {
    std::multiset<std::string> names;
    for (const Move move : moves) names.insert(write_iccs(move));
    return names;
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

TEST_CASE("vector and portable code give the same scores and the same search") {
    if (search::best_simd() == search::Simd::portable) {
        WARN("This processor has only the portable path.");
        return;
    }
    const auto portable = shipped_network(search::Simd::portable);
    const auto vector = shipped_network(GENERATE(search::Simd::avx2, search::best_simd()));
    for (const Position& position : random_positions(3))
        REQUIRE(score_afresh(portable, position) == score_afresh(vector, position));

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

TEST_CASE("a check is foreseen exactly when the move gives it") {
    int checks_seen = 0;
    for (Position position : random_positions(20)) {
        const Position before = position;
        const CheckDetector checks(before);
        for (const Move move : legal_moves(before)) {
            const PlayedMove step = position.play(move);
            if (checks.given_by(move) != position.in_check())
                FAIL(write_fen(before) << " " << write_iccs(move));
            checks_seen += position.in_check() ? 1 : 0;
            position.undo(step);
        }
    }
    CHECK(checks_seen > 1000);
}

TEST_CASE("the picker hands out every legal move once, whatever it is told to try first") {
    search::ZeroedArray<MoveHistory> histories(1);
    Random random(3);
    for (const Position& position : random_positions(4)) {
        const MoveList legal = legal_moves(position);
        const auto any_move = [&] {
            const auto any_point = [&] { return static_cast<Square>(random.below(square_count)); };
            return random.below(2) == 0 ? random.pick(legal) : Move{any_point(), any_point()};
        };
        StagedPicker picker(position, position.checkers(position.turn()), histories[0],
                            histories[0].continuations_of(position, {}), any_move(), any_move());
        std::vector<Move> picked;
        while (const Move move = picker.next()) picked.push_back(move);
        REQUIRE(names_of(picked) == names_of(legal));
    }
}

TEST_CASE("without history, the picker tries first the moves that save a chariot or give check") {
    search::ZeroedArray<MoveHistory> histories(1);
    const Position position = must(read_fen("5k3/9/9/9/9/p8/R8/9/9/1N1K5 w"));
    StagedPicker picker(position, 0, histories[0], histories[0].continuations_of(position, {}), {}, {});
    std::vector<std::string> picked;
    while (const Move move = picker.next()) picked.push_back(write_iccs(move));
    CHECK(picked.at(0) == "a3a4");  // the capture
    CHECK(picked.at(1) == "a3f3");  // a flight with check
    CHECK(picked.at(2).starts_with("a3"));
}

TEST_CASE("weights come back as they were written, and other bytes are refused") {
    const std::string_view shipped = built_in_weights();
    const auto weights = must(read_weights(shipped));
    CHECK((must(read_weights(write_weights(*weights)))->placements == weights->placements));
    CHECK(refusal(read_weights(shipped.substr(0, 99))) == "The compressed data stops short, at byte 99.");
    CHECK(refusal(read_weights(search::gzip("qiguan xiangqi network 2\n"))) ==
          "These are not the weights of this Xiangqi network.");
}

}  // namespace
}  // namespace qiguan::xiangqi
