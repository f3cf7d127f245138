#include "games/junqi/rules/deductions.h"

#include <algorithm>

#include "games/junqi/rules/layout.h"

namespace qiguan::junqi {
namespace {

// Gives each suspect a kind by augmenting paths: one that finds its kinds used up asks a holder to change.
class Matching {
public:
    explicit Matching(const Suspects& suspects) : suspects_(suspects) { identities_.fill(unknown); }

    std::optional<Identities> find() {
        for (int index = 0; index < army_size; ++index) {
            tried_ = 0;
            if (!assign(index)) return std::nullopt;
        }
        return identities_;
    }

private:
    bool assign(int index) {
        for (const Kind kind : all_kinds) {
            if (!suspects_[index].may_be(kind) || (tried_ & only(kind)) != 0) continue;
            tried_ |= only(kind);
            if (!make_room(kind)) continue;
            identities_[index] = kind;
            return true;
        }
        return false;
    }

    bool make_room(Kind kind) {
        if (std::ranges::count(identities_, kind) < full_army[kind]) return true;
        for (int holder = 0; holder < army_size; ++holder)
            if (identities_[holder] == kind && assign(holder)) return true;
        return false;
    }

    const Suspects& suspects_;
    Identities identities_;
    KindSet tried_ = 0;
};

}  // namespace

Dossier::Dossier(const Position& position, Army enemy, bool from_layout) : enemy_(enemy) {
    const bool flag_shown = position.alive({enemy, flag}) > 0;
    const KindSet hidden_kinds = flag_shown ? any_kind & ~only(flag) & ~only(marshal) : any_kind;
    auto suspect = suspects_.begin();
    for (const Square square : Squares{position.pieces(enemy)}) {
        KindSet kinds = 0;
        for (const Kind kind : all_kinds)
            if (may_start_on({enemy, kind}, square) || (kind == bomb && !from_layout)) kinds |= only(kind);
        kinds = position.kind_at(square) == flag ? only(flag) : kinds & hidden_kinds;
        *suspect++ = {.kinds = kinds, .at = square, .home = from_layout ? square : no_square};
    }
    if (flag_shown && suspect != suspects_.end()) suspect++->kinds = only(marshal);
    for (; suspect != suspects_.end(); ++suspect) suspect->kinds = any_kind & ~only(flag) & ~only(marshal);
}

int Dossier::index_at(Square square) const {
    return static_cast<int>(std::ranges::find(suspects_, square, &Suspect::at) - suspects_.begin());
}

bool Dossier::learn(const Position& before, const Report& report) {
    const auto [from, to] = report.move;
    const bool enemy_moves = before.turn() == enemy_;
    if (!enemy_moves && report.battle == Battle::none) return true;

    Suspect& suspect = suspects_[index_at(enemy_moves ? from : to)];
    const KindSet known = suspect.kinds;
    if (enemy_moves) {
        suspect.kinds &= has(straight_reach(from, before.occupied()), to) ? mobile_kinds : only(engineer);
        suspect.has_attacked |= report.battle != Battle::none;
        suspect.at = to;
    }
    if (report.battle != Battle::none) learn_from_battle(suspect, before, report);
    return (suspect.kinds == known && report.flags_shown == 0) || explanation().has_value();
}

void Dossier::learn_from_battle(Suspect& fighter, const Position& before, const Report& report) {
    const bool attacks = before.turn() == enemy_;
    const Kind ours = before.kind_at(attacks ? report.move.to : report.move.from);
    for (const Kind kind : all_kinds) {
        const Battle battle = attacks ? before.rules().battle(kind, ours) : before.rules().battle(ours, kind);
        if (battle != report.battle) fighter.kinds &= ~only(kind);
    }
    const bool was_flag = report.ending == (enemy_ == red ? Ending::red_flag_taken : Ending::blue_flag_taken);
    fighter.kinds &= was_flag ? only(flag) : ~only(flag);

    const bool dies = attacks ? kills_attacker(report.battle) : kills_defender(report.battle);
    if (dies) fighter.at = no_square;
    const Bits shown = report.flags_shown & before.pieces(enemy_);
    if (shown == 0) {
        if (dies) fighter.kinds &= ~only(marshal);
        return;
    }
    for (Suspect& suspect : suspects_) {
        if (&suspect == &fighter)
            suspect.kinds &= dies && std::has_single_bit(shown) ? only(marshal) : 0;
        else
            suspect.kinds &= has(shown, suspect.at) ? only(flag) : ~only(flag) & ~only(marshal);
    }
    if (std::ranges::count(suspects_, first_of(shown), &Suspect::at) == 0) fighter.kinds = 0;
}

std::optional<Identities> Dossier::explanation() const {
    return Matching(suspects_).find();
}

KindSet Dossier::candidates(Square square) const {
    Suspects trial = suspects_;
    KindSet possible = 0;
    for (const Kind kind : all_kinds) {
        trial[index_at(square)].kinds = only(kind);
        if (at(square).may_be(kind) && Matching(trial).find()) possible |= only(kind);
    }
    return possible;
}

}  // namespace qiguan::junqi
