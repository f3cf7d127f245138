#include "games/go/solver/capture.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

namespace qiguan::go {
namespace {

class CaptureFight {
public:
    struct State {
        Board board;
        bool defender_has_threats = true;
        int threats = ko_threats;
        int quiet_moves = 0;  // that the attacker has left
    };

    CaptureFight(const Board& board, Vertex target, int liberties)
        : target_(target), owner_(board.at(target)), most_liberties_(liberties) {}

    Stone owner() const { return owner_; }
    State state_of(const Board& board, Fate most) const {
        return {board, most == Fate::dead, ko_threats, most_liberties_};
    }

    Role mover(const State& state) const {
        return state.board.turn() == owner_ ? Role::defender : Role::attacker;
    }
    static int captures(const State& state) {
        return state.board.captures_by(Color::first) + state.board.captures_by(Color::second);
    }
    static std::uint64_t hash(const State& state) {
        const int rest = state.board.ko() << 16 | state.threats << 12 | state.quiet_moves << 4 |
                         static_cast<int>(state.board.turn()) << 1 | (state.defender_has_threats ? 1 : 0);
        return state.board.hash() ^ Random(static_cast<std::uint64_t>(rest)).next();
    }

    bool play(State& state, Vertex move) const {
        Board& board = state.board;
        const bool attacks = board.turn() != owner_;
        if (move != pass && board.is_suicide(move)) return false;
        if (move == board.ko() && (attacks == state.defender_has_threats || state.threats-- == 0))
            return false;
        const bool is_forced = attacks && move != pass && answers_atari(board, move);
        board.play_unchecked(move);
        return !attacks || is_forced || board.liberty_count(target_) < 2 || state.quiet_moves-- > 0;
    }

    std::optional<Role> examine(const State& state, CostedMoves& moves) const {
        const Board& board = state.board;
        if (board.at(target_) != owner_) return Role::attacker;
        const int liberties = board.liberty_count(target_);
        if (liberties > most_liberties_ || liberties - 2 > state.quiet_moves) return Role::defender;
        list_moves(board, moves);
        return std::nullopt;
    }

private:
    static constexpr std::uint16_t liberty_cost = 2;
    static constexpr std::uint16_t neighbour_cost = 4;
    static constexpr std::uint16_t distant_cost = 10;

    static bool answers_atari(const Board& board, Vertex move) {
        return std::ranges::any_of(board.chains_around(move),
                                   [&](Vertex chain) { return board.liberty_count(chain) == 1; });
    }

    // Each point once, at the cost that it is first given.
    struct Candidates {
        const Board& board;
        CostedMoves& moves;
        VertexSet points;
        VertexSet chains;

        void add(Vertex point, std::uint16_t cost) {
            if (board.at(point) != Stone::empty || points.contains(point) || moves.size() > most_points / 4)
                return;
            points.insert(point);
            moves.push_back({point, cost});
        }
        template <class Visit>
        void around_chain(Vertex chain, const Visit& visit) const {
            board.for_each_stone(chain, [&](Vertex stone) {
                for (const Vertex next : neighbours(stone)) visit(next);
            });
        }
        // False if the chain has more than so many liberties, or has been added already.
        bool add_liberties(Vertex stone, int most, std::uint16_t cost) {
            if (board.liberty_count(stone) > most || chains.contains(board.chain_at(stone))) return false;
            chains.insert(board.chain_at(stone));
            around_chain(stone, [&](Vertex next) { add(next, cost); });
            return true;
        }
    };

    void list_moves(const Board& board, CostedMoves& moves) const {
        const int liberties = board.liberty_count(target_);
        const bool attacks = board.turn() != owner_;
        const Stone enemy = opposite(owner_);
        Candidates candidates{board, moves};
        candidates.add_liberties(target_, liberties, liberty_cost);
        const VertexSet direct = candidates.points;
        // The chains around it that are no better off, and the captures that would relieve them.
        const auto add_enemy = [&](Vertex point) {
            if (board.at(point) != enemy || !candidates.add_liberties(point, liberties, neighbour_cost) ||
                liberties == 1)
                return;
            candidates.around_chain(point, [&](Vertex next) {
                if (board.at(next) == owner_) candidates.add_liberties(next, 1, neighbour_cost);
            });
        };
        candidates.around_chain(target_, add_enemy);
        if (liberties == 1 && (!attacks || board.ko() == nowhere)) return;

        // Nets, jumps and approaches, and the fights over the chains that it would join.
        for (const Vertex liberty : direct)
            for (const Vertex next : neighbours(liberty)) {
                candidates.add(next, distant_cost);
                add_enemy(next);
                if (board.at(next) == owner_ && candidates.add_liberties(next, 3, distant_cost))
                    candidates.around_chain(next, add_enemy);
            }
        if (!attacks || board.ko() != nowhere) moves.push_back({pass, distant_cost});
    }

    Vertex target_;
    Stone owner_;
    int most_liberties_;
};

class CaptureReader final : public Reader {
public:
    CaptureReader(const Board& board, Vertex stone, int liberties, ProofContext& context)
        : stones_(board.chain_stones(stone)), fight_(board, stone, liberties), search_(fight_, context) {}

    const VertexSet& stones() const override { return stones_; }
    Stone owner() const override { return fight_.owner(); }
    // It does not tell a seki from an escape.
    Proof prove(const Board& board, Fate most) override {
        return search_.prove(fight_.state_of(board, most));
    }

    std::vector<Vertex> moves(const Board& board) const override {
        CostedMoves costed;
        fight_.examine(fight_.state_of(board, Fate::dead), costed);
        std::vector<Vertex> legal;
        for (const auto [move, cost] : costed)
            if (move != pass && board.is_legal(move)) legal.push_back(move);
        return legal;
    }

private:
    VertexSet stones_;
    CaptureFight fight_;
    ProofSearch<CaptureFight> search_;
};

}  // namespace

std::unique_ptr<Reader> capture_reader(const Board& board, Vertex stone, int liberties,
                                       ProofContext& context) {
    return std::make_unique<CaptureReader>(board, stone, liberties, context);
}

}  // namespace qiguan::go
