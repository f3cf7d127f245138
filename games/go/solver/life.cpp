#include "games/go/solver/life.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace qiguan::go {
namespace {

// The points of a window, row by row, with an unused bit after each row.
__extension__ using Bits = unsigned __int128;
constexpr int window_bits = 128;
constexpr int most_empty_points = 40;

Bits bit_at(int index) {
    return Bits{1} << index;
}
Bits lowest_bit(Bits bits) {
    return bits & -bits;
}
int lowest_index(Bits bits) {
    const auto low = static_cast<std::uint64_t>(bits);
    return low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(static_cast<std::uint64_t>(bits >> 64));
}
// For sparse sets, on which it beats the library's call.
int bit_count(Bits bits) {
    int count = 0;
    for (; bits != 0; bits &= bits - 1) ++count;
    return count;
}

// The smallest rectangle around some points.
class Window {
public:
    explicit Window(const VertexSet& points) {
        int right = 0;
        int bottom = 0;
        for (const Vertex point : points) {
            left_ = std::min(left_, column_of(point));
            right = std::max(right, column_of(point));
            top_ = std::min(top_, row_of(point));
            bottom = std::max(bottom, row_of(point));
        }
        step_ = right - left_ + 2;
        bits_ = step_ * (bottom - top_ + 1) - 1;
        for (int index = 0; fits() && index < bits_; ++index)
            if (index % step_ != step_ - 1) all_ |= bit_at(index);
    }

    bool fits() const { return bits_ <= window_bits; }
    Bits all() const { return all_; }
    Vertex vertex(int index) const { return vertex_at(left_ + index % step_, top_ + index / step_); }

    template <class Test>
    Bits where(const Test& test) const {
        Bits bits = 0;
        for (Bits rest = all_; rest != 0; rest &= rest - 1)
            if (test(vertex(lowest_index(rest)))) bits |= lowest_bit(rest);
        return bits;
    }
    Bits bits_of(const VertexSet& points) const {
        return where([&](Vertex point) { return points.contains(point); });
    }

    // The mask tells the compiler that a shift stays within a word.
    Bits up(Bits bits) const { return bits >> (step_ & 63); }
    Bits down(Bits bits) const { return bits << (step_ & 63); }
    Bits beside(Bits bits) const { return (bits << 1 | bits >> 1 | up(bits) | down(bits)) & all_; }
    std::array<Bits, 4> diagonals(Bits bits) const {
        const Bits above = up(bits);
        const Bits below = down(bits) & all_;
        return {above << 1 & all_, above >> 1 & all_, below << 1 & all_, below >> 1 & all_};
    }
    Bits flood(Bits seeds, Bits within) const {
        for (Bits before = 0; before != seeds;) {
            before = seeds;
            seeds |= beside(seeds) & within;
        }
        return seeds;
    }

private:
    int left_ = largest_size;
    int top_ = largest_size;
    int step_ = 0;
    int bits_ = 0;
    Bits all_ = 0;
};

class LifeFight {
public:
    static constexpr std::uint16_t pass_move = window_bits;
    static constexpr std::uint8_t no_ko = UINT8_MAX;

    struct State {
        Bits attackers = 0;
        Bits defenders = 0;
        Role mover = Role::attacker;
        Fate most = Fate::dead;  // what the attacker must hold the group to
        std::uint8_t ko = no_ko;
        std::uint8_t threats = ko_threats;
        int captures = 0;
    };

    LifeFight(const Board& board, const Enclosure& enclosure, const Window& window)
        : window_(window),
          owner_(enclosure.owner),
          group_(window.bits_of(enclosure.group)),
          area_(window.bits_of(enclosure.area)),
          friends_(window.bits_of(enclosure.friends)),
          outside_(window.bits_of(points_of(board, Stone::empty)) & ~area_),
          edge_(window.where([&](Vertex point) { return board.line_of(point) == 1; })),
          attacker_anchors_(anchors(board, opposite(owner_)) | outside_ | window.beside(outside_)),
          defender_anchors_(anchors(board, owner_) | friends_),
          needed_((bit_count(group_) + 1) / 2) {}

    const Window& window() const { return window_; }

    State state_of(const Board& board, Fate most) const {
        const Bits ko = window_.where([&](Vertex point) { return point == board.ko(); });
        return {.attackers = window_.where([&](Vertex point) { return board.at(point) == opposite(owner_); }),
                .defenders = window_.where([&](Vertex point) { return board.at(point) == owner_; }),
                .mover = board.turn() == owner_ ? Role::defender : Role::attacker,
                .most = most,
                .ko = ko != 0 ? static_cast<std::uint8_t>(lowest_index(ko)) : no_ko,
                .captures = board.captures_by(Color::first) + board.captures_by(Color::second)};
    }

