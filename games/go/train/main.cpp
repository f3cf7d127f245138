// The first and the last step of training Go's network: it makes positions for fit.py, and is the gate for
// what that fits. See docs/dev/go-training.md.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>
#include <mutex>
#include <span>
#include <string>
#include <utility>

#include "core/base/limits.h"
#include "core/base/random.h"
#include "core/os/files.h"
#include "games/go/engine/net.h"
#include "games/go/game.h"
#include "games/go/train/positions.h"
#include "search/weights_file.h"
#include "train/games.h"
#include "train/trainer.h"

namespace qiguan::go::train {
namespace {

using qiguan::train::Job;

Result<Network> network_of(const Job& job) {
    const auto bytes = search::read_weights_file(job.weights_path, {});
    return bytes ? read_network(*bytes) : bytes.failure();
}

Result<void> write_positions(Job& job) {
    const auto network = network_of(job);
    const auto excluded = network ? read_file(job.text("excluded")) : network.failure();
    auto records = excluded ? read_file(job.text("records"), limits::weights_bytes) : excluded.failure();
    if (!records) return records.failure();
    const GameCorpus corpus(*std::move(records), *excluded);

    std::mutex mutex;
    qiguan::train::on_threads(job.number("threads"), [&](int /*number*/) {
        Evaluator player(*network);
        Chunker chunker;
        for (std::unique_lock lock(mutex); std::cout;) {
            Random random(job.random.next());
            lock.unlock();
            const std::string chunks = chunker.add(play_episode(player, corpus, random));
            lock.lock();
            std::cout << chunks << std::flush;
        }
    });
    return qiguan::train::error("Cannot write the positions.");
}

// A line for each position: its size, globals and planes, and then its win rate, lead, policy and ownership.
Result<void> print_examples(Job& job) {
    const auto network = network_of(job);
    if (!network) return network.failure();
    Evaluator evaluator(*network);
    const GameCorpus no_games("", "");
    for (int printed = 0; printed < job.number("games");) {
        const auto positions = play_episode(evaluator, no_games, job.random);
        if (positions.empty()) continue;
        const Features& features = job.random.pick(positions);
        const NetOutput output = evaluator.evaluate(features);
        const int cells = features.cell_count();
        fmt::print("[{}, {}, {}, {}, {}, {}, {}]\n", features.size, features.globals,
                   std::span(features.cells).first(cells), output.win_rate, output.lead,
                   std::span(output.policy).first(cells + 1), std::span(output.ownership).first(cells));
        ++printed;
    }
    return {};
}

// Black's result, at equal CPU time. A game that does not end is a draw.
double play_game(const Job& job, const PerColor<Engine*>& engines, GoGame game, Random& random) {
    for (int ply = 0; ply < 3 * most_points && !game.status().outcome; ++ply) {
        const Seat seat = next_to_act(game.status());
        const SearchLimits limits{
            .move_time = Milliseconds(job.number("movetime")), .seed = random.next(), .cpu_time = true};
        const Analysis analysis = *engines[color_of(seat)]->think(game, seat, limits, {}, {});
        if (analysis.resigns) return seat == Seat::first ? 0 : 1;
        (void)game.apply(seat, analysis.lines.front().actions.front());
    }
    return game.state().is_counted() ? result_of(game.state().count().margin()) : 0.5;
}

Result<bool> gate(Job& job, const std::string& /*candidate*/) {
    if (job.weights.empty()) return true;
    for (const std::string& path : {job.candidate_path(), job.weights_path})
        if (const auto trial = net_engine()
                                   .create({{"net", path}})
                                   ->think(GoGame(Position({}, {})), Seat::first, {.nodes = 1}, {}, {});
            !trial)
            return trial.failure();
    return wins_match(job, [&](Random& random) {
        const auto candidate = net_engine().create({{"net", job.candidate_path()}});
        const auto champion = net_engine().create({{"net", job.weights_path}});
        // The first moves are by a level that samples its policy, so that the pairs differ.
        GoGame start(Position({.size = job.number("size")}, {}));
        for (const Seat seat : {Seat::first, Seat::second, Seat::first, Seat::second}) {
            const auto analysis = champion->think(start, seat, {.level = 4, .seed = random.next()}, {}, {});
            (void)start.apply(seat, analysis->lines.front().actions.front());
        }
        return qiguan::train::GamePair{play_game(job, {candidate.get(), champion.get()}, start, random) + 1 -
                                       play_game(job, {champion.get(), candidate.get()}, start, random)};
    });
}

}  // namespace
}  // namespace qiguan::go::train

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    using namespace qiguan::go;
    return qiguan::train::run(
        {.defaults = "games=20 pairs=50",
         .settings = {{"records", "/dev/null", "an SGF collection to take positions from"},
                      {"excluded", "/dev/null", "an SGF collection of games to take none from"},
                      {"size", "19", "of the gate's board", smallest_size, largest_size},
                      {"movetime", "50", "milliseconds of CPU for a move in the gate"}},
         .gate = train::gate,
         .commands = {{"positions", "writes positions of WEIGHTS' play to the output, without end",
                       train::write_positions},
                      {"examples", "prints what WEIGHTS makes of a position from each of `games` games",
                       train::print_examples}}},
        {words, words + count});
}
