#include "games/junqi/two/network/open_inputs.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "search/cpu.h"

namespace qiguan::junqi {
namespace {

using Circles = std::array<Bitboard, distance_count - 1>;

// The points within one, two, three and five steps of each point, and then all of them.
const std::array<Circles, square_count> circles = [] {
    const auto widened = [](Bitboard circle) {
        for (const Square square : Squares{circle}) circle |= adjacency[square].neighbours;
        return circle;
    };
    std::array<Circles, square_count> all{};
    for (const Square square : Squares{all_squares}) {
        const Bitboard one = widened(bit(square));
        const Bitboard three = widened(widened(one));
        all[square] = {one, widened(one), three, widened(widened(three)), all_squares};
    }
    return all;
}();

int distance_to(Bitboard targets, Square square) {
    int distance = 0;
#pragma GCC unroll 5
    for (const Bitboard circle : circles[square]) distance += (circle & targets) == 0 ? 1 : 0;
    return distance;
}

int count_up_to(int most, Bitboard points) {
    return std::min(std::popcount(points), most);
}

// Splits the board by the last of these sets that holds each point. The first gets what none of them holds.
template <std::size_t Count>
std::array<Bitboard, Count> made_disjoint(std::array<Bitboard, Count> sets) {
    Bitboard taken = 0;
    for (std::size_t index = Count - 1; index > 0; --index) taken |= sets[index] &= ~taken;
    sets[0] = ~taken;
    return sets;
}

class Survey {
public:
    Survey(Inputs& inputs, const Position& position, const Material& material)
        : inputs_(inputs), position_(position), material_(material) {
        for (const Army army : both_armies)
            for (const Square square : Squares{position.pieces(army)}) {
                pieces_[army][position.kind_at(square)] |= bit(square);
                roles_[square] = material.roles[army][position.kind_at(square)];
                reaches_[square] = straight_reach(square, position.occupied());
            }
    }

    void add_all() {
        const Mode mode = position_.rules().mode;
        const Orientation orientation(mode, position_.turn(), {pieces_[red][flag], pieces_[blue][flag]});
        add_facts(inputs_, position_, material_, orientation, position_.turn());
        add_clashes();
        for (const Army army : both_armies) {
            add(siege_inputs(side_of(army), position_.alive({army, mine}),
                             position_.alive({enemy_of(army), engineer})));
            for (const Square square : Squares{position_.pieces(army)})
                add(placement_inputs(side_of(army), roles_[square], orientation(square)));
            add_chases(army);
            if (mode != Mode::flip) continue;
            add_freedom(army);
            add_make_up(army);
        }
        if (mode == Mode::flip) add_face_down_pieces();
    }

private:
    void add(int index) { inputs_.push_back({index, 1}); }
    void add_count(int index, int count, float weight) {
        inputs_.add_if({index, weight * static_cast<float>(count)}, count > 0);
    }
    Side side_of(Army army) const { return army == position_.turn() ? viewer_side : enemy_side; }
    Bitboard movers(Army army, int kind) const { return pieces_[army][kind] & ~headquarters; }

    // Pieces that face each other, and the guards of those that could be taken.
    void add_clashes() {
        const Army viewer = position_.turn();
        const Bitboard all_movers = position_.movers(red) | position_.movers(blue);
        Bitboard threatened = 0;
        for (const Square ours : Squares{position_.pieces(viewer)})
            for (const Square theirs : Squares{reaches_[ours] & position_.pieces(enemy_of(viewer))}) {
                const Contact contact = contact_between(all_movers, ours, theirs);
                if (contact == no_contact) continue;
                const int clash =
                    clash_of(position_.rules(), contact, position_.kind_at(ours), position_.kind_at(theirs));
                add(clash_inputs(clash, roles_[ours], roles_[theirs]));
                if ((contact & viewer_may_attack) != 0 && position_.battle({ours, theirs}) == Battle::wins)
                    threatened |= bit(theirs);
                if ((contact & enemy_may_attack) != 0 && position_.battle({theirs, ours}) == Battle::wins)
                    threatened |= bit(ours);
            }
        for (const Square square : Squares{threatened}) {
            const Army army = position_.army_at(square);
            for (const Square guard : Squares{reaches_[square] & position_.movers(army)})
                add(guard_inputs(side_of(army), roles_[square], roles_[guard]));
        }
    }

    // A bomb hunts the enemy's best soldier. An engineer hunts mines, and then the flag.
    void add_chases(Army army) {
        const Army enemy = enemy_of(army);
        ByKind<Bitboard> prey;
        ByKind<Bitboard> hunters;
        Bitboard stronger = 0;
        for (int kind = marshal; kind <= engineer; ++kind) {
            hunters[kind] = stronger != 0 ? stronger : movers(enemy, bomb);
            if (stronger == 0) prey[bomb] = movers(enemy, kind);
            stronger |= movers(enemy, kind);
            prey[kind] = position_.movers(enemy) & ~stronger & ~pieces_[enemy][bomb];
        }
        prey[engineer] = pieces_[enemy][mine] != 0 ? pieces_[enemy][mine] : pieces_[enemy][flag];
        hunters[bomb] = stronger & ~prey[bomb];
        for (const Square square : Squares{position_.movers(army)}) {
            const Kind kind = position_.kind_at(square);
            add(chase_inputs(side_of(army), roles_[square],
                             distance_count * distance_to(prey[kind] & ~camps, square) +
                                 distance_to(hunters[kind], square)));
        }
    }

