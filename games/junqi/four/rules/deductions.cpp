#include "games/junqi/four/rules/deductions.h"

#include <algorithm>
#include <bit>

#include "games/junqi/common/rules/layout.h"

namespace qiguan::junqi::four {
namespace {

KindSet kinds_that_may_stand_on(Square square, Seat owner, bool from_layouts) {
    KindSet kinds = from_layouts ? 0 : mobile_kinds;
    if (square == no_square) return any_kind & ~only(flag);
    for (const Kind kind : all_kinds)
        if (is_in_arm(square, owner) && may_start_on({red, kind}, arm_square(square))) kinds |= only(kind);
    return kinds;
}

}  // namespace

Deductions::Deductions(const Position& view, bool from_layouts) {
    for (const Seat seat : all_seats) {
        // In a hidden army the flag is known exactly if the marshal has fallen.
        const bool flag_shows = view.find(seat, flag) != no_square;
        for (const PieceId piece : pieces_of(seat)) {
            const Square square = view.square_of(piece);
            KindSet& kinds = pieces_[piece].kinds;
            kinds = kinds_that_may_stand_on(square, seat, from_layouts);
            if (flag_shows) kinds &= ~only(flag);
            if (flag_shows == (square != no_square)) kinds &= ~only(marshal);
            if (view.is_out(seat)) kinds = any_kind;
            if (view.kind_of(piece) != unknown) kinds = only(view.kind_of(piece));
            if (from_layouts) pieces_[piece].home = arm_square(square);
        }
    }
}

KindSets Deductions::kinds_of(Seat seat) const {
    KindSets kinds;
    for (const PieceId piece : pieces_of(seat)) kinds[piece - first_piece_of(seat)] = pieces_[piece].kinds;
    return kinds;
}

KindSet Deductions::candidates(PieceId piece) const {
    return possible_kinds(kinds_of(owner_of(piece)), piece % army_size);
}

// Keeps the kinds of each fighter that some kind of the other bears out, and says whether that was news.
bool Deductions::narrow(const Duel& duel) {
    KindSet& attackers = pieces_[duel.attacker].kinds;
    KindSet& defenders = pieces_[duel.defender].kinds;
    KindSet attackers_left = 0;
    KindSet defenders_left = 0;
    for (const Kind attacker : all_kinds)
        for (const Kind defender : all_kinds)
            if (holds(attackers, attacker) && holds(defenders, defender) &&
                battle_between(attacker, defender) == duel.battle) {
                attackers_left |= only(attacker);
                defenders_left |= only(defender);
            }
    const bool is_news = attackers_left != attackers || defenders_left != defenders;
    attackers = attackers_left;
    defenders = defenders_left;
    return is_news;
}

// A flag is shown exactly when its marshal falls.
bool Deductions::learn_of_flag(const Position& before, PieceId fighter, bool falls,
                               std::optional<Square> shown) {
    if (!shown) {
        if (falls) pieces_[fighter].kinds &= ~only(marshal);
        return true;
    }
    if (!falls || before.is_empty(*shown) || before.owner_at(*shown) != owner_of(fighter)) return false;
    for (const PieceId piece : pieces_of(owner_of(fighter))) {
        pieces_[piece].kinds &= piece == fighter ? only(marshal) : ~only(marshal);
        pieces_[piece].kinds &= piece == before.piece_at(*shown) ? only(flag) : ~only(flag);
    }
    return true;
}

bool Deductions::learn(const Position& before, const Report& report, Mode mode, std::optional<Seat> viewer) {
    const auto [from, to] = *report.move;
    const PieceId attacker = before.piece_at(from);
    PieceHistory& mover = pieces_[attacker];
    const KindSet known = mover.kinds;
    mover.kinds &= before.reaches(from, to, false) ? mobile_kinds : only(engineer);
    mover.has_moved = true;
    PerSeat<std::optional<Square>> explained_flags;
    if (report.battle != Battle::none) {
        const PieceId defender = before.piece_at(to);
        mover.has_attacked = true;
        pieces_[defender].kinds &=
            report.exits[owner_of(defender)] == Exit::flag_taken ? only(flag) : ~only(flag);
        for (const PieceId fighter : {attacker, defender}) {
            const bool falls =
                fighter == attacker ? kills_attacker(report.battle) : kills_defender(report.battle);
            const PieceId other_fighter = attacker + defender - fighter;
            if (!falls) ++pieces_[fighter].battles_won;
            if (!falls && owner_of(other_fighter) == viewer)
                pieces_[fighter].victims |= only(before.kind_of(other_fighter));
            if (mode == Mode::open) continue;
            explained_flags[owner_of(fighter)] = report.flags_shown[owner_of(fighter)];
            if (!learn_of_flag(before, fighter, falls, report.flags_shown[owner_of(fighter)])) return false;
        }
        narrow({attacker, defender, report.battle});
        if (!std::has_single_bit(mover.kinds) && !std::has_single_bit(pieces_[defender].kinds))
            duels_.push_back({attacker, defender, report.battle});
    }
    if (explained_flags != report.flags_shown) return false;
    if (report.battle == Battle::none && mover.kinds == known) return true;
    while (std::ranges::count_if(duels_, [this](const Duel& duel) { return narrow(duel); }) > 0) {
    }
    return std::ranges::all_of(all_seats,
                               [this](Seat seat) { return army_within(kinds_of(seat)).has_value(); });
}

}  // namespace qiguan::junqi::four
