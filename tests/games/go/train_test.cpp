#include <filesystem>
#include <numeric>

#include "games/go/train/backprop.h"
#include "games/go/train/optimiser.h"
#include "games/go/train/teacher.h"
#include "tests/games/go/models.h"
#include "tests/games/go/support.h"
#include "tests/support/sandbox.h"

namespace qiguan::go::train {
namespace {

Sample labelled(const char* size) {
    const GoGame game = game_from("", "C3,D3,D4,C4,D2,E4", {{"size", size}});
    const Features features = Observer().features_of(situation_of(game.state()));
    return {features, Evaluator(must(read_network(tiny_model()))).evaluate(features)};
}

TEST_CASE("train: every gradient is the slope of the loss") {
    Random random(1);
    Student student({2, 6}, random);
    Tape tape(student);
    // The two sizes have tiles of 3 and of 4.
    for (const Sample& sample : {labelled("5"), labelled("7")}) {
        tape.learn(sample);
        const std::vector<Matrix> gradients = tape.take_gradients();
        for (std::size_t index = 0; index < gradients.size(); ++index) {
            // A short step along the gradient changes the loss by its length times the gradient's.
            const std::span slopes(gradients[index][0], gradients[index].cell_count());
            const float length =
                std::sqrt(std::inner_product(slopes.begin(), slopes.end(), slopes.begin(), 0.0F));
            REQUIRE(length > 0);
            constexpr float step = 0.0005F;
            const auto loss_after = [&](float distance) {
                float* weight = student.parameters[index].value[0];
                for (const float slope : slopes) *weight++ += distance * slope / length;
                student.prepare();
                return tape.measure(sample).total();
            };
            const double ahead = loss_after(step);
            const double behind = loss_after(-2 * step);
            loss_after(step);
            CAPTURE(index, sample.features.size);
            CHECK((ahead - behind) / (2 * step) == Approx(length).epsilon(0.05).margin(0.003));
        }
    }
}

TEST_CASE("train: a student learns a sample, and the engine and the trainer both read its file") {
    Random random(2);
    Student student({2, 16}, random);
    const Sample sample = labelled("5");
    Tape tape(student);
    Optimiser optimiser(student);
    const double before = tape.measure(sample).total();
    for (; student.samples_seen < 40; ++student.samples_seen) {
        tape.learn(sample);
        optimiser.step(tape.take_gradients(), 2);
    }
    CHECK(tape.measure(sample).total() < before / 4);

    const std::string file = student.write();
    const std::string again = must(Student::read(file)).write();
    CHECK(std::ranges::mismatch(file, again).in1 - file.begin() == std::ssize(file));
    const Opinion in_engine = Evaluator(must(read_network(file))).evaluate(sample.features);
    const Loss gap = tape.measure({sample.features, in_engine});
    CHECK(gap.policy + gap.ownership == Approx(0).margin(1e-4));
    CHECK_THAT(refusal(Student::read(tiny_model())), Catch::Contains("not made by this trainer"));
    CHECK_THAT(refusal(Student::read("qiguan-b9000-c1" + file.substr(file.find("-s")))),
               Catch::Contains("not made by this trainer"));
}

TEST_CASE("train: samples come back from their file, less one that was cut short") {
    const testing::TemporaryFolder folder;
    const Sample sample = labelled("7");
    must(
        must(SampleFile::open(folder / "samples")).append({pack(labelled("5")), pack(sample), pack(sample)}));
    std::filesystem::resize_file(folder / "samples", std::filesystem::file_size(folder / "samples") - 9);
    SampleFile samples = must(SampleFile::open(folder / "samples"));
    REQUIRE(samples.size() == 2);
    must(samples.append({pack(sample.turned(5))}));
    CHECK(must(samples.read(2)).features.cells == sample.features.turned(5).cells);
    const Sample back = must(samples.read(1));
    CHECK(back.features.globals == sample.features.globals);
    CHECK(back.opinion.policy[10] == Approx(sample.opinion.policy[10]).epsilon(0.07));
    CHECK(back.opinion.ownership[10] == Approx(sample.opinion.ownership[10]).margin(0.005));
    CHECK_THAT(refusal(SampleFile::open(folder.write("other", "text"))),
               Catch::Contains("damaged at byte 0"));
}

TEST_CASE("train: a game that is left out gives no position, whatever its record says of it") {
    Random random(3);
    Archive archive;
    archive.add("(;SZ[9]PB[One];B[aa];W[bb];B[cc];W[dd])");
    archive.leave_out("(;SZ[9];B[aa];W[bb];B[cc];W[ee])");
    CHECK(archive.position(random, 0.5).value().board().last_move() == vertex_at(1, 1));
    archive.leave_out("(;SZ[9]PB[Another];B[aa];W[bb];B[cc];W[dd])");
    CHECK_FALSE(archive.position(random, 0.5));
}

}  // namespace
}  // namespace qiguan::go::train
