#include "games/junqi/two/engine/dark_node.h"

#include "search/cpu.h"

namespace qiguan::junqi {
namespace {

PieceCounts expected_counts(const DarkBoard& board, const PieceBeliefs& beliefs) {
    const Army enemy = enemy_of(board.viewer);
    PieceCounts counts = piece_counts(board.position);
    counts[enemy] = {};
    for (const Square square : Squares{board.position.pieces(enemy)})
        for (const Kind kind : all_kinds)
            if (!has(headquarters, square) || !is_mobile(kind))
                counts[enemy][kind] += beliefs[board.piece_at[square]][kind];
    return counts;
}

ByArmy<Bitboard> likeliest_flags(const DarkBoard& board, const PieceBeliefs& beliefs) {
    ByArmy<Bitboard> flags{};
    flags[board.viewer] = board.position.find({board.viewer, flag});
    for (const Square square : Squares{board.position.pieces(enemy_of(board.viewer)) & headquarters})
        if (beliefs[board.piece_at[square]][flag] >= 0.5F) flags[enemy_of(board.viewer)] = bit(square);
    return flags;
}

Kind median_unseen_kind(const DarkBoard& board) {
    ByKind<int> counts{};
    int total = 0;
    for (const Square square : Squares{board.position.movers(board.viewer)})
        if (const Kind kind = board.position.kind_at(square); is_unseen(board.exposure.look(kind, square))) {
            // A bomb is feared like a big piece.
            ++counts[kind == bomb ? marshal : kind];
            ++total;
        }
    int stronger = 0;
    for (const Kind kind : all_kinds)
        if (stronger += counts[kind]; 2 * stronger >= total) return kind;
    return engineer;
}

}  // namespace

DarkBoard::DarkBoard(const Position& view, const Exposure& given_away, const Deductions& deductions)
    : position(view), exposure(given_away), viewer(enemy_of(deductions.enemy())) {
    for (std::uint8_t piece = 0; piece < army_size; ++piece)
        if (const Square at = deductions.hidden_pieces()[piece].at; at != no_square) piece_at[at] = piece;
}

void DarkBoard::play(Move move, Battle battle) {
    if (!kills_attacker(battle)) piece_at[move.to] = piece_at[move.from];
    exposure.advance(position, move, battle);
    position.play(move, battle);
}

Knowledge::Knowledge(const DarkBoard& board, const SampledArmies& armies, const SampleSet& possible)
    : samples(possible),
      beliefs(armies.beliefs(possible)),
      material(expected_counts(board, beliefs)),
      orientation(Mode::dark, board.viewer, likeliest_flags(board, beliefs)),
      disguise(median_unseen_kind(board)) {}

DarkNode::DarkNode(const DarkBoard& board, const Knowledge& knowledge, const Network& network)
    : board_(board), knowledge_(&knowledge), network_(&network) {
    Inputs inputs;
    add_standing_inputs(inputs);
    network.accumulate(standing_, inputs);
}

DarkNode DarkNode::after(Move move) const {
    DarkNode next = *this;
    next.board_.play(move, Battle::none);
    Inputs changes;
    add_piece(changes, move.from, -1);
    next.add_piece(changes, move.to, 1);
    network_->accumulate(next.standing_, changes);
    return next;
}

Inputs DarkNode::inputs() const {
    Inputs inputs;
    add_standing_inputs(inputs);
    add_passing_inputs(inputs, false);
    return inputs;
}

void DarkNode::add_piece(Inputs& inputs, Square square, float weight) const {
    const Material& material = knowledge_->material;
    const Square seen = knowledge_->orientation(square);
    const Unit unit = position().unit_at(square);
    if (unit.army == board_.viewer) {
        const auto look = static_cast<int>(board_.exposure.look(unit.kind, square));
        inputs.push_back({placement_inputs(viewer_side, material.role(unit), seen), weight});
        inputs.push_back({look_inputs(0, look, material.role(unit)), weight});
        return;
    }
    const Belief& belief = belief_at(square);
    for (const Kind kind : all_kinds)
        inputs.add_if(
            {placement_inputs(enemy_side, material.role({unit.army, kind}), seen), weight * belief[kind]},
            belief[kind] > 0);
}

// Where the pieces stand, and how much is known of them.
void DarkNode::add_standing_inputs(Inputs& inputs) const {
    for (const Square square : Squares{position().face_up()}) add_piece(inputs, square, 1);
    const Army enemy = enemy_of(board_.viewer);
    Belief certainty{};
    for (const Square square : Squares{position().pieces(enemy)})
        for (const Kind kind : all_kinds)
            certainty[kind] += belief_at(square)[kind] * belief_at(square)[kind];
    for (const Kind kind : all_kinds)
        inputs.push_back({certainty_inputs(0, 0, knowledge_->material.role({enemy, kind})), certainty[kind]});
}

// Whose turn it is, the pieces that face each other, and the guards of ours that may be attacked.
void DarkNode::add_passing_inputs(Inputs& inputs, bool disguised) const {
    const Army viewer = board_.viewer;
    const Army enemy = enemy_of(viewer);
    const Material& material = knowledge_->material;
    add_facts(inputs, position(), material, knowledge_->orientation, viewer);

    const Bitboard movers = position().movers(red) | position().movers(blue);
    const auto is_unseen_at = [&](Square square) {
        return is_unseen(board_.exposure.look(position().kind_at(square), square));
    };
    const auto kind_at = [&](Square square) {
        return disguised && has(movers, square) && is_unseen_at(square) ? knowledge_->disguise
                                                                        : position().kind_at(square);
    };
    for (const Square ours : Squares{position().pieces(viewer)}) {
        const Bitboard reach = straight_reach(ours, position().occupied());
        if ((reach & position().pieces(enemy)) == 0) continue;
        const Unit unit{viewer, kind_at(ours)};
        const int situation = (position().turn() == viewer ? 2 : 0) + (is_unseen_at(ours) ? 1 : 0);
        for (const Square theirs : Squares{reach & position().pieces(enemy)}) {
            const Contact contact = contact_between(movers, ours, theirs);
            if (contact == no_contact) continue;
            const Belief& belief = belief_at(theirs);
            for (const Kind kind : all_kinds) {
                const int clash =
                    situation * clash_count + clash_of(position().rules(), contact, unit.kind, kind);
                inputs.add_if({dark_clash_inputs(clash, material.role(unit), material.role({enemy, kind})),
                               belief[kind]},
                              belief[kind] > 0);
            }
        }
        if (has(camps, ours) || (reach & position().movers(enemy)) == 0) continue;
        for (const Square guard : Squares{reach & position().movers(viewer)})
            inputs.push_back(
                {guard_inputs(viewer_side, material.role(unit), material.role({viewer, kind_at(guard)})), 1});
    }
}

float DarkNode::lead_with(bool disguised) const {
    Inputs inputs;
    search::dispatch(search::best_simd(), [&](auto) { add_passing_inputs(inputs, disguised); });
    FirstLayer sums = standing_;
    network_->accumulate(sums, inputs);
    return network_->lead(sums, knowledge_->material.lead(board_.viewer));
}

}  // namespace qiguan::junqi
