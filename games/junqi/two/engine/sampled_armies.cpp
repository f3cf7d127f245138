#include "games/junqi/two/engine/sampled_armies.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <functional>

#include "core/base/random.h"
#include "search/cpu.h"

namespace qiguan::junqi {
namespace {

constexpr int steps_per_piece = 30;
// A weight is a logarithm in a byte, and 0 rules a kind out. No clue makes a possible kind rarer than one in
// 150, since a player may do anything.
constexpr float weight_steps = 8;
constexpr int heaviest_weight = 41;
constexpr int threshold_count = 4096;

using KindWeights = std::array<std::int8_t, 16>;
using Chains = std::array<std::array<std::int8_t, SampleSet::capacity>, army_size>;  // by piece, then sample

KindWeights weights_of(const Deductions& deductions, const Habits& habits, int piece) {
    const HiddenPiece& hidden = deductions.hidden_pieces()[piece];
    const ByKind<float> logs = habits.log_weights(deductions, piece);
    float highest = -INFINITY;
    for (const Kind kind : all_kinds)
        if (hidden.may_be(kind)) highest = std::max(highest, logs[kind]);
    KindWeights weights{};
    for (const Kind kind : all_kinds)
        if (hidden.may_be(kind))
            weights[kind] = static_cast<std::int8_t>(
                std::max(1.0F, heaviest_weight + 0.5F + weight_steps * (logs[kind] - highest)));
    return weights;
}

// Logistic noise, in the unit of a weight. Taking a change when its gain exceeds this is Barker's rule.
const std::vector<std::int8_t>& thresholds() {
    static const auto noise = [] {
        std::vector<std::int8_t> bytes(threshold_count + SampleSet::capacity);
        for (std::size_t index = 0; index < bytes.size(); ++index) {
            const double share = (static_cast<double>(index) + 0.5) / static_cast<double>(bytes.size());
            bytes[index] = static_cast<std::int8_t>(std::floor(weight_steps * std::log(share / (1 - share))));
        }
        Random(1).shuffle(bytes);
        return bytes;
    }();
    return noise;
}

// One step of every chain: each of these pieces may take the kind of the next. Each chain turns its own
// way, since a rotation that all made in one direction would bias them all alike.
template <class Cpu, std::size_t Length>
void rotate_kinds(Chains& chains, int count, const std::array<KindWeights, army_size>& weights,
                  const std::array<int, Length>& pieces, const std::int8_t* noise) {
    using Bytes = search::Vector<std::int8_t, Cpu>;
    // Copies, which the compiler can keep in registers while it writes bytes.
    std::array<KindWeights, Length> tables;
    std::array<std::int8_t*, Length> rows;
    for (std::size_t at = 0; at < Length; ++at) {
        tables[at] = weights[pieces[at]];
        rows[at] = chains[pieces[at]].data();
    }
    for (int first = 0; first < count; first += sizeof(Bytes)) {
        Bytes kinds[Length];
#pragma GCC unroll 3
        for (std::size_t at = 0; at < Length; ++at) std::memcpy(&kinds[at], rows[at] + first, sizeof(Bytes));
        Bytes coin;
        std::memcpy(&coin, noise + first + 1, sizeof coin);
        Bytes offered[Length];
        Bytes gain{};
        Bytes refused{};
#pragma GCC unroll 3
        for (std::size_t at = 0; at < Length; ++at) {
            offered[at] = (coin & 1) != 0 ? kinds[(at + 1) % Length] : kinds[(at + Length - 1) % Length];
            Bytes before;
            Bytes after;
            Cpu::look_up(before, tables[at], kinds[at]);
            Cpu::look_up(after, tables[at], offered[at]);
            gain += after - before;
            refused |= after == 0;
        }
        Bytes threshold;
        std::memcpy(&threshold, noise + first, sizeof threshold);
        refused |= gain <= threshold;
#pragma GCC unroll 3
        for (std::size_t at = 0; at < Length; ++at) {
            const Bytes next = refused ? kinds[at] : offered[at];
            std::memcpy(rows[at] + first, &next, sizeof next);
        }
    }
}

// Each sample is a Markov chain of its own, in which two pieces swap kinds or three rotate them. Rotations
// reach armies that no series of legal swaps does.
Chains run_chains(const Deductions& deductions, const Habits& habits, int count, Random random) {
    const KindAssignment start = deductions.consistent_army().value();
    Chains chains;
    std::array<KindWeights, army_size> weights{};
    ByKind<search::FixedList<int, army_size>> suspects;  // the uncertain pieces that may be of each kind
    search::FixedList<int, army_size> uncertain;
    for (int piece = 0; piece < army_size; ++piece) {
        std::fill_n(chains[piece].begin(), count, start[piece]);
        if (std::has_single_bit(deductions.hidden_pieces()[piece].kinds)) continue;
        weights[piece] = weights_of(deductions, habits, piece);
        uncertain.push_back(piece);
        for (const Kind kind : all_kinds)
            if (weights[piece][kind] != 0) suspects[kind].push_back(piece);
    }
    const std::int8_t* noise = thresholds().data();
    search::dispatch(search::best_simd(), [&]<class Cpu>(Cpu) {
        for (std::size_t step = 0; step < steps_per_piece * uncertain.size(); ++step) {
            // The first two share a kind. Otherwise one that few pieces can be, as the flag, would seldom
            // move.
            const auto& pair_from = suspects[step % kind_count];
            if (pair_from.size() < 2) continue;
            const std::array three{random.pick(pair_from), random.pick(pair_from), random.pick(uncertain)};
            const std::int8_t* some_noise = noise + random.below(threshold_count);
            if (three[0] == three[1]) continue;
            if (step % 5 != 0)
                rotate_kinds<Cpu, 2>(chains, count, weights, {three[0], three[1]}, some_noise);
            else if (three[2] != three[0] && three[2] != three[1])
                rotate_kinds<Cpu, 3>(chains, count, weights, three, some_noise);
        }
    });
    return chains;
}

template <class Operation>
SampleSet combined(const SampleSet& one, const SampleSet& two, Operation operation) {
    SampleSet result;
    std::ranges::transform(one.words, two.words, result.words.begin(), operation);
    return result;
}

}  // namespace

SampleSet SampleSet::share(float share) {
    const auto bits = std::lrint(share * word_bits);
    SampleSet some;
    some.words.fill(bits >= word_bits ? UINT64_MAX : (std::uint64_t{1} << bits) - 1);
    return some;
}

int SampleSet::count() const {
    return search::dispatch(search::best_simd(), [this](auto) {
        int total = 0;
        for (const std::uint64_t word : words) total += std::popcount(word);
        return total;
    });
}

SampleSet SampleSet::operator&(const SampleSet& other) const {
    return combined(*this, other, std::bit_and{});
}

SampleSet SampleSet::operator|(const SampleSet& other) const {
    return combined(*this, other, std::bit_or{});
}

SampleSet SampleSet::operator~() const {
    return combined(*this, share(1), std::bit_xor{});
}

SampledArmies::SampledArmies(const Deductions& deductions, const Habits& habits, int count,
                             std::uint64_t seed)
    : words_(count / SampleSet::word_bits) {
    std::fill_n(all_.words.begin(), words_, UINT64_MAX);
    const Chains chains = run_chains(deductions, habits, count, Random(seed));
    for (int sample = 0; sample < count; ++sample)
        for (int piece = 0; piece < army_size; ++piece)
            where_[piece][chains[piece][sample]].words[sample / SampleSet::word_bits] |=
                std::uint64_t{1} << sample % SampleSet::word_bits;
    for (int piece = 0; piece < army_size; ++piece) kinds_[piece] = deductions.hidden_pieces()[piece].kinds;
}

PieceBeliefs SampledArmies::beliefs(const SampleSet& samples) const {
    const float each = 1 / static_cast<float>(samples.count());
    PieceBeliefs beliefs{};
    search::dispatch(search::best_simd(), [&](auto) {
        for (int piece = 0; piece < army_size; ++piece)
            for (unsigned kinds = kinds_[piece]; kinds != 0; kinds &= kinds - 1) {
                const int kind = std::countr_zero(kinds);
                int count = 0;
                for (int word = 0; word < words_; ++word)
                    count += std::popcount(samples.words[word] & where_[piece][kind].words[word]);
                beliefs[piece][kind] = static_cast<float>(count) * each;
            }
    });
    return beliefs;
}

}  // namespace qiguan::junqi
