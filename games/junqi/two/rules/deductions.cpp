#include "games/junqi/two/rules/deductions.h"

#include <algorithm>
#include <bit>

#include "games/junqi/common/rules/layout.h"

namespace qiguan::junqi {
namespace {

KindSets kinds_of(const HiddenPieces& pieces) {
    KindSets kinds;
    std::ranges::transform(pieces, kinds.begin(), &HiddenPiece::kinds);
    return kinds;
}

}  // namespace

Deductions::Deductions(const Position& position, Army enemy, bool from_layout) : enemy_(enemy) {
    const bool flag_shown = position.alive({enemy, flag}) > 0;
    const KindSet hidden_kinds = flag_shown ? any_kind & ~only(flag) & ~only(marshal) : any_kind;
    auto piece = pieces_.begin();
    for (const Square square : Squares{position.pieces(enemy)}) {
        KindSet kinds = 0;
        for (const Kind kind : all_kinds)
            if (may_start_on({enemy, kind}, square) || (kind == bomb && !from_layout)) kinds |= only(kind);
        kinds = position.kind_at(square) == flag ? only(flag) : kinds & hidden_kinds;
        *piece++ = {.kinds = kinds, .at = square, .home = from_layout ? square : no_square};
    }
    if (flag_shown && piece != pieces_.end()) piece++->kinds = only(marshal);
    for (; piece != pieces_.end(); ++piece) piece->kinds = any_kind & ~only(flag) & ~only(marshal);
}

int Deductions::index_at(Square square) const {
    return static_cast<int>(std::ranges::find(pieces_, square, &HiddenPiece::at) - pieces_.begin());
}

void Deductions::observe(const Position& before, const Exposure& exposure, Move move) {
    if (before.turn() != enemy_) return;
    const auto [from, to] = move;
    const Bitboard ours = before.pieces(enemy_of(enemy_));
    const auto note = [&](Square piece, Act act, Bitboard faced) {
        for (const Square square : Squares{faced & ours})
            pieces_[index_at(piece)].conduct |=
                conduct_bit(act, exposure.look(before.kind_at(square), square));
    };
    if (has(ours, to)) return note(from, Act::attacked, bit(to));
    for (const Square square : Squares{before.movers(enemy_)})
        note(square, Act::declined, straight_reach(square, before.occupied()) & ~camps);
    const Bitboard faced = straight_reach(from, before.occupied());
    const Bitboard faces = straight_reach(to, before.occupied() ^ bit(from));
    note(from, Act::approached, faces & ~faced);
    if (!has(camps, from))
        note(from, Act::retreated,
             faced & before.movers(enemy_of(enemy_)) & (has(camps, to) ? all_squares : ~faces));
}

bool Deductions::learn(const Position& before, const Report& report) {
    const auto [from, to] = report.move;
    const bool enemy_moves = before.turn() == enemy_;
    if (!enemy_moves && report.battle == Battle::none) return true;

    HiddenPiece& piece = pieces_[index_at(enemy_moves ? from : to)];
    const KindSet known = piece.kinds;
    if (enemy_moves) {
        piece.kinds &= has(straight_reach(from, before.occupied()), to) ? mobile_kinds : only(engineer);
        piece.has_moved = true;
        piece.at = to;
    }
    if (report.battle != Battle::none) learn_from_battle(piece, before, report);
    return (piece.kinds == known && report.flags_shown == 0) || consistent_army().has_value();
}

void Deductions::learn_from_battle(HiddenPiece& fighter, const Position& before, const Report& report) {
    const bool attacks = before.turn() == enemy_;
    const Kind ours = before.kind_at(attacks ? report.move.to : report.move.from);
    for (const Kind kind : all_kinds) {
        const Battle battle = attacks ? before.rules().battle(kind, ours) : before.rules().battle(ours, kind);
        if (battle != report.battle) fighter.kinds &= ~only(kind);
    }
    const bool was_flag = report.ending == (enemy_ == red ? Ending::red_flag_taken : Ending::blue_flag_taken);
    fighter.kinds &= was_flag ? only(flag) : ~only(flag);

    const bool dies = attacks ? kills_attacker(report.battle) : kills_defender(report.battle);
    if (dies)
        fighter.at = no_square;
    else
        fighter.victims |= only(ours);
    const Bitboard shown = report.flags_shown & before.pieces(enemy_);
    if (shown == 0) {
        if (dies) fighter.kinds &= ~only(marshal);
        return;
    }
    for (HiddenPiece& piece : pieces_) {
        if (&piece == &fighter)
            piece.kinds &= dies && std::has_single_bit(shown) ? only(marshal) : 0;
        else
            piece.kinds &= has(shown, piece.at) ? only(flag) : ~only(flag) & ~only(marshal);
    }
    if (std::ranges::count(pieces_, lowest_square(shown), &HiddenPiece::at) == 0) fighter.kinds = 0;
}

std::optional<KindAssignment> Deductions::consistent_army() const {
    return army_within(kinds_of(pieces_));
}

KindSet Deductions::candidates(Square square) const {
    return possible_kinds(kinds_of(pieces_), index_at(square));
}

}  // namespace qiguan::junqi
