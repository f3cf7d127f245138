#include "games/junqi/two/engine/evaluation.h"

#include <algorithm>

#include "core/base/random.h"
#include "games/junqi/two/engine/draws.h"
#include "games/junqi/two/network/open_inputs.h"

namespace qiguan::junqi {
namespace {

constexpr int highest_evaluation = 25'000;
constexpr int flag_gain = 10'000;

// These are added up, since several pieces of a kind may be face down.
std::uint64_t key_of(Square square) {
    return derive_seed(1, square);
}
std::uint64_t key_of(Unit unit) {
    return derive_seed(2, unit.army * kind_count + unit.kind);
}

}  // namespace

Node::Node(const Position& start) : position(start), material(piece_counts(start)) {
    for (const Square square : Squares{start.face_down()}) face_down_key += key_of(square);
    for (const Army army : both_armies)
        for (const Kind kind : all_kinds) face_down_key += start.hidden({army, kind}) * key_of({army, kind});
}

Node Node::after(Move move) const {
    const Battle battle = position.battle(move);
    Node next = *this;
    next.position.play(move, battle);
    next.flag_lost = battle != Battle::none && position.kind_at(move.to) == flag;
    if (battle != Battle::none || has(headquarters, move.to))
        next.material = Material(piece_counts(next.position));
    return next;
}

Node Node::after_flip(Square square, Unit unit) const {
    Node next = *this;
    next.position.turn_up(square, unit);
    next.face_down_key -= key_of(square) + key_of(unit);
    if (has(headquarters, square)) next.material = Material(piece_counts(next.position));
    return next;
}

Node Node::after_pass() const {
    Node next = *this;
    next.position.pass();
    next.position.set_quiet_plies(0);
    return next;
}

float lead_in(const Node& node, const Network& network) {
    Inputs inputs;
    add_open_inputs(inputs, node.position, node.material);
    FirstLayer sums{};
    network.accumulate(sums, inputs);
    return network.lead(sums, node.material.lead(node.position.turn()));
}

Evaluation::Evaluation(const Network& network, const Position& root, float contempt)
    : network_(network), root_(root), contempt_(contempt) {
    const Values values = marginal_values(piece_counts(root));
    for (const Army army : both_armies) {
        for (const Kind kind : all_kinds)
            values_[army][kind] = kind == flag ? flag_gain : to_score(values[army][kind]);
        for (const Square square : Squares{root.find({army, flag}) & ~camps})
            flag_neighbours_[army] = adjacency[square].neighbours;
    }
}

int Evaluation::plain_score(const Node& node) const {
    return std::clamp(to_score(lead_in(node, network_)), -highest_evaluation, highest_evaluation);
}

int Evaluation::faded(int plain_score, const Position& position) const {
    return plain_score - static_cast<int>(static_cast<float>(plain_score - draw_score(position.turn())) *
                                          fading_of(position));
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
    int gained = 0;
    if (kills_attacker(battle) || has(headquarters, move.to)) gained -= values_[mover.army][mover.kind];
    if (kills_defender(battle)) gained += values_[enemy_of(mover.army)][position.kind_at(move.to)];
    return gained;
}

}  // namespace qiguan::junqi
