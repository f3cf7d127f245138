// How fast a Go engine searches, and how often the dead stones that it proposes are all right.
//
//   go_judgement [engine=NAME] [net=FILE] [FOLDER]
//
// FOLDER holds pro/ and ogs-estimator/, the finished games of the public test data.
#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "core/os/files.h"
#include "games/go/game.h"
#include "games/go/go.h"
#include "games/go/records/formats.h"
#include "games/go/rules/notation.h"

namespace qiguan::go {
namespace {

struct Tally {
    int right = 0;
    int all = 0;
    double longest = 0;  // in seconds
};

double cpu_seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

void time_top_level(Engine& engine, int size) {
    const GoGame game(Position({.size = size}, {}));
    const double start = cpu_seconds();
    const auto analysis =
        engine.think(game, Seat::first, {.level = highest_level, .analysing = true}, {}, {});
    const double seconds = cpu_seconds() - start;
    fmt::print("{0}x{0}: level 10 takes {1:.1f} s for the first move, at {2:.0f} nodes a second\n", size,
               seconds, static_cast<double>(analysis->nodes) / seconds);
}

// In a second of wall time each, by turns, so it needs two idle cores.
void compare_threads(const EngineKind& engine_kind, const Options& options, int size) {
    constexpr int rounds = 3;
    const GoGame game(Position({.size = size}, {}));
    const auto visits_on = [&](int threads) {
        const SearchLimits limits{.move_time = Milliseconds{1000}, .threads = threads};
        return static_cast<double>(
            engine_kind.create(options)->think(game, Seat::first, limits, {}, {})->nodes);
    };
    double one = 0;
    double two = 0;
    for (int round = 0; round < rounds; ++round) {
        one += visits_on(1);
        two += visits_on(2);
    }
    fmt::print("{0}x{0}: two threads make {1:.2f} times the visits of one\n", size, two / one);
}

void judge_ending(Engine& engine, std::string_view name, const Diagram& diagram, const VertexSet& dead,
                  Tally& tally) {
    Position position(diagram, {});
    while (!position.marks()) position.play_unchecked(position.board().turn(), pass);
    const double start = cpu_seconds();
    const auto analysis = engine.think(GoGame(position), Seat::first, {}, {}, {});
    tally.longest = std::max(tally.longest, cpu_seconds() - start);
    const VertexSet proposed = read_action(analysis->lines.front().actions.front(), diagram.size)->stones;
    if (proposed == dead)
        ++tally.right;
    else
        fmt::print("{}: wrongly dead [{}], wrongly alive [{}]\n", name,
                   vertex_names(proposed - dead, diagram.size), vertex_names(dead - proposed, diagram.size));
    ++tally.all;
}

// A table with the name of each SGF file in its first column and the dead stones in its seventh.
Tally judge_professional_games(Engine& engine, const std::string& folder) {
    Tally tally;
    const std::string table = *read_file(folder + "/expected.tsv");
    for (const std::string_view line : Lines(table)) {
        const auto fields = split(line, '\t');
        if (!fields[0].ends_with(".sgf")) continue;
        const Record record = *read_sgf_game(*read_file(folder + "/" + std::string(fields[0])));
        GoGame game(*position_of(record.setup));
        for (const MoveTree::Id id : record.tree.path_to(record.tree.line_end()))
            (void)game.apply(record.tree[id].seat, record.tree[id].action);
        const Diagram diagram = game.state().board().diagram();
        judge_ending(engine, fields[0], diagram,
                     read_action("propose " + std::string(fields.at(6)), diagram.size)->stones, tally);
    }
    return tally;
}

// Each file ends with two grids of numbers: 1 for Black and -1 for White, and then 1 for a dead stone.
Tally judge_amateur_games(Engine& engine, const std::string& folder) {
    Tally tally;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (!entry.is_regular_file()) continue;
        const std::string text = *read_file(entry.path().string());
        std::vector<std::vector<std::string_view>> rows;
        for (const std::string_view line : Lines(text))
            if (parse_int(split_first_word(line).first)) rows.push_back(split_words(line));
        Diagram diagram{.size = static_cast<int>(rows.front().size())};
        VertexSet dead;
        for (int y = 0; y < diagram.size; ++y) {
            for (int x = 0; x < diagram.size; ++x) {
                if (rows.at(y).at(x) == "0") continue;
                diagram.put(vertex_at(x, y), rows[y][x] == "1" ? Stone::black : Stone::white);
                if (rows.at(diagram.size + y).at(x) == "1") dead.insert(vertex_at(x, y));
            }
        }
        judge_ending(engine, entry.path().filename().string(), diagram, dead, tally);
    }
    return tally;
}

}  // namespace
}  // namespace qiguan::go

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    using namespace qiguan;
    using namespace qiguan::go;
    Options options;
    std::string folder;
    for (const std::string_view word : std::span(words + 1, words + count)) {
        const std::size_t sign = word.find('=');
        (sign == std::string_view::npos ? folder : options[std::string(word.substr(0, sign))]) =
            word.substr(sign + 1);
    }
    const auto engine_kind = find_engine(kind(), value_of(options, "engine"));
    const auto engine = engine_kind ? (*engine_kind)->create(options) : nullptr;
    // This also reads the weights, before anything is timed.
    const auto trial = engine ? engine->think(GoGame(Position({}, {})), Seat::first, {.nodes = 1}, {}, {})
                              : engine_kind.failure();
    if (!trial) {
        fmt::print(stderr, "go_judgement: {}\n", trial.error().english());
        return 1;
    }
    if (folder.empty()) {
        for (const int size : {9, 13, 19}) time_top_level(*engine, size);
        for (const int size : {9, 19}) compare_threads(**engine_kind, options, size);
        return 0;
    }
    if (!std::filesystem::exists(folder + "/pro") || !std::filesystem::exists(folder + "/ogs-estimator")) {
        fmt::print(stderr, "go_judgement: {} has no folders pro and ogs-estimator\n", folder);
        return 1;
    }
    const Tally professional = judge_professional_games(*engine, folder + "/pro");
    const Tally amateur = judge_amateur_games(*engine, folder + "/ogs-estimator");
    fmt::print("Every dead stone right: pro {} of {}, ogs-estimator {} of {}; the longest took {:.2f} s\n",
               professional.right, professional.all, amateur.right, amateur.all,
               std::max(professional.longest, amateur.longest));
}
