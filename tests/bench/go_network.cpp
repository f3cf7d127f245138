// How fast a network is evaluated, and whether KataGo gets the same from it.
//
//   go_network NET [COMMAND]     COMMAND starts KataGo's GTP engine, with the same network and one thread
//
// The positions come from the network's own play, with some random moves, on several sizes and under both
// rules. It fails if a policy or a win rate is further from KataGo's than the tolerance.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <exception>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "games/go/network/evaluator.h"
#include "games/go/network/ladders.h"
#include "games/go/rules/notation.h"
#include "search/weights_file.h"
#include "tests/bench/arena/process.h"

namespace qiguan::go {
namespace {

constexpr std::array compared_sizes{19, 9, 13, 7, 19, 16, 5, 11, 19, 9};
constexpr int positions_per_game = 10;
constexpr double random_move_share = 0.1;
constexpr float tolerance = 0.02F;
constexpr int timed_rounds = 3;

struct Sample {
    Position position;
    std::vector<std::string> commands;  // which set it up over GTP
};

// Spread over the game, but a ko is never passed by.
void add_game(Evaluator& evaluator, int size, const Rules& rules, Random& random,
              std::vector<Sample>& samples) {
    const VertexSet stones = handicap_stones(size, rules.handicap);
    Sample now{Position({size, {stones, {}}, stones.empty() ? Stone::black : Stone::white}, rules),
               {fmt::format("boardsize {}", size), "clear_board",
                rules.by_territory() ? "kata-set-rules japanese" : "kata-set-rules chinese-kgs",
                fmt::format("komi {}", rules.komi)}};
    if (!stones.empty()) now.commands.push_back("set_free_handicap " + vertex_names(stones, size));
    FeatureEncoder encoder;
    const int interval = size * size / positions_per_game;
    for (int taken = 0, since = 0; taken < positions_per_game;) {
        Position& position = now.position;
        const NetOutput output = evaluator.evaluate(encoder.encode(search_position(position)));
        Vertex move = move_at_cell(std::ranges::max_element(output.policy) - output.policy.begin(), size);
        // KataGo treats a second pass on the same board as the end, so only its last position follows one.
        while (move == pass || random.fraction() < random_move_share) {
            const std::vector<Vertex> legal = position.legal_moves();
            move = random.pick(legal);
            if (legal.size() == 1) break;
        }
        if (taken == positions_per_game - 1) move = pass;
        const Stone colour = position.board().turn();
        now.commands.push_back(
            fmt::format("play {} {}", colour == Stone::black ? 'b' : 'w', vertex_name(move, size)));
        position.play_unchecked(colour, move);
        if (++since < interval && position.board().ko() == nowhere && move != pass) continue;
        samples.push_back(now);
        since = 0;
        ++taken;
    }
}

std::vector<Sample> make_samples(Evaluator& evaluator) {
    const std::array<Rules, 4> rules{
        {{}, {RuleSet::japanese, 6.5}, {RuleSet::chinese, 0.5, 2}, {RuleSet::chinese, 6}}};
    Random random(1);
    std::vector<Sample> samples;
    for (std::size_t game = 0; game < compared_sizes.size(); ++game)
        add_game(evaluator, compared_sizes[game], rules[game % rules.size()], random, samples);
    return samples;
}

// The words of the reply.
std::vector<std::string> ask_peer(Subprocess& peer, const std::string& command) {
    peer.send(command);
    std::vector<std::string> words;
    for (auto line = arena::read_line(peer); !line || !line->empty() || words.empty();
         line = arena::read_line(peer)) {
        if (!line) throw std::runtime_error(line.error().english());
        for (const std::string_view word : split_words(*line)) words.emplace_back(word);
    }
    if (words.front() != "=") throw std::runtime_error(command + ": " + join(words, " "));
    return words;
}

NetOutput peer_output(Subprocess& peer, const Board& board) {
    const std::vector<std::string> words = ask_peer(peer, "kata-raw-nn 0");
    const auto number = [&](const char* key, int index = 0) {
        const auto place = std::ranges::find(words, key) - words.begin();
        return static_cast<float>(parse_decimal(words.at(place + 1 + index)).value_or(0));  // NAN: illegal
    };
    const auto sign = static_cast<float>(-sign_of(board.turn()));
    NetOutput output{.win_rate = 0.5F + sign * (number("whiteWin") - number("whiteLoss")) / 2,
                     .lead = sign * number("whiteLead")};
    for (int cell = 0; cell < board.point_count(); ++cell) {
        output.policy[cell] = number("policy", cell);
        output.ownership[cell] = sign * number("whiteOwnership", cell);
    }
    output.policy[board.point_count()] = number("policyPass");
    return output;
}

float widest_gap(std::span<const float> ours, std::span<const float> theirs) {
    float widest = 0;
    for (std::size_t index = 0; index < ours.size(); ++index)
        widest = std::max(widest, std::abs(ours[index] - theirs[index]));
    return widest;
}

bool agrees(Evaluator& evaluator, Subprocess& peer, const std::vector<Sample>& samples) {
    ask_peer(peer, "kata-set-param rootPolicyOptimism 0");  // or later networks mix in a second policy
    float policy = 0, win_rate = 0, lead = 0, ownership = 0;
    int kos = 0, ladders = 0;
    for (const auto& [position, commands] : samples) {
        for (const std::string& command : commands) ask_peer(peer, command);
        const NetOutput ours = evaluator.evaluate(FeatureEncoder().encode(search_position(position)));
        const NetOutput theirs = peer_output(peer, position.board());
        const float gap = widest_gap(ours.policy, theirs.policy);
        if (std::max(gap, std::abs(ours.win_rate - theirs.win_rate)) > tolerance)
            fmt::print("They differ after: {}\n", join(commands, "; "));
        policy = std::max(policy, gap);
        win_rate = std::max(win_rate, std::abs(ours.win_rate - theirs.win_rate));
        lead = std::max(lead, std::abs(ours.lead - theirs.lead));
        ownership = std::max(ownership, widest_gap(ours.ownership, theirs.ownership));
        kos += static_cast<int>(position.board().ko() != nowhere);
        ladders += static_cast<int>(!ladders_on(position.board()).starts.empty());
    }
    fmt::print(
        "{} positions, {} with a ko and {} with a ladder to start. The largest differences:\n"
        "policy {:.4f}, win rate {:.4f}, lead {:.3f}, ownership {:.4f}\n",
        samples.size(), kos, ladders, policy, win_rate, lead, ownership);
    return std::max(policy, win_rate) <= tolerance;
}

// Ours, from the board to the opinion, with nothing remembered.
double own_rate(Evaluator& evaluator, const std::vector<Sample>& samples, int size) {
    const std::clock_t start = std::clock();
    int count = 0;
    for (int round = 0; round < timed_rounds; ++round) {
        for (const Sample& sample : samples) {
            if (sample.position.size() != size) continue;
            evaluator.evaluate(FeatureEncoder().encode(search_position(sample.position)), round);
            ++count;
        }
    }
    return count * static_cast<double>(CLOCKS_PER_SEC) / static_cast<double>(std::clock() - start);
}

// KataGo's, in a search, so that no printing is counted. Its cache is cleared, and a playout that finds its
// position there all the same counts as an evaluation.
double peer_rate(Subprocess& peer, const std::vector<Sample>& samples, int size) {
    constexpr int visits = 30;
    ask_peer(peer, fmt::format("kata-set-param maxVisits {}", visits));
    arena::Seconds spent{};
    int count = 0;
    for (const auto& [position, commands] : samples) {
        if (position.size() != size || position.opponent_passed()) continue;
        for (const std::string& command : commands) ask_peer(peer, command);
        ask_peer(peer, "clear_cache");
        const arena::Seconds before = arena::cpu_of_process_tree(peer.pid());
        ask_peer(peer, position.board().turn() == Stone::black ? "genmove b" : "genmove w");
        spent += arena::cpu_of_process_tree(peer.pid()) - before;
        count += visits;
    }
    return count / spent.count();
}

int measure_network(const std::string& path, const std::string& command) {
    const auto bytes = search::read_weights_file(path, {});
    const auto network = bytes ? read_network(*bytes) : bytes.failure();
    if (!network) throw std::runtime_error(network.error().english());
    const auto peer = command.empty() ? std::unique_ptr<Subprocess>() : Subprocess::start(command);
    if (!peer) throw std::runtime_error(peer.error().english());

    Evaluator evaluator(*network);
    const std::vector<Sample> samples = make_samples(evaluator);
    const bool is_right = !*peer || agrees(evaluator, **peer, samples);
    for (const int size : {9, 13, 19}) {
        fmt::print("{0}x{0}: {1:.0f} evaluations a second of CPU", size, own_rate(evaluator, samples, size));
        fmt::print("{}\n", *peer ? fmt::format("; KataGo {:.0f}", peer_rate(**peer, samples, size)) : "");
    }
    return is_right ? 0 : 1;
}

}  // namespace
}  // namespace qiguan::go

int main(int count, char** words) try {
    if (count < 2) throw std::runtime_error("name a network, and perhaps KataGo's command line");
    return qiguan::go::measure_network(words[1], count > 2 ? words[2] : "");
} catch (const std::exception& error) {
    std::fprintf(stderr, "go_network: %s\n", error.what());
    return 1;
}
