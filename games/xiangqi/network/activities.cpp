#include "games/xiangqi/network/activities.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <memory>

#include "games/xiangqi/network/features.h"

namespace qiguan::xiangqi {
namespace {

// Unlike `count`, it is one instruction for each half under `dispatch`.
int size_of(Bitboard set) {
    return std::popcount(static_cast<std::uint64_t>(set)) +
           std::popcount(static_cast<std::uint64_t>(set >> 64));
}

int force_of(const Position& position, Color side) {
    int force = 0;
    for (const Role role : {chariot, horse, cannon}) force = 3 * force + size_of(position.pieces(side, role));
    return force;
}

// Lists one side's activities.
class Lister {
public:
    Lister(Activities& list, const Position& position, const Covers& covers, Color side,
           const FeatureTables& tables)
        : list_(list),
          position_(position),
          tables_(tables),
          side_(side),
          enemy_(other(side)),
          ours_(covers[side]),
          theirs_(covers[enemy_]),
          target_(position.general_of(enemy_)) {}

    void add_all() {
        add_material();
        const Bitboard horse_posts = add_majors<horse>();
        const Bitboard cannon_posts = add_majors<cannon>();
        const Bitboard chariot_posts = add_majors<chariot>();
        const Occupancy& occupancy = position_.occupancy();
        const int checkers = ((horse_posts & occupancy.horse_origins(target_)) != 0 ? 1 : 0) +
                             ((chariot_posts & occupancy.chariot_attacks(target_)) != 0 ? 2 : 0) +
                             ((cannon_posts & occupancy.cannon_attacks(target_)) != 0 ? 4 : 0);
        const Bitboard escapes =
            attack_tables.general_steps[target_] & ~position_.pieces(enemy_) & ~ours_.once;
        add(first_safe_checks + checkers * escape_counts + std::min(size_of(escapes), escape_counts - 1));
        add_pressure();
    }

private:
    void add(int activity) { list_.push_back((side_ == red ? 0 : activities_a_side) + activity); }

    void add_material() {
        const int force = force_of(position_, side_);
        const int guards =
            3 * size_of(position_.pieces(enemy_, advisor)) + size_of(position_.pieces(enemy_, elephant));
        add(first_force_against_guards + force * guard_sets + guards);
        add(first_force_with_soldiers + force * soldier_counts + size_of(position_.pieces(side_, soldier)));
        add(first_force_against_force + force * forces + force_of(position_, enemy_));
    }

    void add_pressure() {
        const int weak_points = size_of(palaces[enemy_] & ours_.once & ~theirs_.twice);
        const int crossfire = size_of(palaces[enemy_] & ours_.twice);
        add(first_palace_pressure + std::min(weak_points, weak_point_counts - 1) * crossfire_counts +
            std::min(crossfire, crossfire_counts - 1));

        const Bitboard small = position_.pieces(enemy_) & ~position_.major_pieces() & ~bit(target_);
        for_each_square(small & ((ours_.once & ~theirs_.once) | (ours_.twice & ~theirs_.twice)),
                        [&](Square square) {
                            add(first_loose_piece + 2 * position_.at(square).role +
                                (contains(theirs_.once, square) ? 1 : 0));
                        });
    }

    // Whether the piece is attacked, guarded, both or neither; or is outnumbered; or is attacked by a lesser
    // one.
    int exposure(Role role, Square square) const {
        const int plain = (contains(theirs_.once, square) ? 2 : 0) + (contains(ours_.once, square) ? 0 : 1);
        const bool outnumbered = contains(theirs_.twice & ours_.once & ~ours_.twice, square);
        return contains(theirs_.by_lesser[role], square) ? 5 : outnumbered ? 4 : plain;
    }

    // Returns the points that these pieces can safely move to.
    template <Role Kind>
    Bitboard add_majors() {
        constexpr int kind = Kind - horse;
        const Occupancy& occupancy = position_.occupancy();
        const Bitboard safe = ~theirs_.by_lesser[Kind] & (~theirs_.once | ours_.guarded_for(Kind));
        const Bitboard relevant =
            position_.pieces(enemy_) | position_.major_pieces() | (palaces[enemy_] & ~position_.pieces());
        Bitboard posts = 0;
        for_each_square(position_.pieces(side_, Kind), [&](Square square) {
            const Bitboard attacks = ours_.of_majors[majors_++];
            const Bitboard moves = Kind == cannon ? occupancy.chariot_attacks(square) & ~position_.pieces()
                                                  : attacks & ~position_.pieces(side_);
            posts |= moves & safe;
            const int safe_moves = Kind == horse ? size_of(moves & safe) : (size_of(moves & safe) + 1) / 2;
            add(first_exposure + (kind * exposures + exposure(Kind, square)) * safe_mobilities +
                std::min(safe_moves, safe_mobilities - 1));
            if constexpr (Kind == horse) {
                add(first_mobility + size_of(moves) + (across_river(side_, square) ? mobilities / 2 : 0));
            } else {
                add(first_mobility + kind * mobilities + size_of(moves & ~position_.pieces()));
                add_alignment(Kind, square);
            }
            for_each_square(attacks & relevant, [&](Square touched) {
                const Chessman piece = position_.at(touched);
                add(tables_.touches[kind][piece.side][piece.role][touched]);
            });
        });
        return posts;
    }

    void add_alignment(Role role, Square square) {
        const bool on_file = file_of(square) == file_of(target_);
        if (on_file || rank_of(square) == rank_of(target_))
            add(first_alignment + (2 * (role - chariot) + (on_file ? 0 : 1)) * screen_counts +
                std::min(position_.occupancy().pieces_between(square, target_), screen_counts - 1));
    }

    Activities& list_;
    const Position& position_;
    const FeatureTables& tables_;
    Color side_;
    Color enemy_;
    const Cover& ours_;
    const Cover& theirs_;
    Square target_;           // the enemy general
    std::size_t majors_ = 0;  // how many have been listed
};

}  // namespace

Activities activities_of(const Position& position, Covers& covers, search::Simd simd) {
    const FeatureTables& tables = feature_tables();
    Activities list;
    search::dispatch(simd, [&](auto /*cpu*/) {
        for (const Color side : both_colors) std::construct_at(&covers[side], position, side);
        for (const Color side : both_colors) Lister(list, position, covers, side, tables).add_all();
    });
    return list;
}

}  // namespace qiguan::xiangqi