    static Role mover(const State& state) { return state.mover; }
    static int captures(const State& state) { return state.captures; }
    static std::uint64_t hash(const State& state) {
        std::uint64_t hash = static_cast<std::uint64_t>(state.mover) |
                             static_cast<std::uint64_t>(state.most) << 8 | std::uint64_t{state.ko} << 16 |
                             std::uint64_t{state.threats} << 24;
        for (const Bits part :
             {state.attackers, state.attackers >> 64, state.defenders, state.defenders >> 64}) {
            hash = (hash * 0x9e3779b97f4a7c15 ^ static_cast<std::uint64_t>(part)) * 0xbf58476d1ce4e5b9;
            hash ^= hash >> 32;
        }
        return hash;
    }

    bool play(State& state, std::uint16_t move) const {
        const bool attacks = state.mover == Role::attacker;
        if (move == state.ko) {
            // The threats are the defender's where the attacker must kill outright, and else the attacker's.
            if (attacks == (state.most == Fate::dead) || state.threats == 0) return false;
            --state.threats;
        }
        state.mover = attacks ? Role::defender : Role::attacker;
        state.ko = no_ko;
        if (move == pass_move) return true;

        Bits& own = attacks ? state.attackers : state.defenders;
        Bits& enemy = attacks ? state.defenders : state.attackers;
        const Bits stone = bit_at(move);
        const Bits around = window_.beside(stone);
        own |= stone;
        const Bits breathing = window_.beside(window_.all() & ~(own | enemy));
        Bits taken = 0;
        if ((around & enemy & ~breathing) != 0)
            taken =
                enemy & ~window_.flood(
                            enemy & (breathing | (attacks ? defender_anchors_ : attacker_anchors_)), enemy);
        if (taken == 0)
            return (stone & breathing) != 0 ||
                   (window_.flood(stone, own) &
                    (breathing | (attacks ? attacker_anchors_ : defender_anchors_))) != 0;
        if ((around & ~enemy) == 0 && taken == lowest_bit(taken))
            state.ko = static_cast<std::uint8_t>(lowest_index(taken));
        enemy &= ~taken;
        state.captures += bit_count(taken);
        return true;
    }

    std::optional<Role> examine(const State& state, CostedMoves& moves) const {
        const Bits kept = state.defenders & group_;
        if (bit_count(kept) < needed_) return Role::attacker;
        const Bits wall = window_.flood(state.attackers & attacker_anchors_, state.attackers);
        const Bits reach = window_.flood(kept, area_ & ~wall);
        const Bits eyes = eye_points(wall, reach);
        const Bits room = eyes & ~state.defenders;
        if (is_hopeless(state, reach, eyes)) return Role::attacker;
        const Bits joined = window_.flood(friends_ & state.defenders, state.defenders);
        if (bit_count((joined | pass_alive(state, room)) & group_) >= needed_) return Role::defender;
        list_moves(state, reach, room, moves);
        return std::nullopt;
    }

private:
    // The points at which a chain of that colour leaves the window, and so is taken to be safe.
    Bits anchors(const Board& board, Stone colour) const {
        VertexSet inside;
        for (Bits rest = window_.all(); rest != 0; rest &= rest - 1)
            inside.insert(window_.vertex(lowest_index(rest)));
        return window_.bits_of(next_to((points_of(board, colour) | points_of(board, Stone::empty)) - inside));
    }

    // Where the wall leaves room for a true eye.
    Bits eye_points(Bits wall, Bits reach) const {
        const auto [a, b, c, d] = window_.diagonals(wall);
        const Bits two_corners = (a & b) | (c & d) | ((a | b) & (c | d));
        return reach & ~window_.beside(wall | outside_) & ~two_corners & ~(edge_ & (a | b | c | d));
    }

    bool has_two_apart(Bits points) const {
        const Bits first = lowest_bit(points);
        return (points & ~first & ~window_.beside(first)) != 0 || bit_count(points) > 2;
    }

    // No room for two eyes, no friend within reach, and too few stones inside for a seki.
    bool is_hopeless(const State& state, Bits reach, Bits eyes) const {
        constexpr int least_seki_stones = 3;
        Bits room = eyes & ~state.defenders;
        if (has_two_apart(room) || (window_.beside(reach) & friends_) != 0 ||
            bit_count(reach & state.attackers) >= least_seki_stones)
            return false;
        // Stones that can be given up may leave an eye under them.
        const Bits empty = window_.all() & ~(state.attackers | state.defenders);
        for (Bits rest = eyes & state.defenders; rest != 0;) {
            const Bits chain = window_.flood(lowest_bit(rest), state.defenders);
            rest &= ~chain;
            if (bit_count(state.defenders & group_ & ~chain) >= needed_ &&
                bit_count(window_.beside(chain) & empty) <= 1)
                room |= chain & eyes;
        }
        return !has_two_apart(room);
    }

