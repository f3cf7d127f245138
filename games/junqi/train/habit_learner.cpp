#include "games/junqi/train/habit_learner.h"

#include <cmath>

namespace qiguan::junqi {
namespace {

constexpr float evidence_rate = 0.0002F;
// Towards no evidence at all, since people do not play as the engine does.
constexpr float evidence_decay = 0.002F;
constexpr float attack_rate = 0.003F;

}  // namespace

void learn_evidence(Habits& habits, const Deductions& deductions, const PieceBeliefs& beliefs,
                    const KindAssignment& truth) {
    for (int piece = 0; piece < army_size; ++piece)
        for (const int clue : clues_about(deductions, piece))
            for (const Kind kind : all_kinds) {
                float& evidence = habits.evidence[clue][kind];
                evidence += evidence_rate * ((kind == truth[piece] ? 1 : 0) - beliefs[piece][kind] -
                                             evidence_decay * evidence);
            }
}

void learn_attacks(Habits& habits, const State& referee, Move played) {
    const Position& position = referee.position();
    const Material material(piece_counts(position));
    for (const Square from : Squares{position.movers(position.turn())})
        for (const Square to : Squares{position.targets(from) & position.face_up()}) {
            float& chance = habits.attack_chances[situation_of(
                referee.exposure(), {from, to}, position.kind_at(to))][material.role(position.unit_at(from))];
            chance = std::lerp(chance, Move{from, to} == played ? 1.0F : 0.0F, attack_rate);
        }
}

}  // namespace qiguan::junqi
