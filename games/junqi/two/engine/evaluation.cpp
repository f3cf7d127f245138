#include "games/junqi/two/engine/evaluation.h"

#include <algorithm>

namespace qiguan::junqi {
namespace {

// Leads are scaled down by up to this share as the quiet limit nears.
constexpr float quiet_limit_damping = 0.5F;
constexpr float exposure_weight = 200;
constexpr float defender_head_start = 0.2F;
constexpr int highest_evaluation = 25'000;
constexpr int flag_gain = 10'000;

int to_score(float points) {
    return static_cast<int>(points * score_per_point);
}

int sign_of(Army army) {
    return army == red ? 1 : -1;
}

int material_of(const Position& position) {
    return to_score(material_lead(piece_counts(position), red));
}

}  // namespace

Evaluation::Evaluation(const Position& root, float contempt)
    : root_{root, material_of(root)}, contempt_(contempt) {
    const Values values = marginal_values(piece_counts(root));
    tables_ = piece_square_tables(root, known_beliefs(root), values);
    for (const Army army : both_armies)
        for (const Kind kind : all_kinds) {
            values_[army][kind] = kind == flag ? flag_gain : to_score(values[army][kind]);
            for (const Square square : Squares{all_squares})
                placements_[army][square][kind] =
                    static_cast<std::int16_t>(sign_of(army) * to_score(tables_.worth[army][square][kind]));
        }
    for (const Army army : both_armies)
        for (const Square square : Squares{root.find({army, flag}) & ~camps})
            flag_neighbours_[army] = adjacency[square].neighbours;
    for (const Square square : Squares{root.face_up()})
        root_.placement += placement(root.unit_at(square), square);
    root_.safety = safety_of(root);
}

int Evaluation::safety_of(const Position& position) const {
    return to_score(exposure_weight * (exposure_of(position, blue) - exposure_of(position, red)));
}

// An attacker is dangerous when it is nearer to the flag than any defender that could stop it.
float Evaluation::exposure_of(const Position& position, Army army) const {
    const Army enemy = enemy_of(army);
    ByKind<float> attackers{};
    float nearest = 0;
    for (const Square square : Squares{position.movers(enemy)}) {
        const Kind kind = position.kind_at(square);
        attackers[kind] = std::max(attackers[kind], tables_.flag_attack[enemy][square][kind]);
        nearest = std::max(nearest, attackers[kind]);
    }
    if (nearest == 0) return 0;
    ByKind<float> guards{};
    for (const Square square : Squares{position.movers(army)}) {
        const Kind kind = position.kind_at(square);
        guards[kind] = std::max(guards[kind], tables_.guard[army][square][kind]);
    }
    float guard = guards[bomb];
    float exposure = 0;
    for (const Kind kind : all_kinds) {
        guard = std::max(guard, guards[kind]);
        exposure = std::max(exposure, attackers[kind] * (attackers[kind] + defender_head_start - guard));
    }
    return exposure;
}

Node Evaluation::after(const Node& node, Move move) const {
    const Position& before = node.position;
    const Unit mover = before.unit_at(move.from);
    const Battle battle = before.battle(move);
    Node next = node;
    next.position.play(move, battle);
    next.placement -= placement(mover, move.from);
    if (!kills_attacker(battle)) next.placement += placement(mover, move.to);
    if (kills_defender(battle)) {
        next.placement -= placement(before.unit_at(move.to), move.to);
        next.flag_lost = before.kind_at(move.to) == flag;
    }
    if (battle != Battle::none || has(headquarters, move.to)) next.material = material_of(next.position);
    next.safety = safety_of(next.position);
    return next;
}

Node Evaluation::after_flip(const Node& node, Square square, Unit unit) const {
    Node next = node;
    next.position.turn_up(square, unit);
    next.placement += placement(unit, square);
    if (has(headquarters, square)) next.material = material_of(next.position);
    next.safety = safety_of(next.position);
    return next;
}

Node Evaluation::after_pass(const Node& node) {
    Node next = node;
    next.position.pass();
    next.position.set_quiet_plies(0);
    return next;
}

int Evaluation::score(const Node& node) const {
    const Position& position = node.position;
    const int plain = std::clamp(sign_of(position.turn()) * (node.material + node.placement + node.safety),
                                 -highest_evaluation, highest_evaluation);
    const float used =
        std::min(static_cast<float>(position.quiet_plies()) / position.rules().quiet_limit, 1.0F);
    return plain - static_cast<int>(static_cast<float>(plain - draw_score(position.turn())) *
                                    quiet_limit_damping * used * used * used);
}

int Evaluation::draw_score(Army turn) const {
    return to_score(turn == root_.position.turn() ? -contempt_ : contempt_);
}

Bitboard Evaluation::flag_attackers(const Position& position) const {
    Bitboard found = 0;
    for (const Square square :
         Squares{flag_neighbours_[position.turn()] & position.movers(enemy_of(position.turn()))})
        if (position.may_take_flag(position.unit_at(square))) found |= bit(square);
    return found;
}

int Evaluation::gain(const Position& position, Move move) const {
    const Unit mover = position.unit_at(move.from);
    const Battle battle = position.battle(move);
    int gained = sign_of(mover.army) * (placement(mover, move.to) - placement(mover, move.from));
    if (kills_attacker(battle) || has(headquarters, move.to)) gained -= values_[mover.army][mover.kind];
    if (kills_defender(battle)) gained += values_[enemy_of(mover.army)][position.kind_at(move.to)];
    return gained;
}

}  // namespace qiguan::junqi
