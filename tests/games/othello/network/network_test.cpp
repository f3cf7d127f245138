#include "games/othello/network/network.h"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <vector>

#include "games/othello/engine/engines.h"
#include "games/othello/train/self_play.h"
#include "search/gzip.h"
#include "tests/games/othello/helpers.h"

namespace qiguan::othello {
namespace {

using search::Simd;

const Network& committed_network() {
    REQUIRE(built_in_network());
    return **built_in_network();
}

bool can_compare_paths() {
    if (search::best_simd() == Simd::portable) WARN("Skipped: there is no vector code to compare here.");
    return search::best_simd() != Simd::portable;
}

template <class Move>
Board with_squares_moved(const Board& board, const Move& move) {
    Board moved;
    for (const Square square : Each{board.own}) moved.own |= bit(move(column_of(square), row_of(square)));
    for (const Square square : Each{board.enemy}) moved.enemy |= bit(move(column_of(square), row_of(square)));
    return moved;
}

template <class Cpu>
void check_against_portable(const Board& board) {
    const Network& network = committed_network();
    REQUIRE(Cpu::moves(board) == board.moves());
    REQUIRE(Cpu::stable(board) == Portable::stable(board));
    REQUIRE(network.evaluate<Cpu>(board) == network.evaluate<Portable>(board));
    bool same_discs = true;
    for (const Square square : Each{board.empty()})
        same_discs &=
            Cpu::flips(board, square) == board.flips(square) &&
            Cpu::count_last_flips(board.own, square) == Portable::count_last_flips(board.own, square);
    REQUIRE(same_discs);
}

TEST_CASE("The vector kernels and evaluation agree with the portable ones") {
    if (!can_compare_paths()) return;
    Random random(11);
    for (int round = 0; round < 600; ++round) {
        // Every other board is mere noise, which has runs that games seldom do.
        const Bitboard own = random.next() & random.next();
        const Board board = round % 2 ? random_board(1 + round / 10, random)
                                      : Board{own, (random.next() | random.next()) & ~own};
        check_against_portable<Kernels<search::Avx2>>(board);
        if (search::best_simd() == Simd::avx512) check_against_portable<Kernels<search::Avx512>>(board);
    }
}

TEST_CASE("Vector and portable searches give the same scores in the same number of nodes") {
    if (!can_compare_paths()) return;
    const auto trace = [](Simd simd) {
        Tables tables(1);
        NodeCounter counter;
        Random random(5);
        const auto searcher = pattern_searcher(committed_network(), simd, tables, counter);
        std::vector<std::int64_t> figures;
        for (const int empties : {50, 35, 20})
            figures.push_back(
                searcher->search(random_board(empties, random), 6, -infinite_score, infinite_score));
        for (const Selectivity selectivity : {Selectivity::high, Selectivity::exact})
            figures.push_back(searcher->solve(random_board(14, random), -square_count - 1, square_count + 1,
                                              0, selectivity));
        figures.push_back(static_cast<std::int64_t>(counter.nodes()));
        return figures;
    };
    for (const Simd simd : {Simd::avx2, search::best_simd()}) CHECK(trace(simd) == trace(Simd::portable));
}

TEST_CASE("The evaluation is the same in every orientation") {
    const Network& network = committed_network();
    Random random(12);
    for (int empties = 1; empties < 60; ++empties) {
        const Board board = random_board(empties, random);
        const Board mirrored = with_squares_moved(board, [](int x, int y) { return square_at(7 - x, y); });
        const Board transposed = with_squares_moved(board, [](int x, int y) { return square_at(y, x); });
        CHECK(network.evaluate<Portable>(mirrored) == network.evaluate<Portable>(board));
        CHECK(network.evaluate<Portable>(transposed) == network.evaluate<Portable>(board));
    }
}

TEST_CASE("The evaluation scores a finished game exactly, and a pass as the other side's turn") {
    const Network& network = committed_network();
    const Board passing = must(parse_position("XO" + std::string(62, '-') + " O")).board;
    CHECK(network.evaluate<Portable>(passing) == -network.evaluate<Portable>(passing.after_pass()));
    CHECK(network.evaluate<Portable>(passing.after_pass().after(square_at(2, 0))) ==
          -square_count * one_disc);
}

TEST_CASE("Self-play labels endings exactly, and the committed weights foresee most of each label") {
    Tables tables(1);
    NodeCounter counter;
    Random random(13);
    const auto searcher = pattern_searcher(committed_network(), search::best_simd(), tables, counter);
    double spread = 0;
    double error = 0;
    for (int game = 0; game < 12; ++game)
        for (const Sample& sample : SelfPlay{.depth = 2, .solved_from = 7}.play(*searcher, random)) {
            if (count(sample.board.empty()) <= 7) CHECK(sample.margin == minimax(sample.board));
            spread += std::abs(sample.margin);
            error += std::abs(sample.margin -
                              1.0 * committed_network().evaluate<Portable>(sample.board) / one_disc);
        }
    CHECK(error < spread / 3);
}

TEST_CASE("Weights survive packing, and others are refused") {
    const auto network = std::make_unique<Network>();
    std::vector<std::int8_t> weights(std::size_t{row_count} * row_width);
    for (int row = 0; row < row_count; ++row)
        weights[row * row_width + 3] = static_cast<std::int8_t>(row / 1024);
    network->set_rows(weights);
    network->heads[5].from_pooled.fill(100);
    const std::string packed = pack(*network);
    const auto again = must(unpack_network(packed));
    CHECK(std::memcmp(&again->rows[0], &network->rows[0], sizeof(Network::Row) * row_count) == 0);
    CHECK(again->heads[5].from_pooled == network->heads[5].from_pooled);

    CHECK(!unpack_network(packed.substr(0, packed.size() / 2)));
    CHECK_THAT(refusal(unpack_network(search::gzip("qiguan othello weights 2\nshort"))),
               Catch::Contains("not weights"));
    network->heads[0].from_hidden[0] = largest_weight + 1;
    CHECK_THAT(refusal(unpack_network(pack(*network))), Catch::Contains("not weights"));
}

}  // namespace
}  // namespace qiguan::othello
