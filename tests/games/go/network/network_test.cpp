#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "games/go/network/evaluator.h"
#include "games/go/network/ladders.h"
#include "games/go/network/pass_alive.h"
#include "search/weights_file.h"
#include "tests/games/go/models.h"
#include "tests/games/go/support.h"

namespace qiguan::go {
namespace {

Matrix random_matrix(int rows, int columns, Random& random) {
    Matrix matrix(rows, columns);
    for (int row = 0; row < rows; ++row)
        for (float& number : std::span(matrix[row], columns))
            number = static_cast<float>(2 * random.fraction() - 1);
    return matrix;
}

float convolved_directly(const Matrix& in, const Matrix& weights, int size, int cell, int output) {
    float sum = 0;
    for (int tap = 0; tap < filter_taps; ++tap) {
        const int x = cell % size + tap % 3 - 1;
        const int y = cell / size + tap / 3 - 1;
        for (int input = 0; x >= 0 && x < size && y >= 0 && y < size && input < in.columns(); ++input)
            sum += in[y * size + x][input] * weights[tap * in.columns() + input][output];
    }
    return sum;
}

TEST_CASE("network: a convolution is the sum that defines it, on every size, with every kernel") {
    Random random(1);
    const Matrix weights = random_matrix(filter_taps * 5, 18, random);
    for (const search::Simd simd :
         {search::Simd::portable, std::min(search::Simd::avx2, search::best_simd()), search::best_simd()}) {
        const Convolution convolution(3, weights, simd);
        Convolution::Scratch scratch;
        for (int size = largest_size; size >= smallest_size; --size) {
            const Matrix in = random_matrix(size * size, 5, random);
            const Matrix before = random_matrix(size * size, 18, random);
            Matrix out = before;
            convolution.add_to(out, in, size, scratch);
            float worst = 0;
            for (int cell = 0; cell < size * size; ++cell)
                for (const int output : {cell % 16, 17})
                    worst = std::max(worst, std::abs(out[cell][output] - before[cell][output] -
                                                     convolved_directly(in, weights, size, cell, output)));
            CAPTURE(size);
            CHECK(worst < (simd == search::Simd::portable ? 1e-4 : 5e-3));
        }
    }
}

// What KataGo 1.16.4's `kata-raw-nn 0` says of one position, in which White is to move.
struct Reference {
    float win_rate;
    float lead;
    float passing;
    int best_cell;
    float best_share;
    float centre_ownership;
};

void check_against_katago(std::string_view model, const Reference& reference) {
    const Network network = must(read_network(model));
    const GoGame game = game_from("", "E5,F5,F6,G6,F4,G4,C3,H5,G5", {{"size", "9"}});
    const NetOutput output =
        Evaluator(network).evaluate(FeatureEncoder().encode(search_position(game.state())));
    CHECK(output.win_rate == Approx(reference.win_rate).margin(0.002));
    CHECK(output.lead == Approx(reference.lead).margin(0.05));
    CHECK(output.policy[81] == Approx(reference.passing).epsilon(0.05));
    CHECK(output.policy[reference.best_cell] == Approx(reference.best_share).margin(0.002));
    CHECK(output.ownership[40] == Approx(reference.centre_ownership).margin(0.002));
}

TEST_CASE("network: each version of the file, binary or text, gives what it gives KataGo") {
    for (const bool binary : {true, false}) {
        check_against_katago(tiny_model(8, binary), {0.41752F, -14.668F, 0.000371F, 34, 0.09868F, 0.98908F});
        check_against_katago(tiny_model(11, binary), {0.46363F, -3.747F, 0.000038F, 75, 0.38432F, 0.9972F});
        check_against_katago(tiny_model(16, binary), {0.49623F, -1.298F, 0.002443F, 53, 0.14241F, 0.99906F});
    }
}

TEST_CASE("network: g170-b6c96 gives what it gives KataGo") {
    if (const auto path = testing::data_path("go/nets/g170-b6c96.bin.gz"))
        check_against_katago(must(search::read_weights_file(*path, {})),
                             {0.10696F, -6.64F, 0.000017F, 24, 0.38662F, -0.93563F});
}

TEST_CASE("network: whatever the symmetry, the answer is about the board that was asked about") {
    const Network network = must(read_network(tiny_model()));
    const Features features = FeatureEncoder().encode(search_position(game_from("X4/OO3/5/3X1/5 b").state()));
    for (int symmetry = 0; symmetry < symmetry_count; ++symmetry) {
        const NetOutput output = Evaluator(network).evaluate(features, symmetry);
        for (int cell = 0; cell < 25; ++cell) CHECK((output.policy[cell] > 0) == features.is_playable(cell));
    }
}

TEST_CASE("network: a damaged or foreign file is refused, with the reason") {
    const auto why = [](const std::string& from, const std::string& to, int version = 16) {
        std::string model = tiny_model(version);
        return refusal(read_network(model.replace(model.find(from), from.size(), to)));
    };
    using Catch::Contains;
    CHECK_THAT(refusal(read_network("")), Contains("not a KataGo network"));
    CHECK_THAT(refusal(read_network("(;GM[1]SZ[19];B[aa])")), Contains("not a KataGo network"));
    CHECK_THAT(why("tiny 16", "tiny 17"), Contains("model version 17"));
    CHECK_THAT(why("tiny 16", "tiny 17"), Contains("through KataGo itself"));
    CHECK_THAT(why("gpool_block", "transformer_ffn_block"), Contains("through KataGo itself"));
    CHECK_THAT(why("trunk 3", "trunk 1001"), !Contains("through KataGo itself"));
    CHECK_THAT(why("tiny 8", "tiny 5", 8), Contains("model version 5"));
    CHECK_THAT(why("30\n0", "30\n1"), Contains("imitates human players"));
    CHECK_THAT(why("gpool_block", "transformer_ffn_block"), Contains("\"transformer_ffn_block\""));
    CHECK_THAT(why("gpool_block block\nnorm 10", "nested_bottleneck_block block 1\nnorm 10"),
               Contains("\"nested_bottleneck_block\""));
    CHECK_THAT(why("trunk 3", "trunk 1001"), Contains("from 1 to 1000"));
    CHECK_THAT(why("MISH", "SILU"), Contains("\"ACTIVATION_SILU\""));
    CHECK_THAT(why("conv 3 3 20 12 1 1", "conv 3 3 20 12 2 1"), Contains("dilation 2"));
    CHECK_THAT(why("conv 3 3 20 12", "conv 3 3 21 12"),
               Contains("in \"conv\". \"21\" stands where 20 belongs"));
    CHECK_THAT(why("conv 3 3 20 12", "conv 3 3 20 2000"), Contains("stops short"));
    CHECK_THAT(why("norm 20 0.001", "norm 20 -5"), Contains("variance"));
    CHECK_THAT(refusal(read_network(tiny_model() + "x")), Contains("More follows"));
    std::string model = tiny_model();
    CHECK_THAT(refusal(read_network(model.replace(model.find("@BIN@") + 5, 4, "\xff\xff\xff\x7f"))),
               Contains("\"nan\" is no weight"));
}

TEST_CASE("network: a file is refused before its layers take more memory than it accounts for") {
    const auto zeros = [](std::size_t count) { return "@BIN@" + std::string(count * sizeof(float), '\0'); };
    const auto norm = [&](int channels) {
        return fmt::format(" norm {} 1 0 0 ", channels) + zeros(channels) + zeros(channels) + " relu";
    };
    // One channel between blocks of 2,048 is stored as sixteen.
    const std::string thin_block = " ordinary_block block" + norm(1) + " widen 3 3 1 2048 1 1 " +
                                   zeros(9 * 2048) + norm(2048) + " narrow 3 3 2048 1 1 1 " + zeros(9 * 2048);
    const std::string start =
        "thin 8 22 19 trunk 9 1 1 1 1 1 stem 1 1 22 1 1 1 " + zeros(22) + " dense 19 1 " + zeros(19);
    const auto too_large = Catch::Contains("The layers take too much memory for a file of this size.");
    CHECK_THAT(refusal(read_network(start + thin_block)), Catch::Contains("stops short"));
    CHECK_THAT(refusal(read_network(start + thin_block + thin_block + thin_block)), too_large);
    CHECK_THAT(refusal(read_network("wide 8 22 19 trunk 1 2048 1 1 1 1 stem 9 9 22 2048 1 1 0")), too_large);
}

TEST_CASE("network: a file that is cut anywhere is refused, and one with a changed byte is safe") {
    Random random(2);
    const std::string model = tiny_model(16);
    const Features features = FeatureEncoder().encode(search_position(Position({.size = 5}, {})));
    for (int trial = 0; trial < 20; ++trial) {
        CHECK_FALSE(read_network(model.substr(0, random.below(model.size() - 1))));
        std::string changed = model;
        changed[random.below(model.size())] = static_cast<char>(random.next());
        if (const auto network = read_network(changed))
            CHECK(std::isfinite(Evaluator(*network).evaluate(features).lead));
    }
}

TEST_CASE("features: a ladder is seen across the board, unless a stone breaks it") {
    for (const auto& [top_rows, starts] : {std::pair{"9/9", "C2"}, {"9/7O1", ""}}) {
        const Ladders ladders =
            ladders_on(Board(must(read_position(top_rows + std::string("/9/9/9/2X6/1XO6/3X5/9 b")))));
        CHECK(ladders.starts.contains(vertex_at(2, 7)) == (*starts != '\0'));
    }
    CHECK(vertex_names(ladders_on(Board(must(read_position("OX3/5/5/5/5 w")))).stones, 5) == "A5");
    // Taking a neighbour is a way out.
    CHECK_FALSE(ladders_on(Board(must(read_position("OXO2/2O2/5/5/5 w")))).stones.contains(vertex_at(0, 0)));
}

TEST_CASE("features: stones inside the eyes of a living chain count for that chain") {
    const auto owner_of_corner = [](const char* text) {
        return area_owners(Board(must(read_position(text))))[vertex_at(0, 0)];
    };
    CHECK(owner_of_corner("O1X1X/XXXXX/5/2O2/5") == Stone::black);
    CHECK(owner_of_corner("O1XXX/XXXXX/5/2O2/5") == Stone::white);
}

TEST_CASE("features: the recent moves lead back to the earlier boards, with their captures and kos") {
    Random random(3);
    Position position({.size = 5}, {});
    std::vector<Diagram> boards;
    while (boards.size() < 150 && position.legal_moves().size() > 1) {
        boards.push_back(position.board().diagram());
        std::vector<Vertex> moves = position.legal_moves();
        moves.pop_back();
        position.play_unchecked(position.board().turn(), random.pick(moves));
        const int ago = position.recent_moves().length();
        REQUIRE(position.recent_moves().diagram_before(ago, position.board()) == boards[boards.size() - ago]);
    }
    CHECK(position.board().captures_by(Color::first) + position.board().captures_by(Color::second) > 0);
    position.give_turn(opposite(position.board().turn()));
    CHECK(position.recent_moves().length() == 0);
}

}  // namespace
}  // namespace qiguan::go