    // Benson's algorithm: the chains that keep two eyes even if their owner always passes.
    Bits pass_alive(const State& state, Bits room) const {
        const Bits others = window_.all() & ~state.defenders;
        const Bits empty = others & ~state.attackers;
        const Bits spoilt = (others & ~area_) | (empty & ~window_.beside(state.defenders));
        Bits regions = others & ~window_.flood(spoilt, others);
        if (!has_two_apart(regions & room)) return 0;
        while (true) {
            Bits alive = 0;
            for (Bits rest = window_.beside(regions) & state.defenders; rest != 0;) {
                const Bits chain = window_.flood(lowest_bit(rest), state.defenders);
                rest &= ~chain;
                const Bits near = window_.beside(chain);
                const Bits vital =
                    window_.flood(regions & near, regions) & ~window_.flood(regions & empty & ~near, regions);
                if (window_.flood(lowest_bit(vital), vital) != vital) alive |= chain;
            }
            const Bits broken = regions & window_.beside(state.defenders & ~alive);
            if (broken == 0 || alive == 0) return alive;
            regions &= ~window_.flood(broken, regions);
        }
    }

    // The liberties of the chains among `stones` that have one, and of those that have two.
    std::array<Bits, 2> last_liberties(Bits stones, Bits colour, Bits empty) const {
        std::array<Bits, 2> found{};
        while (stones != 0) {
            const Bits chain = window_.flood(lowest_bit(stones), colour);
            stones &= ~chain;
            const Bits liberties = window_.beside(chain) & empty;
            const Bits more = liberties & (liberties - 1);
            if (more == lowest_bit(more)) found[more == 0 ? 0 : 1] |= liberties;
        }
        return found;
    }

    void list_moves(const State& state, Bits reach, Bits room, CostedMoves& moves) const {
        constexpr int highest_cost = 30;
        constexpr int lowest_cost = 2;
        constexpr int cost_per_point = 3;
        const bool attacks = state.mover == Role::attacker;
        const Bits empty = window_.all() & ~(state.attackers | state.defenders);
        const auto [inner_atari, inner_short] =
            last_liberties(reach & state.attackers, state.attackers, empty);
        const auto [own_atari, own_short] = last_liberties(reach & state.defenders, state.defenders, empty);
        const Bits playable = empty & (attacks ? reach | window_.beside(reach & state.defenders) : reach);
        for (Bits rest = playable; rest != 0; rest &= rest - 1) {
            const Bits point = lowest_bit(rest);
            const auto [a, b, c, d] = window_.diagonals(point);
            const Bits around = window_.beside(point);
            const bool fills_eye = !attacks && (around & ~state.defenders) == 0 && (point & own_atari) == 0;
            const int promise = 2 * bit_count(around & room) + bit_count((a | b | c | d) & room) +
                                ((point & room) != 0 ? 2 : 0) +
                                ((point & (inner_atari | own_atari)) != 0 ? 4 : 0) +
                                ((point & (attacks ? own_short : inner_short)) != 0 ? 2 : 0);
            const int cost =
                fills_eye ? 2 * highest_cost : std::max(highest_cost - cost_per_point * promise, lowest_cost);
            moves.push_back(
                {static_cast<std::uint16_t>(lowest_index(rest)), static_cast<std::uint16_t>(cost)});
        }
        // Whoever would be content with a seki may pass. The other may only wait out a ko.
        if (attacks == (state.most == Fate::seki) || state.ko != no_ko)
            moves.push_back({pass_move, highest_cost / 2});
    }

    Window window_;
    Stone owner_;
    Bits group_;
    Bits area_;
    Bits friends_;
    Bits outside_;  // the empty points beyond the area
    Bits edge_;
    Bits attacker_anchors_;  // a chain with a stone on one of these cannot be captured
    Bits defender_anchors_;
    int needed_;  // of the group's stones
};

class LifeReader final : public Reader {
public:
    LifeReader(const Board& board, const Enclosure& enclosure, const Window& window, ProofContext& context)
        : enclosure_(enclosure), fight_(board, enclosure, window), search_(fight_, context) {}

    const VertexSet& stones() const override { return enclosure_.group; }
    Stone owner() const override { return enclosure_.owner; }
    Proof prove(const Board& board, Fate most) override {
        return search_.prove(fight_.state_of(board, most));
    }

    std::vector<Vertex> moves(const Board& board) const override {
        CostedMoves costed;
        fight_.examine(fight_.state_of(board, Fate::dead), costed);
        std::stable_sort(costed.begin(), costed.end(),
                         [](CostedMove one, CostedMove another) { return one.cost < another.cost; });
        std::vector<Vertex> legal;
        for (const auto [move, cost] : costed)
            if (move != LifeFight::pass_move && board.is_legal(fight_.window().vertex(move)))
                legal.push_back(fight_.window().vertex(move));
        return legal;
    }

private:
    Enclosure enclosure_;
    LifeFight fight_;
    ProofSearch<LifeFight> search_;
};

}  // namespace

std::unique_ptr<Reader> life_reader(const Board& board, const Enclosure& enclosure, ProofContext& context) {
    VertexSet surroundings = enclosure.area;
    for (const Vertex point : next_to(enclosure.area))
        if (board.at(point) != Stone::border) surroundings.insert(point);
    const Window window(surroundings);
    if (!window.fits() || (enclosure.area & points_of(board, Stone::empty)).size() > most_empty_points)
        return nullptr;
    return std::make_unique<LifeReader>(board, enclosure, window, context);
}

}  // namespace qiguan::go
