#include "games/go/solver/solver.h"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>

#include "games/go/engine/net_loader.h"
#include "games/go/solver/enclosure.h"
#include "games/go/solver/local_search.h"

namespace qiguan::go {
namespace {

constexpr Milliseconds usual_solving_time{3000};
// Of the time. The rest is for loading the network.
constexpr double network_share = 0.3;
constexpr double reading_share = 0.65;
// A modest core's, for limits that are counted in nodes.
constexpr double evaluations_per_second = 700;
constexpr double proof_nodes_per_second = 500'000;
// Each round of reading allows a group three times the nodes of the last, so a hard one starves no other.
constexpr std::uint64_t first_round_nodes = 10'000;
// A few stones are light: they may be given up, or run, and the area that is read for them is a poor guess.
constexpr int fewest_group_stones = 4;
constexpr int most_capture_liberties = 3;

// Stones that may be what the problem is about.
struct Stake {
    Goal goal;
    std::unique_ptr<Reader> reader;
    bool is_read = false;
    bool is_urgent = false;  // moving first changes their fate, to `goal.fate`

    bool is_outright() const { return is_urgent && (goal.fate == Fate::dead || goal.fate == Fate::alive); }
};

// The enclosed groups and then the enemy chains that are short of liberties, each the largest first.
std::vector<Stake> stakes_on(const Board& board, ProofContext& context) {
    std::vector<Vertex> chains;
    for (const Vertex stone : points_of(board, Stone::black) | points_of(board, Stone::white))
        if (board.chain_at(stone) == stone) chains.push_back(stone);
    std::ranges::stable_sort(chains, std::greater{}, [&](Vertex chain) { return board.stone_count(chain); });

    std::vector<Stake> stakes;
    VertexSet grouped;
    for (const Vertex chain : chains) {
        const Goal goal{board.at(chain) == board.turn() ? Goal::Kind::live : Goal::Kind::kill, chain};
        auto reader = grouped.contains(chain) ? nullptr : reader_for(goal, board, context);
        if (!reader || reader->stones().size() < fewest_group_stones) continue;
        grouped |= reader->stones();
        stakes.push_back({goal, std::move(reader)});
    }
    std::ranges::stable_sort(stakes, std::greater{},
                             [](const Stake& stake) { return stake.reader->stones().size(); });
    for (const Vertex chain : chains) {
        const Goal goal{Goal::Kind::capture, chain};
        if (board.at(chain) != board.turn() && board.liberty_count(chain) <= most_capture_liberties)
            stakes.push_back({goal, reader_for(goal, board, context)});
    }
    return stakes;
}

// The fates that the side to move would aim for, the best first.
std::vector<Fate> aims_of(const Goal& goal) {
    if (goal.kind == Goal::Kind::live) return {Fate::alive, Fate::seki, Fate::ko};
    return {Fate::dead, Fate::ko};
}

// Finds the best fate to be had on `best`, which is the board itself or the board after a move.
void read_stake(Stake& stake, const Board& board, const Board& best) {
    for (const Fate fate : aims_of(stake.goal)) {
        const std::optional<bool> reached = stake.reader->reaches(best, board.turn(), fate);
        if (!reached) return;
        if (!*reached) continue;
        const std::optional<bool> anyway = stake.reader->reaches(after_move(board, pass), board.turn(), fate);
        stake.goal.fate = fate;
        stake.is_urgent = anyway != true;
        stake.is_read = anyway.has_value();
        return;
    }
    stake.is_read = true;
}

// Reads until a stake is won outright and has no unread one before it, or the time is up. Then it keeps the
// urgent ones, with any ko or seki last.
void read_stakes(std::vector<Stake>& stakes, const Board& board, const Board& best, ProofContext& context) {
    bool all_read = false;
    for (std::uint64_t nodes = first_round_nodes; !all_read && !context.is_out_of_time(); nodes *= 3) {
        all_read = true;
        for (Stake& stake : stakes) {
            context.allow(nodes);
            if (!stake.is_read) read_stake(stake, board, best);
            all_read &= stake.is_read;
            if (stake.is_read && stake.is_outright()) break;
        }
    }
    std::erase_if(stakes, [](const Stake& stake) { return !stake.is_urgent; });
    std::ranges::stable_partition(stakes, &Stake::is_outright);
}

// The first of the ranked moves that is proven to reach the goal.
std::optional<Vertex> proven_move(Stake& stake, const Board& board, const std::vector<Vertex>& ranked,
                                  ProofContext& context) {
    const std::vector<Vertex> relevant = stake.reader->moves(board);
    // Once the time is up the table still holds the move that the proof used.
    for (const Vertex move : ranked) {
        context.allow(context.nodes() / 4 + first_round_nodes);
        if (std::ranges::count(relevant, move) > 0 &&
            stake.reader->reaches(after_move(board, move), board.turn(), stake.goal.fate) == true)
            return move;
    }
    return std::nullopt;
}

}  // namespace

Result<Solution> solve_problem(const Board& board, const SearchLimits& limits, const std::stop_token& stop) {
    const auto loader = NetLoader::of({});
    const Result<Network>* network = loader->wait(stop, {});
    if (!network) return fail("The search was stopped.");
    if (!*network) return network->failure();
    const auto share_of_time = [&](double share, double nodes_per_second) {
        const auto time =
            std::chrono::duration_cast<Milliseconds>(limits.move_time.value_or(usual_solving_time) * share);
        const SearchLimits part{
            .move_time = time, .cpu_time = limits.cpu_time, .time_in_nodes = limits.time_in_nodes};
        return search::Limiter(part.at_speed(nodes_per_second), stop, {}, 1);
    };
    search::Limiter network_limiter = share_of_time(network_share, evaluations_per_second);
    const std::vector<Vertex> ranked = rank_local_moves(**network, board, network_limiter);
    if (ranked.empty()) return Solution{};

    search::Limiter limiter = share_of_time(reading_share, proof_nodes_per_second);
    ProofContext context(limiter);
    std::vector<Stake> stakes = stakes_on(board, context);
    std::erase_if(stakes, [](const Stake& stake) { return stake.goal.kind == Goal::Kind::capture; });
    read_stakes(stakes, board, board, context);
    for (Stake& stake : stakes)
        if (const auto move = proven_move(stake, board, ranked, context)) return Solution{*move, stake.goal};
    return Solution{ranked.front()};
}

std::optional<Goal> find_goal(const Board& board, std::optional<Vertex> move, ProofContext& context) {
    std::vector<Stake> stakes = stakes_on(board, context);
    read_stakes(stakes, board, move ? after_move(board, *move) : board, context);
    const auto found = std::ranges::find_if(stakes, &Stake::is_read);
    return found == stakes.end() ? std::nullopt : std::optional(found->goal);
}

}  // namespace qiguan::go
