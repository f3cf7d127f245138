#include "games/xiangqi/network/move_traits.h"

namespace qiguan::xiangqi {
namespace {

// The points from which a piece would attack some enemy pieces.
struct Posts {
    Posts(const Position& position, Bitboard targets) {
        const Occupancy& occupancy = position.occupancy();
        for_each_square(targets, [&](Square target) {
            const Role role = position.at(target).role;
            if (role != chariot) of[chariot] |= occupancy.chariot_attacks(target);
            of[cannon] |= occupancy.cannon_attacks(target);
            of[horse] |= occupancy.horse_origins(target);
            of[soldier] |= attack_tables.soldier_origins[position.turn()][target];
        });
    }

    PerRole<Bitboard> of{};
};

}  // namespace

[[gnu::flatten]] MoveTraits::MoveTraits(const Position& position, const Covers& covers) {
    const Color enemy = other(position.turn());
    const Cover& ours = covers[position.turn()];
    const Cover& theirs = covers[enemy];
    const Bitboard majors = position.major_pieces() & position.pieces(enemy);
    const Bitboard prey = majors & (position.pieces(chariot) | ~theirs.once);
    const Posts pressing(position, majors & ~prey);
    const Posts winning(position, prey);
    const Posts checking(position, position.pieces(enemy, general));

    for (const Role role : all_roles) {
        by_role_[role] = {
            .before = {theirs.once, theirs.once & ~ours.once, theirs.by_lesser[role]},
            .after = {theirs.once, theirs.once & ~ours.guarded_for(role), theirs.by_lesser[role]},
            .threat = {pressing.of[role], winning.of[role], checking.of[role]}};
    }
}

}  // namespace qiguan::xiangqi
