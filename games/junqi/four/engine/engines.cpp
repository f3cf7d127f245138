#include "games/junqi/four/engine/engines.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <stop_token>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "games/junqi/common/rules/formations.h"
#include "games/junqi/four/engine/search.h"
#include "games/junqi/four/game.h"
#include "games/junqi/four/rules/notation.h"
#include "search/softmax_choice.h"

namespace qiguan::junqi::four {
namespace {

struct Level {
    std::uint64_t nodes;
    double temperature;  // in points
};

constexpr std::array<Level, highest_level> levels{
    {{0, 17}, {0, 13}, {0, 10}, {0, 7.7}, {0, 5.7}, {250, 6}, {250, 4.3}, {250, 2.7}, {250, 1}, {20'000, 0}}};
constexpr double nominal_nodes_per_second = 1'000'000;
constexpr int moves_to_plan_for = 60;

// Answers in the set-up phase, and otherwise passes on the checked State.
class SeatEngine : public Engine {
public:
    Result<Analysis> think(const Game& view, Seat seat, const SearchLimits& limits, std::stop_token stop,
                           const Progress& /*progress*/) final {
        const auto* game = dynamic_cast<const FourPlayerGame*>(&view);
        if (game == nullptr) return fail("This engine plays only Junqi.");
        if (!game->state()) {
            if (!view.status().may_act[seat]) return fail("This side's layout is already final.");
            Random random(limits.seed);
            return Analysis{
                .lines = {{.actions = {"layout " + text_of(random_layout(random))}, .score = {.lead = 0}}}};
        }
        const State& state = *game->state();
        if (state.position().is_decided()) return fail("junqi|The game is over.");
        if (state.position().turn() != seat) return fail("junqi|It is not your turn.");
        if (!state.sight().sees_all() && state.sight().viewer != seat)
            return fail("In a dark game the engine needs the view of the side to move.");
        return choose(Outlook(state), limits, std::move(stop));
    }

private:
    virtual Analysis choose(const Outlook& outlook, const SearchLimits& limits, std::stop_token stop) = 0;
};

class Strategist final : public SeatEngine {
    Analysis choose(const Outlook& outlook, const SearchLimits& limits, std::stop_token stop) override {
        std::optional<Level> level;
        if (limits.level) level = levels[std::clamp(*limits.level, lowest_level, highest_level) - 1];
        search::Limiter limiter(limits.at_speed(nominal_nodes_per_second), std::move(stop),
                                level ? std::optional(level->nodes) : std::nullopt, moves_to_plan_for);
        Random random(limits.seed);
        const SearchResult result = search_moves(outlook, limiter, random.next());

        Analysis analysis{.depth = result.depth, .nodes = result.nodes};
        for (const RootMove& root_move : result.moves) {
            const double lead = outlook.lead + root_move.gain;
            Score score{search::expectation_of(lead, big_lead), lead};
            if (root_move.wins_game) score = {1, lead, 1};
            analysis.lines.push_back({{text_of(root_move.move)}, score});
        }
        if (level) search::softmax_choice(analysis.lines, level->temperature, random);
        int kept = 0;
        std::erase_if(analysis.lines, [&](const PrincipalVariation& line) {
            return kept++ >= std::max(limits.lines, 1) && line.actions.front() != limits.also_score;
        });
        return analysis;
    }
};

// It makes the attack that is expected to gain most. If none would gain, it steps towards an enemy's flag.
class Greedy final : public SeatEngine {
    static int distance_to_flag(const Outlook& outlook, Square from) {
        const Position& position = outlook.state.position();
        int least = 2 * board_side;
        for (PieceId piece = 0; piece < no_piece; ++piece) {
            const Square square = position.square_of(piece);
            if (square == no_square || !outlook.is_enemy(piece) || outlook.fighters[piece].belief[flag] == 0)
                continue;
            least = std::min(least, std::abs(point_of(square).x - point_of(from).x) +
                                        std::abs(point_of(square).y - point_of(from).y));
        }
        return least;
    }

    // Any gain outranks a quiet move, and any quiet move a loss.
    static std::pair<float, int> merit_of(const Outlook& outlook, Move move) {
        const Position& position = outlook.state.position();
        const Kind kind = position.kind_at(move.from);
        const float worth = outlook.fighters[position.piece_at(move.from)].worth[kind];
        if (!position.is_empty(move.to))
            return {
                outlook.prospect(kind, worth, outlook.fighters[position.piece_at(move.to)], move.to, 0).gain,
                0};
        return {is_headquarters(move.to) ? -worth : 0,
                std::clamp(distance_to_flag(outlook, move.from) - distance_to_flag(outlook, move.to), -1, 1)};
    }

    Analysis choose(const Outlook& outlook, const SearchLimits& limits, std::stop_token /*stop*/) override {
        std::vector<Move> moves = outlook.state.position().moves();
        Random(limits.seed).shuffle(moves);
        const Move best = std::ranges::max(moves, {}, [&](Move move) { return merit_of(outlook, move); });
        return {.lines = {{{text_of(best)}}}, .depth = 1, .nodes = moves.size(), .scored = false};
    }
};

}  // namespace

EngineKind strategist_engine() {
    return {
        .id = "strategist",
        .title = msg("engine|strategist"),
        .description = msg("Plays for its team, guards both flags, and reasons about hidden pieces without "
                           "ever seeing them."),
        .create = [](const Options&) -> std::unique_ptr<Engine> { return std::make_unique<Strategist>(); }};
}

EngineKind greedy_engine() {
    return {.id = "greedy",
            .title = msg("engine|greedy"),
            .description =
                msg("Makes the attack that promises most, or else marches on a flag. It has no levels."),
            .create = [](const Options&) -> std::unique_ptr<Engine> { return std::make_unique<Greedy>(); }};
}

}  // namespace qiguan::junqi::four
