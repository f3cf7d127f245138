#include "games/junqi/two/engine/classic.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <memory>
#include <optional>
#include <stop_token>
#include <utility>

#include "core/base/random.h"
#include "games/junqi/common/rules/formations.h"
#include "games/junqi/two/engine/engine_base.h"
#include "games/junqi/two/rules/notation.h"
#include "search/softmax_choice.h"

namespace qiguan::junqi {
namespace {

constexpr int open_depth = 4;
constexpr int dark_depth = 2;
// Scores are in thirds, because a bomb is worth a third of the enemy's strongest soldier.
constexpr int thirds = 3;
constexpr ByKind<int> baseline_values{45, 36, 20, 12, 7, 4, 2, 1, 5, 6, 0, 9999};
constexpr int no_move_penalty = 9999 * thirds;
constexpr int minimax_infinity = 1'000'000;
constexpr double classic_lead_scale = 30;

int baseline_total(const Position& position, Army army) {
    int total = 0;
    for (const Kind kind : all_kinds) total += thirds * baseline_values[kind] * position.alive({army, kind});
    for (const Kind kind : all_kinds)
        if (is_soldier(kind) && position.alive({enemy_of(army), kind}) > 0)
            return total + baseline_values[kind] * position.alive({army, bomb});
    return total;
}

class Minimax {
public:
    Minimax(const Position& root, search::Limiter& limiter) : limiter_(limiter) {
        for (const Army army : both_armies) flags_[army] = root.alive({army, flag});
    }

    std::uint64_t nodes() const { return nodes_; }

    int score(const Position& position, int depth, int alpha, int beta) {
        const Army turn = position.turn();
        const auto material = [&] {
            return baseline_total(position, turn) - baseline_total(position, enemy_of(turn));
        };
        if (limiter_.spent(++nodes_) || position.alive({turn, flag}) < flags_[turn]) return material();
        if (!position.can_act()) return material() - no_move_penalty;
        if (depth == 0) return material();

        // Trying the attacks first only saves time: the score is the same in any order.
        int best = -minimax_infinity;
        for (const Bitboard wanted : {position.face_up(), ~position.face_up()})
            for (const Square from : Squares{position.movers(turn)})
                for (const Square to : Squares{position.targets(from) & wanted}) {
                    Position next = position;
                    next.play({from, to});
                    best = std::max(best, -score(next, depth - 1, -beta, -std::max(alpha, best)));
                    if (best >= beta) return best;
                }
        return best;
    }

private:
    search::Limiter& limiter_;
    ByArmy<int> flags_{};
    std::uint64_t nodes_ = 0;
};

bool escapes(const Position& position, Move move) {
    if (position.battle(move) != Battle::none) return false;
    Position after = position;
    after.play(move);
    for (const Square hunter : Squares{position.movers(after.turn())})
        if (has(position.targets(hunter), move.from) &&
            position.battle({hunter, move.from}) == Battle::wins && !has(after.targets(hunter), move.to))
            return true;
    return false;
}

Kind guessed_kind(const HiddenPiece& piece, const HiddenPieces& hidden_pieces) {
    ByKind<int> weights{};
    int total = 0;
    int soldiers = 0;
    int strengths = 0;
    for (const Kind kind : all_kinds) {
        if (kind == flag || !piece.may_be(kind)) continue;
        const auto known = std::ranges::count_if(hidden_pieces, [&](const HiddenPiece& other) {
            return &other != &piece && other.kinds == only(kind);
        });
        weights[kind] = std::max(full_army[kind] - static_cast<int>(known), 0);
        total += weights[kind];
        if (!is_soldier(kind)) continue;
        soldiers += weights[kind];
        strengths += weights[kind] * (engineer + 1 - kind);
    }
    if (2 * weights[mine] >= total) return mine;
    if (soldiers == 0) return bomb;
    return static_cast<Kind>(engineer + 1 - (2 * strengths + soldiers) / (2 * soldiers));
}

class Classic final : public EngineBase {
    Layout arrange(const Rules& /*rules*/, Random& random) const override { return random_layout(random); }

    Analysis choose(const State& state, const SearchLimits& limits, std::stop_token stop,
                    const Progress& /*progress*/) override {
        Random random(derive_seed(limits.seed, state.position().key()));
        if (state.rules().mode == Mode::flip)
            return {.lines = {{.actions = {text_of(by_six_priorities(state, random))}}}, .scored = false};

        // The depth is what defines this player, so no clock or level cuts it short.
        search::Limiter limiter({}, std::move(stop), std::nullopt, 1);
        const auto& deductions = state.deductions();
        const int depth = std::max(limits.depth.value_or(deductions ? dark_depth : open_depth), 1);
        const BestMoves best = minimax(
            deductions ? guessed_board(state.position(), *deductions) : state.position(), depth, limiter);
        const double lead = static_cast<double>(best.score) / thirds;
        const Score score{.expectation = search::expectation_of(lead, classic_lead_scale), .lead = lead};
        return {.lines = {{{text_of(random.pick(best.moves))}, score}}, .depth = depth, .nodes = best.nodes};
    }
};

}  // namespace

EngineKind classic_engine() {
    return {.id = "classic",
            .title = msg("engine|classic"),
            .description = msg("The textbook opponents: six priorities in flip mode, a four-ply minimax in "
                               "open mode, and one guessed board in dark mode."),
            .create = [](const Options&) -> std::unique_ptr<Engine> { return std::make_unique<Classic>(); }};
}

Move by_six_priorities(const State& state, Random& random) {
    using Priority = bool (*)(const Position&, Move);
    constexpr std::array<Priority, 4> priorities{
        [](const Position& position, Move move) { return position.battle(move) == Battle::wins; },
        escapes,
        [](const Position&, Move move) { return !has(camps, move.from) && has(camps, move.to); },
        [](const Position& position, Move move) { return position.battle(move) == Battle::both; },
    };
    const MoveList moves = state.moves();
    for (const Priority priority : priorities)
        for (const Move move : moves)
            if (!move.is_flip() && priority(state.position(), move)) return move;
    const std::size_t flips = std::popcount(state.position().face_down());
    return flips > 0 ? moves[moves.size() - 1 - random.below(flips)] : moves[0];
}

Position guessed_board(const Position& view, const Deductions& deductions) {
    Position board = view;
    Square flag_square = no_square;
    for (const Square square : Squares{view.pieces(deductions.enemy())}) {
        board.relabel(square, guessed_kind(deductions.at(square), deductions.hidden_pieces()));
        // File b comes first, and is on the left for the player who faces Blue.
        if (deductions.at(square).may_be(flag) && (flag_square == no_square || deductions.enemy() == red))
            flag_square = square;
    }
    if (flag_square != no_square) board.relabel(flag_square, flag);
    return board;
}

BestMoves minimax(const Position& position, int depth, search::Limiter& limiter) {
    Minimax search(position, limiter);
    BestMoves best{.score = -minimax_infinity};
    for (const Move move : position.moves()) {
        Position next = position;
        next.play(move);
        // Alpha is one below the best so far, so that a tie can be told from a worse move.
        const int score = -search.score(next, depth - 1, -minimax_infinity, 1 - best.score);
        if (limiter.spent(search.nodes()) && !best.moves.empty()) break;
        if (score > best.score) best = {.score = score};
        if (score == best.score) best.moves.push_back(move);
    }
    best.nodes = search.nodes();
    return best;
}

}  // namespace qiguan::junqi
