// Iterative proportional fitting (Sinkhorn's method) scales each army's prior weights until every piece is of
// some kind and every kind has its count. Battles between two hidden pieces tie the armies together, and are
// weighed by belief propagation.
#include "games/junqi/four/engine/beliefs.h"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

namespace qiguan::junqi::four {
namespace {

constexpr int propagation_rounds = 3;
constexpr int fitting_steps = 12;
// Keeps a kind that is possible from being rounded away.
constexpr float least_evidence = 1e-4F;

void normalise(Belief& belief) {
    const float scale = 1 / std::max(std::accumulate(belief.begin(), belief.end(), 0.0F), 1e-30F);
    for (float& chance : belief) chance *= scale;
}

void fit_army(Beliefs& beliefs, Seat seat) {
    for (int step = 0; step < fitting_steps; ++step) {
        Belief scales{};
        for (const PieceId piece : pieces_of(seat))
            for (const Kind kind : all_kinds) scales[kind] += beliefs[piece][kind];
        for (const Kind kind : all_kinds)
            scales[kind] = static_cast<float>(full_army[kind]) / std::max(scales[kind], 1e-12F);
        for (const PieceId piece : pieces_of(seat)) {
            for (const Kind kind : all_kinds) beliefs[piece][kind] *= scales[kind];
            normalise(beliefs[piece]);
        }
    }
}

// What a duel has so far said of each fighter, as a likelihood for each kind.
struct DuelEvidence {
    Belief attacker;
    Belief defender;
};

void weigh_duel(Beliefs& beliefs, const Duel& duel, DuelEvidence& evidence) {
    Belief& attacker = beliefs[duel.attacker];
    Belief& defender = beliefs[duel.defender];
    // Its own earlier word is taken out first, or it would count twice.
    for (const Kind kind : all_kinds) {
        attacker[kind] /= evidence.attacker[kind];
        defender[kind] /= evidence.defender[kind];
    }
    normalise(attacker);
    normalise(defender);
    evidence.attacker.fill(least_evidence);
    evidence.defender.fill(least_evidence);
    for (const Kind one : all_kinds)
        for (const Kind two : all_kinds)
            if (battle_between(one, two) == duel.battle) {
                evidence.attacker[one] += defender[two];
                evidence.defender[two] += attacker[one];
            }
    for (const Kind kind : all_kinds) {
        attacker[kind] *= evidence.attacker[kind];
        defender[kind] *= evidence.defender[kind];
    }
    normalise(attacker);
    normalise(defender);
}

}  // namespace

Beliefs beliefs_of(const State& state) {
    Beliefs beliefs{};
    for (PieceId piece = 0; piece < no_piece; ++piece) {
        const PieceHistory& history = state.deductions()[piece];
        for (const Kind kind : all_kinds)
            if (holds(history.kinds, kind))
                beliefs[piece][kind] = history.kinds == only(kind)
                                           ? 1
                                           : prior_weight({red, kind}, history.home, history.has_attacked);
        normalise(beliefs[piece]);
    }

    const std::vector<Duel>& duels = state.deductions().duels();
    DuelEvidence none;
    none.attacker.fill(1);
    none.defender.fill(1);
    std::vector<DuelEvidence> evidence(duels.size(), none);
    for (int round = 0; round < propagation_rounds; ++round) {
        for (std::size_t index = 0; round > 0 && index < duels.size(); ++index)
            weigh_duel(beliefs, duels[index], evidence[index]);
        for (const Seat seat : all_seats)
            if (!state.sight().sees(seat)) fit_army(beliefs, seat);
    }
    return beliefs;
}

}  // namespace qiguan::junqi::four