    // The points where each kind would be taken. A bomb fears any soldier. Once nothing is face down, the
    // railways are open and a piece cannot flee along the line of its attacker.
    ByKind<Bitboard> unsafe_points(Army army) const {
        ByKind<Bitboard> attacked{};
        for (const Square square : Squares{position_.movers(enemy_of(army))})
            attacked[position_.kind_at(square)] |=
                ~camps & (position_.face_down() != 0
                              ? reaches_[square]
                              : straight_reach(square, position_.occupied() & ~position_.movers(army)));
        ByKind<Bitboard> unsafe = of_stronger_kinds(attacked);
        unsafe[bomb] = unsafe[engineer] | attacked[engineer];
        return unsafe;
    }

    // How near each piece is to being trapped, and what it may turn up without fear.
    void add_freedom(Army army) {
        const Side side = side_of(army);
        const Bitboard empty = ~position_.occupied() & ~headquarters;
        const ByKind<Bitboard> unsafe = unsafe_points(army);
        ByKind<Bitboard> hunters = of_stronger_kinds(pieces_[enemy_of(army)]);
        hunters[bomb] = position_.movers(enemy_of(army));
        for (const Square square : Squares{position_.movers(army)}) {
            const Kind kind = position_.kind_at(square);
            const Bitboard safe = reaches_[square] & ~unsafe[kind];
            const int in_the_open = has(camps, square) ? 0 : 1;
            const int danger = in_the_open + (has(unsafe[kind], square) ? 1 : 0);
            add(freedom_inputs(side, roles_[square], 6 * danger + count_up_to(5, safe & empty)));
            add(refuge_inputs(side, roles_[square],
                              4 * count_up_to(2, safe & empty & camps) +
                                  count_up_to(3, circles[square][1] & hunters[kind] & ~headquarters)));
            if (position_.face_down() != 0)
                add(claim_inputs(side, roles_[square],
                                 6 * in_the_open + count_up_to(5, safe & position_.face_down())));
        }
    }

    // What decides whether an army can win at all: by hunting the enemy down, or by reaching the flag.
    void add_make_up(Army army) {
        const auto count_of = [&](int kind) {
            return position_.hidden({army, static_cast<Kind>(kind)}) + std::popcount(movers(army, kind));
        };
        int best = no_role;
        int second_best = no_role;
        int soldiers = 0;
        for (int kind = engineer; kind >= marshal; --kind) {
            const int count = count_of(kind);
            const int role = material_.roles[army][kind];
            second_best = count > 1 ? role : count > 0 ? best : second_best;
            best = count > 0 ? role : best;
            soldiers += count;
        }
        add(leader_inputs(side_of(army), best, second_best));
        add(survivor_inputs(side_of(army), best, soldiers < 10 ? std::min(soldiers, 6) : 7));
        add(sapper_inputs(side_of(army), position_.alive({enemy_of(army), mine}),
                          3 * count_of(engineer) + count_of(bomb)));
    }

    void add_face_down_pieces() {
        const Bitboard face_down = position_.face_down();
        add(face_down_inputs(0, 0, (std::popcount(face_down) + 1) / 2));
        if (face_down == 0) return;
        // By side. The points that are reached by no piece, by a weak, a middling and a strong one; and by no
        // piece, from the open and from a camp.
        std::array<std::array<Bitboard, 4>, 2> control{};
        std::array<std::array<Bitboard, 3>, 2> footing{};
        for (const Army army : both_armies) {
            const Side side = side_of(army);
            for (const Kind kind : all_kinds)
                add_count(pool_inputs(side, 0, material_.role({army, kind})), position_.hidden({army, kind}),
                          1);
            for (const Square square : Squares{position_.movers(army)}) {
                control[side][std::max(3 - roles_[square] / 3, 1)] |= reaches_[square];
                footing[side][has(camps, square) ? 2 : 1] |= reaches_[square];
            }
            control[side] = made_disjoint(control[side]);
            footing[side] = made_disjoint(footing[side]);
        }

        const Bitboard empty = all_squares & ~position_.occupied() & ~headquarters;
        Bitboard may_flee = 0;
        for (const Square square : Squares{empty}) may_flee |= adjacency[square].neighbours;
        for (int ours = 0; ours < control_inputs.rows; ++ours)
            for (int theirs = 0; theirs < control_inputs.columns; ++theirs) {
                const Bitboard some =
                    face_down & ~headquarters & control[viewer_side][ours] & control[enemy_side][theirs];
                add_count(control_inputs(0, ours, theirs), std::popcount(some & ~may_flee), 0.5F);
                add_count(control_inputs(1, ours, theirs), std::popcount(some & may_flee), 0.5F);
            }
        for (int ours = 0; ours < footing_inputs.rows; ++ours)
            for (int theirs = 0; theirs < footing_inputs.columns; ++theirs)
                add_count(footing_inputs(0, ours, theirs),
                          std::popcount(face_down & footing[viewer_side][ours] & footing[enemy_side][theirs]),
                          0.25F);
        for (const Square camp : Squares{camps & empty}) {
            const int suitors =
                (has(footing[viewer_side][0], camp) ? 0 : 1) + (has(footing[enemy_side][0], camp) ? 0 : 2);
            add(free_camp_inputs(0, suitors, std::popcount(adjacency[camp].neighbours & face_down)));
        }
    }

    Inputs& inputs_;
    const Position& position_;
    const Material& material_;
    ByArmy<ByKind<Bitboard>> pieces_{};
    // These are set only where a piece is face up.
    std::array<std::uint8_t, square_count> roles_;
    std::array<Bitboard, square_count> reaches_;
};

}  // namespace

void add_open_inputs(Inputs& inputs, const Position& position, const Material& material) {
    search::dispatch(search::best_simd(), [&](auto) { Survey(inputs, position, material).add_all(); });
}

}  // namespace qiguan::junqi
