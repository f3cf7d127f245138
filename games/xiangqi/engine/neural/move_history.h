// What a search has learnt as it went: which moves tend to refute, and how the evaluation tends to be
// wrong. Threads share it, because with opinions of their own each would search moves that the other skips.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdlib>

#include "games/xiangqi/rules/position.h"

namespace qiguan::xiangqi {

// A running opinion. The nearer it is to the limit the less it grows, so old lessons fade. If two
// threads add at once one lesson is lost, which does no harm.
class Merit {
public:
    static constexpr int limit = 1 << 14;

    operator int() const { return value_.load(std::memory_order_relaxed); }
    void add(int bonus) {
        const int old = *this;
        value_.store(static_cast<std::int16_t>(old + bonus - old * std::abs(bonus) / limit),
                     std::memory_order_relaxed);
    }

private:
    std::atomic<std::int16_t> value_;
};

template <class Value>
using PerArrival = PerRole<std::array<Value, square_count>>;  // by a piece's role and where it goes

// The merits of the moves that come one or two plies after some move.
using Sequels = PerArrival<Merit>;
using Context = std::array<Sequels*, 2>;

// All zeros at first.
class Lessons {
public:
    // `position` is the one before the move. A pass has sequels too.
    Context sequels_of(const Position& position, Move move) {
        const Role role = move ? position.at(move.from).role : general;
        return {&sequels_[0][position.turn()][role][move.to], &sequels_[1][position.turn()][role][move.to]};
    }

    int quiet_merit(const Position& position, const Context& context, Move move) const {
        const Role role = position.at(move.from).role;
        return quiets_[position.turn()][move.from][move.to] + (*context[0])[role][move.to] +
               (*context[1])[role][move.to];
    }
    void teach_quiet(const Position& position, const Context& context, Move move, int bonus) {
        quiets_[position.turn()][move.from][move.to].add(bonus);
        for (Sequels* sequels : context) (*sequels)[position.at(move.from).role][move.to].add(bonus);
    }

    Merit& capture_merit(const Position& position, Move move) {
        return captures_[position.turn()][position.at(move.from).role][move.to][position.at(move.to).role];
    }

    // What searches have had to add to the evaluation, where some part of the position was the same.
    int correction(const Position& position) {
        int sum = 0;
        for (const Merit* error : errors_like(position)) sum += *error;
        return sum / merit_per_point;
    }
    void teach_error(const Position& position, int error, int depth) {
        for (Merit* merit : errors_like(position))
            merit->add(std::clamp(2 * error * depth, -Merit::limit / 4, Merit::limit / 4));
    }

private:
    static constexpr int error_bits = 13;
    static constexpr int merit_per_point = 320;

    // The slow pieces of both sides, and each side's attackers.
    std::array<Merit*, 3> errors_like(const Position& position) {
        const auto slot = [&](int part, Bitboard points) {
            const std::uint64_t mixed = static_cast<std::uint64_t>(points) * 0x9e3779b97f4a7c15 +
                                        static_cast<std::uint64_t>(points >> 45) * 0xbf58476d1ce4e5b9;
            return &errors_[position.turn()][part][mixed >> (64 - error_bits)];
        };
        const Bitboard fast = position.officers();
        return {slot(0, position.pieces() & ~fast), slot(1, fast & position.pieces(red)),
                slot(2, fast & position.pieces(black))};
    }

    PerColor<std::array<std::array<Merit, square_count>, square_count>> quiets_;
    PerColor<PerArrival<PerRole<Merit>>> captures_;
    std::array<PerColor<PerArrival<Sequels>>, 2> sequels_;
    PerColor<std::array<std::array<Merit, 1 << error_bits>, 3>> errors_;
};

}  // namespace qiguan::xiangqi
